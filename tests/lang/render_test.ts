import assert from "node:assert/strict";
import { link, LinkError } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { errorOf, outputOf } from "./running.ts";

const WIDTH = 64;

const shaderOf = (statements) => `
  @vertex fn corner(@builtin(vertex_index) k: u32) -> @builtin(position) vec4f {
    return vec4f(f32(k & 1u) * 4.0 - 1.0, f32(k >> 1u) * 4.0 - 1.0, 0.0, 1.0);
  }
  @fragment fn shade(@builtin(position) at: vec4f) -> @location(0) u32 {
    let i = u32(at.x); ${statements} return result;
  }`;

/** One row of pixels, each the `result` of `statements`. */
async function drawn(gpu, statements, options) {
  const { device } = gpu;
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code: link(shaderOf(statements), gpu, options) });
  const format = "r32uint";
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [WIDTH, 1], format, usage });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  if (options) {
    const resource = { buffer: device.createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM }) };
    const entries = [{ binding: options.zeros.binding, resource }];
    pass.setBindGroup(
      0,
      device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
    );
  }
  pass.draw(3);
  pass.end();
  using pixels = gpu.alloc("u32", WIDTH);
  encoder.copyTextureToBuffer({ texture }, { buffer: pixels.buffer, offset: pixels.byteOffset }, [
    WIDTH,
    1,
  ]);
  device.queue.submit([encoder.finish()]);
  assert.equal((await device.popErrorScope())?.message, undefined);
  return [...await pixels.read()];
}

const inKernel = (gpu, statements) =>
  outputOf(gpu, "u32", WIDTH, `${statements} out[i] = result;`, { count: WIDTH });
const seededState = (type) => `var state: ${type}; curand_init(1234, i, 0, &state);`;

testInBothModes(
  "a fragment shader draws a kernel's bits and uniforms, with no binding",
  async (gpu) => {
    const draws =
      "curand(&state) ^ bitcast<u32>(curand_uniform(&state)) ^ curand_uniform_double(&state).bits.x";
    const programs = [
      ...["curandState", "curandStateMRG32k3a_t"].map((type) =>
        `${seededState(type)} let result = ${draws};`
      ),
      `${
        seededState("curandStatePhilox4_32_10_t")
      } let result = ${draws} ^ bitcast<u32>(curand_uniform4(&state).w);`,
    ];
    for (const statements of programs) {
      assert.deepEqual(
        await drawn(gpu, statements),
        await inKernel(gpu, statements),
        statements,
      );
    }
  },
);

testInBothModes("with zeros bound, a fragment shader has a kernel's math", async (gpu) => {
  const programs = [
    "let x = double(i) / 7 + 1e16; let result = (x - 1e16 + exp(x * 1e-16)).bits.x ^ bitcast<u32>(sinf(1e10 * f32(i)));",
    "let result = umulhi(i, 0xdeadbeefu);",
  ];
  for (const statements of programs) {
    assert.deepEqual(
      await drawn(gpu, statements, { zeros: { group: 0, binding: 3 } }),
      await inKernel(gpu, statements),
    );
  }
});

testInBothModes("what a render shader cannot have is refused", async (gpu) => {
  const zeros = { group: 0, binding: 0 };
  const cases = [
    ["let result = u32(powf(at.x, at.y));", {}, /line 6, column 41: .*zeros: \{ group, binding \}/],
    ["let result = reduce_add(tile1(i), i);", { zeros }, /cannot use tiles/],
    ["let result = block;", { zeros }, /no workgroup memory/],
  ];
  for (const [statements, options, message] of cases) {
    const error = await errorOf(() =>
      link(`${shaderOf(statements)} var<workgroup> block: u32;`, gpu, options)
    );
    assert.ok(error instanceof LinkError && message.test(error.message), error.message);
  }
  assert.ok(
    /zeros.group.*got -1/.test(
      (await errorOf(() => link("", gpu, { zeros: { group: -1, binding: 0 } }))).message,
    ),
  );
});
