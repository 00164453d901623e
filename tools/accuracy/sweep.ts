import { DeviceArray } from "../../src/gpu/array.ts";
import { contextOf, type Gpu } from "../../src/gpu/gpu.ts";
import { WORKGROUP_SIZE } from "../../src/run/shader.ts";
import { FUNCTIONS } from "../math/mod.ts";
import { expectedOf } from "./exact.ts";
import { errorOf, type Finding, meetsBound } from "./measure.ts";
import { INPUTS_PER_THREAD, sweepShader } from "./sweep.wgsl.ts";
import type { Variant } from "./variants.ts";

const MAX_THREADS = 2 ** 20;
const AUDITED_THREADS = 500;
const AUDIT_TOLERANCE = 0.001;

/**
 * The worst error of one result of an f32 function on 2^log2Count evenly spread bit patterns. The GPU
 * computes the reference, and MPFR audits it at the worst argument and at a few hundred others.
 */
export async function sweep(
  gpu: Gpu,
  name: string,
  part: number,
  variant: Variant,
  log2Count: number,
): Promise<Finding> {
  const context = contextOf(gpu);
  const count = 2 ** log2Count;
  const threads = Math.min(MAX_THREADS, count / INPUTS_PER_THREAD);
  using worst = DeviceArray.allocate(context, "f32", 3 * threads, { zeroed: true });
  // An odd stride varies the low bits too.
  const stride = (2 ** 32 / count) | 1;
  for (let first = 0; first < count; first += threads * INPUTS_PER_THREAD) {
    context.dispatch(sweepShader(name, part, variant), threads / WORKGROUP_SIZE, {
      first,
      stride,
      worst,
    });
  }

  const records = await worst.read();
  const audit = (thread: number): Finding => {
    const [claimed, x, actual] = records.subarray(3 * thread);
    const trial = { x, actual, ...expectedOf(name, "f32", [x])[part] };
    const [error, passed] = [errorOf(name, "f32", trial), meetsBound(name, "f32", trial)];
    // The sweep counts ulps, which are from one to two times a relative error's unit.
    const [least, most] = FUNCTIONS[name].bound === "relative" ? [2 ** 23, 2 ** 24] : [1, 1];
    const gap = Math.max(least * error - claimed, claimed - most * error);
    if (gap > AUDIT_TOLERANCE && (passed || claimed < 2)) {
      throw new Error(`The reference puts ${name}(${x}) ${claimed} ulp off, and MPFR ${error}`);
    }
    return { error, at: [x], passed };
  };
  let top = 0;
  for (let thread = 0; thread < threads; thread++) {
    if (records[3 * thread] > records[3 * top]) top = thread;
    if (thread % Math.ceil(threads / AUDITED_THREADS) === 0) audit(thread);
  }
  return audit(top);
}
