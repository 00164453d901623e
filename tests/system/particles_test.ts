import assert from "node:assert/strict";
import { particleFiles } from "../../examples/particles/serve.ts";
import { withPage } from "../support/chromium.ts";

/** With no display, a WebGPU canvas loses its device unless the compositor is on SwiftShader too. */
const CANVAS_FLAGS = [
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

const files = await particleFiles();

/** Runs in the page: the submits of its next frame, and the places of that frame's lit pixels. */
function watchFrame() {
  const canvas = document.querySelector("canvas");
  const { submit } = GPUQueue.prototype;
  const { beginComputePass, beginRenderPass } = GPUCommandEncoder.prototype;
  const passes = new WeakMap();
  const noting = (kind, begin) =>
    function (...args) {
      passes.set(this, [...passes.get(this) ?? [], kind]);
      if (kind === "render") frame = this;
      return begin.apply(this, args);
    };
  let frame;
  GPUCommandEncoder.prototype.beginComputePass = noting("compute", beginComputePass);
  GPUCommandEncoder.prototype.beginRenderPass = noting("render", beginRenderPass);
  return new Promise((resolve) => {
    GPUQueue.prototype.submit = function (buffers) {
      submit.call(this, buffers);
      if (!frame) return;
      GPUQueue.prototype.submit = submit;
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const lit = [...Array(data.length / 4).keys()].filter((pixel) => data[4 * pixel + 2] > 200);
      const xs = lit.map((pixel) => 2 * (pixel % canvas.width) / canvas.width - 1);
      resolve({ passes: passes.get(frame), xs });
    };
  });
}

Deno.test("Chromium draws the particles from the frame's own encoder", () =>
  withPage(files, async (page) => {
    await page.waitForSelector("#status:not(:text('Starting'))");
    const status = await page.textContent("#status");
    const [, frame, variance] = /^Frame (\d+): variance ([\d.]+)/.exec(status) ??
      assert.fail(status);
    // The variance of an AR(1) process, to five standard errors of 40000 samples.
    const exact = 0.06 ** 2 * (1 - 0.97 ** (2 * frame)) / (1 - 0.97 ** 2);
    assert.ok(Math.abs(variance / exact - 1) < 5 * Math.sqrt(2 / 40000), status);

    const { passes, xs } = await page.evaluate(watchFrame);
    assert.deepEqual(passes, ["compute", "compute", "render"]);
    const spread = Math.sqrt(xs.reduce((sum, x) => sum + x * x, 0) / xs.length);
    assert.ok(xs.length > 10_000 && spread > 0.2 && spread < 0.3, `${xs.length}, ${spread}`);
  }, CANVAS_FLAGS));
