// A histogram's edges, moved onto the array's own type so that comparing with them is exact.

import { bytesOf, type TypedArrayOf, viewAs } from "../gpu/types.ts";
import type { ScalarType } from "../core/values.ts";
import type { HistogramOptions } from "./types.ts";

type Bound = number | bigint;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** The least f32 that is not below `value`. */
function floatCeiling(value: number): number {
  float[0] = value;
  if (float[0] < value) floatBits[0] += floatBits[0] < 0 ? -1 : 1;
  return float[0];
}

const double = new Float64Array(1);
const doubleBits = new BigInt64Array(double.buffer);

function nextAbove(value: number): number {
  double[0] = value + 0;
  doubleBits[0] += value < 0 ? -1n : 1n;
  return double[0];
}

/** The least value like those of `type` that is not below `bound`. Integers are not clamped. */
function ceiling(type: ScalarType, bound: Bound): Bound {
  if (typeof bound === "bigint") return bound;
  if (!type.startsWith("f")) return BigInt(Math.ceil(bound));
  // The key of -0 is below that of +0, and both must fall in one bin.
  return (type === "f32" ? floatCeiling(bound) : bound) || -0;
}

/** Where bin `k` starts; with bigint bounds, the first integer in it. */
function startOf({ min, max, bins }: HistogramOptions<Bound>, k: number): Bound {
  if (typeof min === "bigint" || typeof max === "bigint") {
    const reach = (BigInt(max) - BigInt(min)) * BigInt(k);
    return BigInt(min) + (reach + BigInt(bins - 1)) / BigInt(bins);
  }
  if (k === 0) return min;
  const scale = Number.isFinite((max - min) * bins) ? 1 : 2 ** -32;
  const start = (min * scale + (max * scale - min * scale) * k / bins) / scale;
  // In a range too narrow for distinct edges, `min` still belongs to the first bin.
  return start > min ? start : nextAbove(min);
}

function rangeOf(type: ScalarType): [Bound, Bound] {
  if (type.startsWith("f")) return [-Infinity, Infinity];
  const span = 1n << BigInt(8 * bytesOf(type));
  return type.startsWith("u") ? [0n, span - 1n] : [-span / 2n, span / 2n - 1n];
}

/**
 * The least element of each bin that `type` can reach, then the greatest element of the last. With
 * no such bin, that is one value.
 */
export function edgesOf(
  type: ScalarType,
  options: HistogramOptions<Bound>,
): TypedArrayOf<ScalarType> {
  const [least, greatest] = rangeOf(type);
  const floorOfMax = -ceiling(type, -options.max);
  const top = floorOfMax > greatest ? greatest : floorOfMax;
  const edges = viewAs(type, new ArrayBuffer((options.bins + 1) * bytesOf(type)));
  const cast = edges instanceof BigInt64Array || edges instanceof BigUint64Array ? BigInt : Number;
  let reached = 0;
  for (; reached < options.bins && top >= least; reached++) {
    const edge = ceiling(type, startOf(options, reached));
    if (edge > top) break;
    edges[reached] = cast(edge < least ? least : edge);
  }
  edges[reached] = cast(top);
  return edges.subarray(0, reached + 1);
}
