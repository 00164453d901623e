/// <reference lib="dom" />

// Brownian particles in a swirling trap. Each frame is one encoder of the page's own, which holds the
// random draws, the step and the drawing, so the positions never leave the GPU.

import { createPhilox, type Gpu, kernel, openGpu, reduce } from "../../mod.ts";

const COUNT = 20_000;
/** A step multiplies a particle's distance from the centre by this, and then kicks it. */
const PULL = 0.97;
const KICK = 0.06;
const FRAMES_BETWEEN_READS = 30;

const canvas = document.querySelector("canvas")!;
const status = document.querySelector("#status")!;

/** A call that adds a pass to an encoder, which draws a point for each x, y pair of `positions`. */
function painter({ device }: Gpu, positions: GPUBuffer): (encoder: GPUCommandEncoder) => void {
  const surface = canvas.getContext("webgpu") as unknown as GPUCanvasContext;
  const format = navigator.gpu.getPreferredCanvasFormat();
  surface.configure({ device, format });
  const module = device.createShaderModule({
    code: `
      @vertex fn place(@location(0) at: vec2f) -> @builtin(position) vec4f {
        return vec4f(at, 0.0, 1.0);
      }
      @fragment fn shade() -> @location(0) vec4f { return vec4f(0.4, 0.7, 1.0, 1.0); }`,
  });
  const attributes = [{ shaderLocation: 0, offset: 0, format: "float32x2" as const }];
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module, buffers: [{ arrayStride: 8, attributes }] },
    fragment: { module, targets: [{ format }] },
    primitive: { topology: "point-list" },
  });
  return (encoder) => {
    const view = surface.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: "clear", storeOp: "store", clearValue: [0, 0, 0, 1] }],
    });
    pass.setPipeline(pipeline);
    pass.setVertexBuffer(0, positions);
    pass.draw(COUNT);
    pass.end();
  };
}

async function animate(): Promise<void> {
  const gpu = await openGpu();
  const rng = createPhilox(gpu, { seed: 1 });
  const positions = gpu.alloc("f32", 2 * COUNT, { usage: GPUBufferUsage.VERTEX });
  const kicks = gpu.alloc("f32", 2 * COUNT);
  const move = await kernel(gpu, {
    inputs: { kicks: "f32" },
    outputs: { positions: "f32" },
    params: { pull: "f32" },
    body: `
      let at = vec2f(positions[2u * i], positions[2u * i + 1u]);
      let angle = 0.02 / (0.05 + length(at));
      let turned = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * at;
      positions[2u * i] = pull * turned.x + kicks[2u * i];
      positions[2u * i + 1u] = pull * turned.y + kicks[2u * i + 1u];`,
  });
  const paint = painter(gpu, positions.buffer);

  for (let frame = 1;; frame++) {
    await new Promise(requestAnimationFrame);
    const encoder = gpu.device.createCommandEncoder();
    const work = gpu.record(encoder, () => {
      rng.normal(kicks, { stddev: KICK });
      move.run(COUNT, { positions, kicks, pull: PULL });
    });
    paint(encoder);
    gpu.device.queue.submit([encoder.finish()]);
    work.dispose();

    if (frame % FRAMES_BETWEEN_READS > 0) continue;
    // A turn keeps each distance, so the variance is that of a sum of shrinking kicks.
    const exact = KICK ** 2 * (1 - PULL ** (2 * frame)) / (1 - PULL ** 2);
    const { variance } = await reduce.moments(positions);
    status.textContent = `Frame ${frame}: variance ${variance.toFixed(4)}, ` +
      `in theory ${exact.toFixed(4)}`;
  }
}

animate().catch((error) => status.textContent = String(error));
