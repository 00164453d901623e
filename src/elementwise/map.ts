import { checkArity } from "../core/arity.ts";
import {
  checkChoice,
  encodeValue,
  optionsOf,
  SCALARS,
  type ScalarType,
  show,
} from "../core/values.ts";
import { checkArray, DeviceArray } from "../gpu/array.ts";
import type { GpuArray } from "../gpu/types.ts";
import type { NumberUse } from "../lang/map/dialect.ts";
import { checkOverlap, snapshotIfIn } from "./apply.ts";
import { planOf } from "./map_plan.ts";
import { submit } from "./submit.ts";

/** What the text of a {@link map} sees, by name: arrays, and numbers that stand for every element. */
export type MapOperands = Readonly<Record<string, GpuArray<ScalarType> | number | bigint>>;

/** Options of {@link map}. */
export interface MapOptions<T extends ScalarType = ScalarType> {
  /** The array to fill and return. It may be one of the operands. */
  out?: GpuArray<T>;
  /** Converts the result to this type, as `astype` does. */
  type?: T;
}

const MAX_OPERANDS = 256;

type Named = readonly [name: string, array: DeviceArray<ScalarType>];

const isNumber = (value: unknown): value is number | bigint =>
  typeof value === "number" || typeof value === "bigint";

function entriesOf(operands: MapOperands): [string, unknown][] {
  const isList = Array.isArray(operands) || ArrayBuffer.isView(operands);
  if (typeof operands !== "object" || !operands || isList || operands instanceof DeviceArray) {
    throw new TypeError(`map's operands must be an object, as in { x }; got ${show(operands)}`);
  }
  const entries = Object.entries(operands);
  if (entries.length <= MAX_OPERANDS) return entries;
  throw new RangeError(`map takes at most ${MAX_OPERANDS} operands; got ${entries.length}`);
}

/** The one length of `out`, and of the arrays that have other than one element. */
function lengthOf(arrays: readonly Named[], out?: DeviceArray): number {
  const lengths = arrays.map(([name, { length }]) => [name, length] as const)
    .filter(([, length]) => length !== 1);
  if (out) lengths.push(["out", out.length]);
  const [first, length] = lengths[0] ?? ["", 1];
  const other = lengths.find((each) => each[1] !== length);
  if (other) {
    throw new RangeError(
      `map's ${other[0]} has length ${other[1]}, but ${first} has ${length}: they must be equal, ` +
        "though an operand may have one element",
    );
  }
  if (length <= 2 ** 32) return length;
  throw new RangeError(`map takes at most 2^32 elements; got ${length}`);
}

/** A `vec4u` for a number as the type of its place. */
function wordsOfNumber({ name, type }: NumberUse, given: number | bigint): number[] {
  const what = `map's ${name}, which is used as ${type},`;
  const value = type === "i64" || type === "u64" ? given : Number(given);
  if (type === "f32" && Number.isFinite(value) && !Number.isFinite(Math.fround(Number(value)))) {
    throw new RangeError(`${what} must be below 3.4e38 in size; got ${value}`);
  }
  return [...encodeValue(what, value, type), 0, 0];
}

/**
 * Works out `text` for each element, in one pass, and returns at once. The text is statements and
 * then an expression, in the language of kernels, and `i` is the index. It compiles once for its
 * types. A number takes the type that its place needs, and an array of one element stands for all.
 *
 * @example
 * ```ts
 * import { map, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using s = gpu.upload(Float64Array.of(90, 100, 110));
 * using payoff = map("let gain = s - strike; select(0, gain, gain > 0)", { s, strike: 95 });
 * console.log(await payoff.read()); // 0, 5, 15
 * ```
 * @throws {GpuError} If the text is wrong, with the line and column.
 * @throws {RangeError} If lengths differ, or a number does not fit the type of its place.
 */
export function map<T extends ScalarType = ScalarType>(
  text: string,
  operands: MapOperands,
  options?: MapOptions<T>,
): GpuArray<T> {
  checkArity("map", arguments, 3);
  const { type, out: givenOut } = optionsOf("map", options, ["out", "type"]);
  if (type !== undefined) checkChoice("map's type", type, SCALARS);
  const entries = entriesOf(operands);
  const arrays: Named[] = [];
  const checked = (name: string, value: unknown) =>
    checkArray(`map's ${name}`, value, SCALARS, arrays[0]?.[1].context);
  const kinds = entries.map(([name, value]) => {
    if (isNumber(value)) return [name, typeof value as "number" | "bigint"] as const;
    const array = checked(name, value);
    arrays.push([name, array]);
    return [name, array.type] as const;
  });
  const out = givenOut === undefined ? undefined : checked("out", givenOut);
  const context = (arrays[0]?.[1] ?? out)?.context;
  if (!context) throw new TypeError("map needs a GpuArray among its operands, or an out");
  const length = lengthOf(arrays, out);

  const plan = planOf(context, text, { operands: kinds, type, outType: out?.type });
  const { operation, operation: { output } } = plan;
  if (out && out.type !== output) {
    throw new TypeError(
      `map's out is an array of ${out.type}, but the result is ${output}; ` +
        `pass type: "${out.type}" to convert it`,
    );
  }
  const most = context.device.limits.maxStorageBuffersPerShaderStage! - 1 - plan.extraBindings;
  if (arrays.length > most) {
    throw new RangeError(`map takes at most ${most} arrays on this device; got ${arrays.length}`);
  }
  const numbers = plan.numbers.flatMap((use) => wordsOfNumber(use, operands[use.name] as number));
  for (const [name, array] of arrays) {
    if (out && array.length === length) checkOverlap("map", name, array, out);
  }
  return context.recorder.batch(() => {
    const results = out ?? DeviceArray.allocate(context, output, length);
    const spans = arrays.map(([, array]) =>
      array.length === length ? array : snapshotIfIn(array, results)
    );
    submit(operation, spans, results, numbers);
    return results as GpuArray as GpuArray<T>;
  });
}
