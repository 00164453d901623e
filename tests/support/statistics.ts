// Sample statistics in JavaScript, for estimates to be held to.

import assert from "node:assert/strict";

export const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);
export const meanOf = (values) => sumOf(values) / values.length;

export function covarianceOf(x, y = x) {
  const [mx, my] = [meanOf(x), meanOf(y)];
  return sumOf(x.map((value, at) => (value - mx) * (y[at] - my))) / (x.length - 1);
}

/** The means of the independent units that `sampler` makes of `values`. */
export function unitsOf(values, sampler) {
  if (!sampler) return values;
  const unitOf = (at) => sampler.sobol ? at % sampler.sobol.replicates : at >> 1;
  return [...Map.groupBy(values, (_, at) => unitOf(at)).values()].map(meanOf);
}

export function standardErrorOf(values, sampler) {
  const units = unitsOf(values, sampler);
  return Math.sqrt(covarianceOf(units) / units.length);
}

export function assertClose(actual, expected, tolerance, what) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance * Math.abs(expected),
    `${what}: ${actual}, ${expected}`,
  );
}

/** An estimate as it comes back from a file. */
export const throughJson = (estimate) => JSON.parse(JSON.stringify(estimate));

/** `model.sample`, as plain arrays. */
export async function sampled(model, values, options) {
  const entries = Object.entries(model.sample(values, options)).map(async ([name, array]) => {
    using own = array;
    return [name, [...await own.read()]];
  });
  return Object.fromEntries(await Promise.all(entries));
}
