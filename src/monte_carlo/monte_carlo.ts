import { contextOf, type Gpu } from "../gpu/gpu.ts";
import { checkArrays } from "../kernel/arrays.ts";
import type { ArraysOf, KernelBufferType, None, ParamsOf, ParamType } from "../kernel/types.ts";
import { checkArity } from "../core/arity.ts";
import { resource } from "../core/resource.ts";
import { checkOptions } from "../core/values.ts";
import { addTallies, checkSameJob, emptyTally, estimateOf } from "./estimate.ts";
import { fingerprintsOf } from "./fingerprint.ts";
import { GRANULE, roundUp } from "./layout.ts";
import { type CompiledModel, compileModel } from "./model.ts";
import { checkRunOptions, type Request } from "./options.ts";
import { Pace } from "./pace.ts";
import { missingFrom } from "./ranges.ts";
import { type Inputs, maxDispatchBlocks, runRound } from "./round.ts";
import { pathsToNextLook } from "./stopping.ts";
import type { Estimate, ModelSpec, OutputType, PathRange, Simulation } from "./types.ts";

function createSimulation(model: CompiledModel): Simulation<Record<string, unknown>> {
  const { context, signature, block: { paths: blockPaths } } = model;
  const names = model.outputs.map(({ name }) => name);
  let isDisposed = false;
  // Other values may make paths far longer, so a pace is reused only where just the seed differs.
  let last: { work: string; pace: Pace } | undefined;

  function checkUsable(): void {
    if (isDisposed) throw new TypeError("Cannot run a model that has been disposed");
    context.checkOpen();
  }

  /** Runs as much of `range` as suits one wait for the GPU. */
  async function pacedRound(
    pace: Pace,
    inputs: Inputs,
    [begin, limit]: PathRange,
    isWatched: boolean,
  ) {
    checkUsable();
    for (const { slot, array } of inputs.arrays) array.checkUsable(`The array ${slot.name}`);
    const { dispatchBlocks, roundBlocks } = pace.plan(isWatched);
    const end = Math.min(limit, begin - begin % blockPaths + roundBlocks * blockPaths);
    const start = performance.now();
    const totals = await runRound(model, inputs, [begin, end], dispatchBlocks);
    pace.record((end - begin) / blockPaths, performance.now() - start);
    return { end, totals };
  }

  async function simulate(inputs: Inputs, request: Request): Promise<Estimate> {
    const { range, skip, targets, onProgress, signal } = request;
    const { work, job } = await fingerprintsOf(model, inputs, skip?.fingerprint);
    if (last?.work !== work) last = { work, pace: new Pace(maxDispatchBlocks(model)) };
    const { pace } = last;
    let tally = emptyTally(job, names);
    if (skip) checkSameJob("The estimate to skip", skip, tally);
    signal?.throwIfAborted();

    for (let [begin, rangeEnd] of missingFrom(range, skip?.ranges ?? [])) {
      for (let look = begin; begin < rangeEnd;) {
        if (begin === look) {
          const more = pathsToNextLook(targets, estimateOf(tally));
          if (more === 0) return estimateOf(tally);
          look = Math.min(rangeEnd, roundUp(begin + more, GRANULE));
        }
        const { end, totals } = await pacedRound(
          pace,
          inputs,
          [begin, look],
          !!(onProgress ?? signal),
        );
        tally = addTallies([tally, { ...tally, ranges: [[begin, end]], totals }]);
        begin = end;
        await onProgress?.(estimateOf(tally));
        signal?.throwIfAborted();
      }
    }
    return estimateOf(tally);
  }

  return resource("Simulation", {
    run(values, options) {
      checkUsable();
      context.checkMayWait("a model's run");
      const valueNames = [...signature.arrays, ...signature.params].map(({ name }) => name);
      checkOptions("A model's values", values, valueNames);
      const params = signature.encodeParams(values);
      const arrays = checkArrays(context, signature.arrays, values, 0);
      const request = checkRunOptions(options, names);
      return simulate({ seed: request.seed, params, arrays }, request);
    },
  }, () => {
    isDisposed = true;
    context.pipelines.release(model.shader);
  });
}

/**
 * Compiles a Monte Carlo model: a body that draws from `state` and sets each output, once a path.
 * Path p draws from Philox subsequence p. Samples are summed as they are made, and never stored.
 *
 * @example
 * ```ts
 * import { monteCarlo, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using call = await monteCarlo(gpu, {
 *   params: { strike: "f32" },
 *   outputs: { payoff: "f32" },
 *   body: "payoff = max(100.0 * expf(0.03 + 0.2 * curand_normal(&state)) - strike, 0.0);",
 * });
 * const estimate = await call.run({ strike: 100 }, { paths: 1e6, seed: 7n });
 * console.log(estimate.outputs.payoff); // { mean, variance, standardError }
 * ```
 * @throws {GpuError} If the WGSL does not compile, with the line and column in the caller's text.
 * @throws {TypeError} If a name or type is not allowed, or the linker refuses the WGSL.
 */
export async function monteCarlo<
  const Outputs extends Record<string, OutputType>,
  const Buffers extends Record<string, KernelBufferType> = None,
  const Params extends Record<string, ParamType> = None,
>(
  gpu: Gpu,
  spec: ModelSpec<Outputs, Buffers, Params>,
): Promise<Simulation<ArraysOf<Buffers> & ParamsOf<Params>, keyof Outputs & string>> {
  checkArity("monteCarlo", arguments, 2);
  const simulation = createSimulation(await compileModel(contextOf(gpu), spec));
  return simulation as Simulation<unknown, keyof Outputs & string>;
}
