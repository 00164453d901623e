import { refusingExtras } from "../core/arity.ts";
import { checkProbability, SCALARS, type ScalarType, show } from "../core/values.ts";
import { checkLength } from "../elementwise/apply.ts";
import { checkArray } from "../gpu/array.ts";
import type { GpuArray } from "../gpu/types.ts";
import { along } from "./along.ts";
import { checkNotEmpty, checkScalars, type Scalars } from "./checks.ts";
import { isFloat } from "./elements.wgsl.ts";
import { extreme, indexOfExtreme } from "./extremes.ts";
import { floatDot, floatSum } from "./float_sums.ts";
import { histogram } from "./histogram.ts";
import { integerCovariance, integerDot, integerMoments, integerSum } from "./integer_sums.ts";
import { floatCovariance, floatMoments } from "./moments.ts";
import { quantiles, tailMean } from "./quantiles.ts";
import type { ElementOf, Moments, Reduce, SumOf } from "./types.ts";

const MAX_COVARIANCE_ARRAYS = 64;

function checked(call: string, x: unknown): Scalars {
  const array = checkArray(`The array of reduce.${call}`, x, SCALARS);
  array.context.checkMayWait(`reduce.${call}`);
  return array;
}

const notEmpty = (call: string, x: unknown): Scalars =>
  checkNotEmpty(`reduce.${call}`, checked(call, x));

const ranked = (call: string, x: unknown): Scalars =>
  checkScalars(`The array of reduce.${call}`, notEmpty(call, x));

/** `value`, if it has the type, length and device of `first`. */
function checkAlike(what: string, value: unknown, first: Scalars): Scalars {
  return checkLength(what, checkArray(what, value, [first.type], first.context), first.length);
}

function momentsOf(x: Scalars): Promise<Moments> {
  return (isFloat(x.type) ? floatMoments : integerMoments)(x);
}

function quantile(x: unknown, p: unknown): Promise<number | number[]> {
  const array = ranked("quantile", x);
  const isList = Array.isArray(p) || p instanceof Float64Array || p instanceof Float32Array;
  const probabilities = (isList ? [...p] : [p]).map((each) =>
    checkProbability("A probability of reduce.quantile", each)
  );
  return quantiles(array, probabilities).then((found) => isList ? found : found[0]);
}

function covariance(given: readonly unknown[]): Promise<number[][]> {
  if (!Array.isArray(given)) {
    throw new TypeError(
      `reduce.covariance takes a list of arrays, as in [x, y]; got ${show(given)}`,
    );
  }
  if (given.length === 0 || given.length > MAX_COVARIANCE_ARRAYS) {
    throw new RangeError(
      `reduce.covariance takes from 1 to ${MAX_COVARIANCE_ARRAYS} arrays; got ${given.length}`,
    );
  }
  const first = checked("covariance", given[0]);
  const arrays = Array.from(
    given,
    (x, k) => checkAlike(`Array ${k + 1} of reduce.covariance`, x, first),
  );
  const ofTwo = isFloat(first.type) ? floatCovariance : integerCovariance;
  const rowOf = (x: Scalars, row: number) =>
    Promise.all([
      ...arrays.slice(0, row).map((y) => ofTwo(x, y)),
      momentsOf(x).then(({ variance }) => variance),
    ]);
  return first.context.recorder.batch(() => Promise.all(arrays.map(rowOf))).then((lower) =>
    lower.map((_, row) => lower.map((_, column) => lower[row][column] ?? lower[column][row]))
  );
}

/**
 * Whole-array reductions for every 32- and 64-bit type. A result is the same bits on every adapter.
 *
 * @example
 * ```ts
 * import { openGpu, reduce } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float64Array.of(1e9, 1e9 + 1, 1e9 + 2));
 * console.log(await reduce.moments(x)); // { count: 3, mean: 1000000001, variance: 1 }
 * ```
 */
export const reduce: Reduce = refusingExtras<Reduce>("reduce", {
  sum<T extends ScalarType>(x: GpuArray<T>) {
    const array = checked("sum", x);
    return (isFloat(array.type) ? floatSum : integerSum)(array) as Promise<SumOf<T>>;
  },
  min: <T extends ScalarType>(x: GpuArray<T>) =>
    extreme(notEmpty("min", x), "min") as Promise<ElementOf<T>>,
  max: <T extends ScalarType>(x: GpuArray<T>) =>
    extreme(notEmpty("max", x), "max") as Promise<ElementOf<T>>,
  argmin: (x) => indexOfExtreme(notEmpty("argmin", x), "min"),
  argmax: (x) => indexOfExtreme(notEmpty("argmax", x), "max"),
  moments: (x) => momentsOf(checked("moments", x)),
  histogram: (x, options) => histogram(checked("histogram", x), options),
  quantile: quantile as Reduce["quantile"],
  tailMean: (x, p) =>
    tailMean(ranked("tailMean", x), checkProbability("A probability of reduce.tailMean", p)),
  dot<T extends ScalarType>(x: GpuArray<T>, y: GpuArray<T>) {
    const first = checked("dot", x);
    const second = checkAlike("The second array of reduce.dot", y, first);
    return (isFloat(first.type) ? floatDot : integerDot)(first, second) as Promise<SumOf<T>>;
  },
  covariance,
  along: along as Reduce["along"],
});
