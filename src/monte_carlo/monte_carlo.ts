import { checkArity } from "../core/arity.ts";
import { resource } from "../core/resource.ts";
import { contextOf, type Gpu } from "../gpu/gpu.ts";
import type {
  AnyKernelArrayType,
  AnyKernelBufferType,
  AnyParamType,
  ArraysOf,
  KernelBufferType,
  None,
  ParamsOf,
  ParamType,
} from "../kernel/types.ts";
import type { AnyEstimate, FullEstimate } from "./estimate_types.ts";
import { Model } from "./model.ts";
import { checkRunOptions, checkSampleOptions, type GivenOptions } from "./options.ts";
import { checkValues } from "./paths.ts";
import { checkJob } from "./questions.ts";
import { sampleOf } from "./sample.ts";
import { simulate } from "./simulate.ts";
import type {
  AnyOutputType,
  ModelSpec,
  NamesOf,
  OutputType,
  SampleOptions,
  SamplesOf,
  Simulation,
} from "./types.ts";

type Values = Record<string, unknown>;

function createSimulation(model: Model): Simulation<Values> {
  const { context, row } = model;
  const names = [...row.scalars, ...row.arrays].map(({ name }) => name);
  let isDisposed = false;

  function checkUsable(): void {
    if (isDisposed) throw new TypeError("Cannot run a model that has been disposed");
    context.checkOpen();
  }

  function run(values: Values, options: GivenOptions) {
    checkUsable();
    context.checkMayWait("a model's run");
    const given = checkValues(model, values);
    const request = checkRunOptions(options, names);
    const { seed, sampling } = request;
    const job = checkJob(model, values, sampling, options);
    model.under(sampling.kind);
    return simulate(model, { ...given, seed, sampling }, job, request, checkUsable);
  }

  function sample(values: Values, options: SampleOptions) {
    checkUsable();
    const given = checkValues(model, values);
    const { range, ...paths } = checkSampleOptions(options);
    return sampleOf(model, { ...given, ...paths }, range);
  }

  return resource("Simulation", { run, sample } as unknown as Simulation<Values>, () => {
    isDisposed = true;
    model.release();
  });
}

/** A compiled model that has something which only estimates of format 2 can hold. */
export type SimulationOf<
  Values,
  Outputs,
  Tallies,
  Full extends AnyEstimate = FullEstimate<
    NamesOf<Outputs, OutputType>,
    NamesOf<Outputs, readonly unknown[]>,
    keyof Tallies & string
  >,
> = Simulation<Values, NamesOf<Outputs, OutputType>, Full, Full, SamplesOf<Outputs>>;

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
export function monteCarlo<
  const Outputs extends Record<string, OutputType>,
  const Buffers extends Record<string, KernelBufferType> = None,
  const Params extends Record<string, ParamType> = None,
>(
  gpu: Gpu,
  spec: ModelSpec<Outputs, Buffers, Params>,
): Promise<Simulation<ArraysOf<Buffers> & ParamsOf<Params>, keyof Outputs & string>>;
/** The same for a model with tables, tallies, array outputs, `contract`, or any type that a kernel takes. */
export function monteCarlo<
  const Outputs extends Record<string, AnyOutputType>,
  const Buffers extends Record<string, AnyKernelBufferType> = None,
  const Params extends Record<string, AnyParamType> = None,
  const Tables extends Record<string, AnyKernelArrayType> = None,
  const Tallies extends Record<string, number> = None,
>(
  gpu: Gpu,
  spec: ModelSpec<Outputs, Buffers, Params, Tables, Tallies, boolean>,
): Promise<SimulationOf<ArraysOf<Buffers> & ArraysOf<Tables> & ParamsOf<Params>, Outputs, Tallies>>;
export async function monteCarlo(
  gpu: Gpu,
  spec: ModelSpec<unknown, unknown, unknown, unknown, unknown, unknown>,
): Promise<unknown> {
  checkArity("monteCarlo", arguments, 2);
  const model = new Model(contextOf(gpu), spec);
  const plain = model.under("plain");
  plain.pipeline = await plain.code.compile(model.context, plain.shader);
  return createSimulation(model);
}
