import { checkInteger, show } from "../core/values.ts";
import { MAX_GROUPS_IN_A_ROW } from "../run/shader.ts";

export type Shape = readonly [x: number, y: number, z: number];

const MAX_BLOCKS = MAX_GROUPS_IN_A_ROW ** 2;
export const MAX_THREADS = 2 ** 32 - 1;

export const countOf = ([x, y, z]: Shape): number => x * y * z;

/** `value`, if it is an integer from `least` to `most`, or a list of up to three. */
export function checkShape(what: string, value: unknown, least: number, most: number): Shape {
  if (!Array.isArray(value)) return [checkInteger(what, value, least, most), 1, 1];
  if (value.length < 1 || value.length > 3) {
    throw new RangeError(`${what} has from 1 to 3 dimensions; got ${value.length}: ${show(value)}`);
  }
  const size = (axis: number): number =>
    axis < value.length ? checkInteger(`${what}'s ${"xyz"[axis]}`, value[axis], least, most) : 1;
  return [size(0), size(1), size(2)];
}

export function checkBlock(value: unknown, most: number): Shape {
  const block = checkShape("workgroupSize", value, 1, most);
  if (countOf(block) > most) {
    throw new RangeError(
      `workgroupSize ${show(value)} is ${
        countOf(block)
      } threads; the limit on this device is ${most}`,
    );
  }
  return block;
}

/** Throws unless one launch can have `grid` blocks of `size` threads. */
export function checkLaunch(grid: Shape, size: number, threads: number): void {
  if (threads <= MAX_THREADS && countOf(grid) <= MAX_BLOCKS) return;
  throw new RangeError(
    `A grid of ${show(grid)} blocks of ${size} is ${threads} threads; ` +
      `the limits are ${MAX_THREADS} threads and ${MAX_BLOCKS} blocks`,
  );
}

/** Whether WebGPU can dispatch `grid` in its own shape. */
export const fitsDispatch = ([x, y, z]: Shape): boolean => Math.max(x, y, z) <= MAX_GROUPS_IN_A_ROW;
