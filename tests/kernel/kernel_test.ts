import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { testInBothModes, testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { boxMuller, philoxWord, uniformOf } from "../support/philox.ts";

testInBothModes("a kernel draws from Philox and calls the math library", async (gpu) => {
  using walk = await kernel(gpu, {
    inputs: { start: "f32" },
    outputs: { end: "f32" },
    params: { seed: "u64", sigma: "f32" },
    body: `
      var state: curandStatePhilox4_32_10_t;
      curand_init(seed, ull(i), ull(0u), &state);
      end[i] = start[i] * expf(sigma * curand_normal(&state));`,
  });
  using start = gpu.upload(new Float32Array(300).fill(100)), end = gpu.alloc("f32", 300);
  walk.run(299, { start, end, seed: 7n, sigma: 0.2 });
  (await end.read()).forEach((value, i) => {
    const [first, second] = [0n, 1n].map((position) => philoxWord(7n, BigInt(i), position));
    const expected = i === 299
      ? 0
      : 100 * Math.exp(0.2 * boxMuller(uniformOf(first), second * 2 ** -32)[0]);
    assert.ok(Math.abs(value - expected) < 3e-4, `${i}: ${value}, ${expected}`);
  });
});

testInBothModes("parameters of every type arrive bit for bit", async (gpu) => {
  const values = {
    f32: -0,
    f64: 5e-324,
    i32: -5,
    u32: 2 ** 32 - 1,
    i64: -(2n ** 63n),
    u64: 2n ** 64n - 2n,
    double2: [0.1, NaN],
  };
  const named = (prefix, value) =>
    Object.fromEntries(Object.keys(values).map((type) => [prefix + type, value(type)]));
  using store = await kernel(gpu, {
    outputs: named("out_", (type) => type),
    params: named("in_", (type) => type),
    body: Object.keys(values).map((type) => `out_${type}[i] = in_${type};`).join("\n"),
  });
  const outs = named(
    "out_",
    (type) => type === "double2" ? gpu.alloc("f64", 2) : gpu.alloc(type, 1),
  );
  store.run(1, { ...outs, ...named("in_", (type) => values[type]) });
  for (const [type, value] of Object.entries(values)) {
    assert.deepEqual([...await outs[`out_${type}`].read()], [value].flat());
  }
});

testOnGpu("a user's own names win in their code and leave the library alone", async (gpu) => {
  using program = await kernel(gpu, {
    outputs: { lanewise_job: "f32", grid: "f32" },
    params: { min: "f32", lw_zeros: "f32" },
    helpers: "fn expf(x: f32) -> f32 { return -x; }\nfn main() {}",
    body: `var state: curandStatePhilox4_32_10_t;
      let at = i;
      let i = 0u;
      lanewise_job[at] = expf(min + lw_zeros);
      grid[at] = curand_log_normal(&state, 1.0, 0.0);`,
  });
  using mine = gpu.alloc("f32", 1), grid = gpu.alloc("f32", 1);
  program.run(1, { lanewise_job: mine, grid, min: 2, lw_zeros: 1 });
  assert.equal((await mine.read())[0], -3);
  assert.ok(Math.abs((await grid.read())[0] - Math.E) < 1e-6);
});

testOnGpu(
  "buffers have any length, may be atomic, and start at a view's first element",
  async (gpu) => {
    using tally = await kernel(gpu, {
      buffers: { bins: "atomic<u32>", sizes: "u32", nothing: "f32" },
      body: "atomicAdd(&bins[i % 3u], 1u); sizes[0] = arrayLength(&bins);",
    });
    using all = gpu.upload(Uint32Array.of(9, 0, 0, 0, 9, 0));
    tally.run(1000, {
      bins: all.subarray(1, 4),
      sizes: all.subarray(5),
      nothing: gpu.alloc("f32", 0),
    });
    assert.deepEqual([...await all.read()], [9, 334, 333, 333, 9, 3]);
  },
);

testOnGpu("outputs may be parts of one buffer", async (gpu) => {
  using split = await kernel(gpu, {
    outputs: { a: "u32", b: "u32" },
    body: "a[i] += i; b[i] = 7u;",
  });
  using all = gpu.upload(new Uint32Array(128).fill(1));
  split.run(2, { a: all.subarray(0, 64), b: all.subarray(64) });
  const values = await all.read();
  assert.deepEqual([...values.slice(0, 3), ...values.slice(63, 67)], [1, 2, 1, 1, 7, 7, 1]);
});

testOnGpu("a kernel with barriers runs a remainder as one smaller workgroup", async (gpu) => {
  using headcount = await kernel(gpu, {
    outputs: { out: "u32" },
    workgroupSize: 48,
    helpers: "var<workgroup> present: atomic<u32>;",
    body:
      "atomicAdd(&present, 1u); workgroupBarrier(); out[i] = 100u * atomicLoad(&present) + local_index;",
  });
  using out = gpu.alloc("u32", 101);
  headcount.run(100, { out });
  const expected = (i) => i === 100 ? 0 : (i < 96 ? 4800 : 400) + i % 48;
  assert.deepEqual(await out.read(), new Uint32Array(101).map((_, i) => expected(i)));
});

Deno.test("a count past the dispatch limit runs each i once; an array past the binding limit is refused", () =>
  withDefaultLimits(async (gpu) => {
    using mark = await kernel(gpu, {
      outputs: { out: "u32" },
      workgroupSize: 7,
      body: "out[i] += i + 1u;",
    });
    const count = 7 * 65535 * 2 + 9;
    using out = gpu.alloc("u32", count + 20);
    mark.run(count, { out });
    mark.run(0, { out });
    assert.ok((await out.read()).every((value, i) => value === (i < count ? i + 1 : 0)));
    using large = gpu.alloc("u32", 2 ** 25 + 1);
    assert.throws(() => mark.run(1, { out: large }), /out has 134217732 bytes.*134217728/);
  }));

testOnGpu("text saved with a BOM, CRLF, tabs or pasted spaces compiles", async (gpu) => {
  const body = "\ufeff// note\r\n\tout[i]\u00a0=\u00a0π();\r// last line";
  using program = await kernel(gpu, {
    outputs: { out: "u32" },
    helpers: "\ufefffn π() -> u32 { return 3u; } // end",
    body,
  });
  using out = gpu.alloc("u32", 1);
  program.run(1, { out });
  assert.equal((await out.read())[0], 3);
});
