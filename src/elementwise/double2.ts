import { refusingExtras } from "../core/arity.ts";
import { checkArray, DeviceArray } from "../gpu/array.ts";
import type { GpuArray } from "../gpu/types.ts";
import { checkInteger, checkNumber, show } from "../core/values.ts";
import { Alternating, applyElementwise } from "./apply.ts";
import { operatorRow, relationRow } from "./arithmetic.ts";
import { applyFloatRow } from "./float_call.ts";

/** An f64 array of x, y pairs; a number, for every component; or one pair, for every pair. */
export type Double2Operand = GpuArray<"f64"> | number | readonly [x: number, y: number];

/** A function of two operands, one of them an array. It fills and returns `out`, or a new array. */
export type Double2Call<Result extends "f64" | "u32"> = (
  a: Double2Operand,
  b: Double2Operand,
  out?: GpuArray<Result>,
) => GpuArray<Result>;

/** The calls of {@link double2}. A comparison gives 0 or 1 for each component. */
export interface Double2Calls {
  /** a + b. */
  readonly add: Double2Call<"f64">;
  /** a - b. */
  readonly sub: Double2Call<"f64">;
  /** a times b. */
  readonly mul: Double2Call<"f64">;
  /** a / b. */
  readonly div: Double2Call<"f64">;
  /** a < b. */
  readonly lt: Double2Call<"u32">;
  /** a <= b. */
  readonly le: Double2Call<"u32">;
  /** a > b. */
  readonly gt: Double2Call<"u32">;
  /** a >= b. */
  readonly ge: Double2Call<"u32">;
  /** a == b. */
  readonly eq: Double2Call<"u32">;
  /** a != b. */
  readonly ne: Double2Call<"u32">;
  /** The components of `l` where `mask` is not 0, and of `r` elsewhere, with their bits untouched. */
  select(
    mask: GpuArray<"u32"> | readonly [x: boolean | number, y: boolean | number],
    l: Double2Operand,
    r: Double2Operand,
    out?: GpuArray<"f64">,
  ): GpuArray<"f64">;
  /**
   * Elements `index` and `index + 1`.
   *
   * @param alignment A power of two, in bytes; 8 unless given.
   * @throws {RangeError} If their byte offset in the buffer is not a multiple of `alignment`.
   */
  load(array: GpuArray<"f64">, index: number, alignment?: number): Promise<[x: number, y: number]>;
  /**
   * Sets elements `index` and `index + 1`.
   *
   * @param alignment A power of two, in bytes; 8 unless given.
   * @throws {RangeError} If their byte offset in the buffer is not a multiple of `alignment`.
   */
  store(
    array: GpuArray<"f64">,
    index: number,
    value: readonly [x: number, y: number],
    alignment?: number,
  ): void;
}

function checkPair(what: string, pair: unknown): [number, number] {
  if (!Array.isArray(pair) || pair.length !== 2) {
    throw new TypeError(`${what} must be a pair [x, y]; got ${show(pair)}`);
  }
  return [checkNumber(`${what}'s x`, pair[0]), checkNumber(`${what}'s y`, pair[1])];
}

function checkOperand(call: string, operand: unknown, k: number, type: "f64" | "u32" = "f64") {
  const what = `Operand ${k + 1} of ${call}`;
  if (Array.isArray(operand)) return new Alternating(...checkPair(what, operand));
  if (!(operand instanceof DeviceArray)) return operand;
  if (checkArray(what, operand, [type]).length % 2 === 0) return operand;
  throw new RangeError(
    `${what} has length ${operand.length}: an array of x, y pairs must have an even length`,
  );
}

function componentwise<Result extends "f64" | "u32">(
  name: string,
  result: Result,
): Double2Call<Result> {
  const call = `double2.${name}`;
  const compares = result === "u32";
  const row = compares ? relationRow(name) : operatorRow(name);
  return (a, b, out) =>
    applyFloatRow(call, row, [checkOperand(call, a, 0), checkOperand(call, b, 1)], out, compares);
}

const SELECT = {
  inputs: ["u32", "f64", "f64"],
  output: "f64",
  expression: "lw_double_select(c, b, a != 0u)",
} as const;

/** The view of the pair that starts at `index`. */
function pairAt(call: string, given: unknown, index: number, alignment: number = 8) {
  const array = checkArray(`The array of ${call}`, given, ["f64"]);
  if (checkInteger(`The index of ${call}`, index) + 2 > array.length) {
    throw new RangeError(
      `${call} needs elements ${index} and ${index + 1}, but the array has length ${array.length}`,
    );
  }
  checkInteger(`The alignment of ${call}`, alignment, 1, 2 ** 30);
  if ((alignment & (alignment - 1)) !== 0) {
    throw new RangeError(`The alignment of ${call} must be a power of two; got ${alignment}`);
  }
  const pair = array.subarray(index, index + 2);
  if (pair.byteOffset % alignment === 0) return pair;
  throw new RangeError(
    `${call} at index ${index} is misaligned: its byte offset ${pair.byteOffset} ` +
      `is not a multiple of the alignment ${alignment}`,
  );
}

/**
 * CUDA's `double2` on f64 arrays that hold x, y pairs. Arithmetic is correctly rounded, with the
 * same bits on every adapter.
 *
 * @example
 * ```ts
 * import { double2, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using points = gpu.upload(Float64Array.of(1, 2, 3, 4));
 * double2.mul(points, [10, -1], points);
 * console.log(await double2.load(points, 2, 16)); // [30, -4]
 * ```
 */
export const double2: Double2Calls = Object.freeze(refusingExtras<Double2Calls>("double2", {
  add: componentwise("add", "f64"),
  sub: componentwise("sub", "f64"),
  mul: componentwise("mul", "f64"),
  div: componentwise("div", "f64"),
  lt: componentwise("lt", "u32"),
  le: componentwise("le", "u32"),
  gt: componentwise("gt", "u32"),
  ge: componentwise("ge", "u32"),
  eq: componentwise("eq", "u32"),
  ne: componentwise("ne", "u32"),
  select(mask, l, r, out) {
    const call = "double2.select";
    const flags = Array.isArray(mask) ? mask.map((x) => typeof x === "boolean" ? +x : x) : mask;
    const operands = [flags, l, r].map((x, k) => checkOperand(call, x, k, SELECT.inputs[k]));
    return applyElementwise(call, SELECT, operands, out);
  },
  load(array, index, alignment) {
    return pairAt("double2.load", array, index, alignment).read().then(([x, y]) => [x, y]);
  },
  store(array, index, value, alignment) {
    const pair = pairAt("double2.store", array, index, alignment);
    pair.write(Float64Array.from(checkPair("The value of double2.store", value)));
  },
}));
