import { refusingExtras } from "../core/arity.ts";
import { SCALARS, type ScalarType } from "../core/values.ts";
import { checkArray, type DeviceArray } from "../gpu/array.ts";
import type { GpuArray } from "../gpu/types.ts";
import { extreme } from "./extremes.ts";
import { floatMoments, floatSum } from "./float_sums.ts";
import { histogram } from "./histogram.ts";
import { integerMoments, integerSum } from "./integer_sums.ts";
import type { ElementOf, Reduce, SumOf } from "./types.ts";

function checked(call: string, x: unknown): DeviceArray<ScalarType> {
  const array = checkArray(`The array of reduce.${call}`, x, SCALARS);
  array.context.checkMayWait(`reduce.${call}`);
  return array;
}

function checkedExtreme<T extends ScalarType>(which: "min" | "max", x: GpuArray<T>) {
  const array = checked(which, x);
  if (array.length === 0) {
    throw new RangeError(`reduce.${which} needs at least one element; the array is empty`);
  }
  return extreme(array, which) as Promise<ElementOf<T>>;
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
    return (array.type.startsWith("f") ? floatSum : integerSum)(array) as Promise<SumOf<T>>;
  },
  min: (x) => checkedExtreme("min", x),
  max: (x) => checkedExtreme("max", x),
  moments(x) {
    const array = checked("moments", x);
    return (array.type.startsWith("f") ? floatMoments : integerMoments)(array);
  },
  histogram: (x, options) => histogram(checked("histogram", x), options),
});
