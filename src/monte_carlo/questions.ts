// A run's controls, bumps and quantiles, checked.

import { checkFinite, checkProbability, show } from "../core/values.ts";
import { type Job, totalCount } from "./job.ts";
import type { Model } from "./model.ts";
import { checkPositive, entriesOf } from "./options.ts";
import type { Sampling } from "./samplers.ts";
import type { Questions } from "./types.ts";

const MAX_COUNTED_OUTPUTS = 8;
const MAX_PROBABILITIES = 1024;
const MAX_TOTALS = 2 ** 17;

function checkProbabilities(what: string, given: unknown): number[] {
  const list = Array.isArray(given) || ArrayBuffer.isView(given)
    ? Array.from(given as unknown[])
    : undefined;
  if (!list) {
    throw new TypeError(
      `${what} must be an array of probabilities, such as [0.99]; got ${show(given)}`,
    );
  }
  if (list.length < 1 || list.length > MAX_PROBABILITIES) {
    throw new RangeError(
      `${what} must have from 1 to ${MAX_PROBABILITIES} probabilities; got ${list.length}`,
    );
  }
  return list.map((p, at) => checkProbability(`${what}[${at}]`, p));
}

/** The step nearest `given` that the parameter can really take, both up and down. */
function checkStep(name: string, given: unknown, value: number, isF32: boolean): number {
  const rounded = isF32 ? Math.fround : Number;
  const size = Math.abs(rounded(value));
  const step = rounded(size + checkPositive(`bump.${name}`, given)) - size;
  if (step > 0 && step < Infinity) return step;
  throw new RangeError(
    `bump.${name} must move ${name}, which is ${value} as an ${
      isF32 ? "f32" : "f64"
    }, by a finite step; got ${given}`,
  );
}

function checkBumps(
  model: Model,
  given: Questions["bump"],
  values: Record<string, unknown>,
): Job["bumps"] {
  const floats = model.signature.params.filter(({ type }) => type === "f32" || type === "f64");
  const bumps = entriesOf("bump", given, floats.map(({ name }) => name).sort()).map(
    ([name, step]) => {
      const { type } = floats.find((slot) => slot.name === name)!;
      return [name, checkStep(name, step, values[name] as number, type === "f32")] as const;
    },
  );
  const written = model.buffers.find(({ name }) => model.writes(name));
  if (bumps.length > 0 && written) {
    throw new TypeError(
      `bump runs each path several times, so the model cannot write ${written.name}; use tallies, or a run of its own`,
    );
  }
  return bumps;
}

/** The job that `questions` make of `model`, whose parameters have `values`. */
export function checkJob(
  model: Model,
  values: Record<string, unknown>,
  sampling: Sampling,
  questions: Questions,
): Job {
  const { scalars, arrays } = model.row;
  const names = scalars.map(({ name }) => name);
  const controls = entriesOf("controls", questions.controls, names)
    .map(([name, mean]) => [name, checkFinite(`controls.${name}`, mean) + 0] as const);
  const quantiles = entriesOf("quantiles", questions.quantiles, names).map(([name, given]) =>
    [
      name,
      scalars[names.indexOf(name)].type === "f32",
      checkProbabilities(`quantiles.${name}`, given),
    ] as const
  );
  const bumps = checkBumps(model, questions.bump, values);
  const { replicates, kind } = sampling;
  const asks = kind !== "plain" || controls.length + quantiles.length + bumps.length > 0;
  const job: Job = {
    format: asks || model.isExtended ? 2 : 1,
    names,
    arrays: arrays.map(({ name, length }) => [name, length!]),
    replicates,
    isPaired: kind === "antithetic",
    controls,
    bumps,
    quantiles,
    tallies: model.tallies,
  };

  if (quantiles.length > MAX_COUNTED_OUTPUTS) {
    throw new RangeError(
      `quantiles names ${quantiles.length} outputs; the limit is ${MAX_COUNTED_OUTPUTS}`,
    );
  }
  if (controls.length > 0 && replicates > 1 && replicates < controls.length + 3) {
    throw new RangeError(
      `Controls are fitted over the replicates, so ${controls.length} need at least ${
        controls.length + 3
      }; got ${replicates}`,
    );
  }
  if (totalCount(job) > MAX_TOTALS) {
    throw new RangeError(
      `This job needs ${
        totalCount(job)
      } sums, and the limit is ${MAX_TOTALS}; use fewer cells, replicates or bumps`,
    );
  }
  return job;
}
