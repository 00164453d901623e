// Runs a plan on a Gpu.

import {
  type FullEstimate,
  type Gpu,
  GpuError,
  type ModelSpec,
  monteCarlo,
  type OutputType,
  type Simulation,
} from "../../mod.ts";
import { InputError } from "../support/counts.ts";
import { formatCount } from "../support/figures.ts";
import { SAMPLE } from "./examples.ts";
import type { Plan } from "./job.ts";

const KEPT_SAMPLES = 2 ** 16;
const FIRST_STAGE = 2 ** 12;
const REPLICATES = 16;
const MOST_SOBOL_PATHS = REPLICATES * 2 ** 32;

export type Spec = ModelSpec<Record<string, OutputType>, never, Plan["params"]>;
type Model = Simulation<Plan["values"]>;
export type Result =
  & Pick<FullEstimate, "paths" | "outputs" | "warnings">
  & Partial<Pick<FullEstimate, "quantiles">>;

/** What a run has found so far. */
export interface Findings {
  readonly spec: Spec;
  /** The name of the model's one output. */
  readonly name: string;
  plain?: Result;
  sobol?: Result;
  samples?: ArrayLike<number>;
  pathsPerSecond?: number;
}

/** A name for the output that the user's own names leave free. */
function freeName({ model, params }: Plan): string {
  let name = "result";
  while (model.includes(name) || name in params) name = `the_${name}`;
  return name;
}

/** The body is the page's own call of `sample`, so a mistake there is one in that function's type. */
async function compile(gpu: Gpu, plan: Plan, name: string): Promise<[Model, Spec]> {
  for (const type of ["f32", "f64"] as const) {
    const body = `${name} = sample(&state);`;
    const spec = { params: plan.params, outputs: { [name]: type }, helpers: plan.model, body };
    try {
      return [await monteCarlo(gpu, spec), spec];
    } catch (error) {
      if (!(error instanceof GpuError && error.location?.part === "body")) throw error;
    }
  }
  throw new InputError(`The model must declare ${SAMPLE}, or the same with -> double`);
}

/** The options of the pseudo-random run, and of the one by Sobol points if there is one. */
export function runsOf({ paths, seed, dimensions, probabilities }: Plan, name: string) {
  const quantiles = probabilities.length > 0 ? { quantiles: { [name]: probabilities } } : {};
  const points = Math.min(paths - paths % REPLICATES, MOST_SOBOL_PATHS);
  const sampler = { sobol: { dimensions, replicates: REPLICATES } };
  return {
    plain: { paths, seed, ...quantiles },
    ...dimensions > 0 && points > 0 && { sobol: { paths: points, seed, sampler } },
  };
}

type Options = NonNullable<ReturnType<typeof runsOf>["plain" | "sobol"]>;

async function samplesOf(model: Model, { values, seed }: Plan, paths: { paths: number }) {
  const [array] = Object.values(model.sample(values, { seed, ...paths }));
  // Safari has no `using`.
  return await array.read().finally(() => array.dispose());
}

/** In place of the library's error for an output that is not finite, one in the page's words. */
async function explained(error: Error, model: Model, plan: Plan, options: Options): Promise<Error> {
  const path = error instanceof RangeError && /is not on path (\d+)/.exec(error.message)?.[1];
  if (!path) return error;
  const sampling = "sampler" in options ? { sampler: options.sampler } : undefined;
  const one = { firstPath: Number(path), paths: 1, ...sampling };
  const [value] = await samplesOf(model, plan, one);
  return new InputError(
    `${sampling ? "Sobol path" : "Path"} ${
      formatCount(one.firstPath)
    } gave ${value}, so there is no mean. ` +
      "Look for a division by 0, an overflow, or the logarithm or root of a negative number.",
  );
}

/** Estimates the mean of the model's function `sample`, and calls `onNews` as it goes. */
export async function simulate(
  gpu: Gpu,
  plan: Plan,
  signal: AbortSignal,
  onNews: (findings: Findings) => void,
): Promise<void> {
  const name = freeName(plan);
  const [model, spec] = await compile(gpu, plan, name);
  const findings: Findings = { spec, name };

  async function advance(kind: "plain" | "sobol", options: Options, end: number): Promise<void> {
    const [resume, start] = [findings[kind], performance.now()];
    const paths = Math.min(end, options.paths);
    if (paths === resume?.paths) return;
    const onProgress = (estimate: Result): void => {
      findings[kind] = estimate;
      const seconds = Math.max(0.1, performance.now() - start) / 1000;
      if (kind === "plain") {
        findings.pathsPerSecond = (estimate.paths - (resume?.paths ?? 0)) / seconds;
      }
      onNews(findings);
    };
    await model.run(plan.values, {
      ...options,
      paths,
      resume: resume as FullEstimate,
      signal,
      onProgress,
    })
      .catch(async (error) => Promise.reject(await explained(error, model, plan, options)));
  }

  try {
    const { plain, sobol } = runsOf(plan, name);
    // Stages that double give points all along a logarithmic axis, however fast the GPU is.
    for (let end = FIRST_STAGE; (findings.plain?.paths ?? 0) < plan.paths; end *= 2) {
      await advance("plain", plain, end);
      if (end <= KEPT_SAMPLES) {
        findings.samples = await samplesOf(model, plan, { paths: Math.min(end, plan.paths) });
        onNews(findings);
      }
      if (sobol) await advance("sobol", sobol, end);
    }
  } finally {
    model.dispose();
  }
}
