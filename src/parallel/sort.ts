import { checkArity } from "../core/arity.ts";
import { checkChoice, optionsOf, type ScalarType } from "../core/values.ts";
import { checkLength } from "../elementwise/apply.ts";
import { submit } from "../elementwise/submit.ts";
import { DeviceArray } from "../gpu/array.ts";
import { bytesOf, type GpuArray } from "../gpu/types.ts";
import { partOf, roundUp, type Span } from "../run/spans.ts";
import { discardStep } from "../run/steps.ts";
import { blockCount, visitBlocks } from "./blocks.ts";
import { BLOCK_LENGTH } from "./blocks.wgsl.ts";
import { checkOut, checkScalars, type Scalars } from "./checks.ts";
import { scanInto } from "./scan.ts";
import { countDigits, DIGIT_BITS, DIGITS, moveByDigit } from "./sort.wgsl.ts";

/** Options of {@link sortByKey}. */
export interface OrderOptions {
  /** Puts the greatest first. Equal elements still keep their order, and NaN is still last. */
  descending?: boolean;
}

/** Options of {@link sort} and {@link argsort}. */
export interface SortOptions<T extends ScalarType = ScalarType> extends OrderOptions {
  /** The array to fill and return. It may be the one that is sorted. */
  out?: GpuArray<T>;
}

/** The result of {@link sortByKey}. */
export interface SortedByKey<Key extends ScalarType, Value extends ScalarType> {
  /** The keys, in order. */
  readonly keys: GpuArray<Key>;
  /** The values, each at the place of its key. */
  readonly values: GpuArray<Value>;
}

/** Keys, and any values that go with them. */
type Rows = readonly [keys: Scalars, values?: Scalars];

const like = ({ context, type, length }: Scalars): Scalars =>
  DeviceArray.allocate(context, type, length);

/** Room for `keys` and `values`, until the batch ends: in one buffer, which the pool can keep. */
function roomFor([keys, values]: Rows): Span[] {
  const { recorder, bindingAlignment, maxBufferBytes } = keys.context;
  if (!values) return [recorder.temporary(keys.byteLength)];
  const middle = roundUp(keys.byteLength, bindingAlignment);
  if (middle + values.byteLength > maxBufferBytes) {
    return [keys, values].map(({ byteLength }) => recorder.temporary(byteLength));
  }
  const room = recorder.temporary(middle + values.byteLength);
  return [partOf(room, 0, keys.byteLength), partOf(room, middle)];
}

/** Moves `from` to `to`, which are shaped as `rows`, in the order of one digit. */
function sortDigit(
  rows: Rows,
  from: Span[],
  to: Span[],
  digit: { shift: number; flip: number },
): void {
  const [{ context, type, length }, given] = rows;
  const table = context.recorder.temporary(4 * DIGITS * blockCount(length));
  const pass = { ...digit, blocks: blockCount(length), table };
  visitBlocks({ ...partOf(from[0], 0), context, type, length }, countDigits, undefined, pass);
  scanInto(context, table, table, { type: "u32", op: "add", isExclusive: true });

  const sizes = [bytesOf(type), given ? bytesOf(given.type) : 0];
  const move = moveByDigit(type, sizes[1], context.device.limits.maxComputeWorkgroupStorageSize!);
  const pieces = [...context.pieces(length, Math.max(...sizes))];
  const slices = (spans: Span[], begin: number, end: number) =>
    spans.map((span, k) => partOf(span, begin * sizes[k], end * sizes[k]));
  for (const span of to) context.recorder.add(discardStep(span));
  // An element may go anywhere, and a shader sees one binding's worth.
  for (const [begin, end] of pieces) {
    const [keys, values] = slices(from, begin, end);
    for (const [first, last] of pieces) {
      const [sorted_keys, sorted_values] = slices(to, first, last);
      context.dispatch(move, blockCount(end - begin), {
        ...pass,
        first_block: begin / BLOCK_LENGTH,
        last: end - begin - 1,
        window_start: first,
        window_length: last - first,
        ...{ keys, values, sorted_keys, sorted_values },
      });
    }
  }
}

/**
 * Sorts `rows` by their keys' bits from `lowest` up, and gives the room that it took for the caller's
 * batch. They end in that after an odd number of digits, and else in `out`, which may overlap them.
 */
export function sortHighBits(rows: Rows, out: Span[], lowest: number, flip: number = 0): Span[] {
  const [{ context: { recorder }, type }] = rows;
  const places = [roomFor(rows), out];
  let from = [...rows] as Span[];
  for (let shift = lowest; shift < 8 * bytesOf(type); shift += DIGIT_BITS) {
    const to = places[(shift - lowest) / DIGIT_BITS % 2];
    recorder.batch(() => sortDigit(rows, from, to, { shift, flip }));
    from = to;
  }
  return places[0];
}

/** Sorts `rows` into `out`, which may overlap them. */
export function sortInto(rows: Rows, out: Span[], isDescending: boolean): void {
  const [{ context: { recorder }, length }] = rows;
  if (length > 0) recorder.batch(() => sortHighBits(rows, out, 0, isDescending ? 2 ** 32 - 1 : 0));
}

function checkDescending(call: string, descending: unknown = false): boolean {
  return checkChoice(`${call}'s descending`, descending, [true, false]);
}

/**
 * The elements in order, in a new array unless `out` is given. -0 is below +0, and NaN comes last.
 *
 * @example
 * ```ts
 * import { openGpu, sort } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float32Array.of(3, NaN, -1, 2));
 * console.log(await sort(x, { out: x }).read()); // -1, 2, 3, NaN
 * ```
 */
export function sort<T extends ScalarType>(
  x: GpuArray<T>,
  options?: SortOptions<NoInfer<T>>,
): GpuArray<T> {
  checkArity("sort", arguments, 2);
  const keys = checkScalars<T>("The array of sort", x);
  const { context, type, length } = keys;
  const { descending, out } = optionsOf("sort", options, ["descending", "out"]);
  const isDescending = checkDescending("sort", descending);
  const given = checkOut("sort", out, context, type, length);
  return context.recorder.batch(() => {
    const sorted = given ?? DeviceArray.allocate(context, type, length);
    sortInto([keys], [sorted], isDescending);
    return sorted;
  });
}

/**
 * The indices of the elements in the order of {@link sort}. Equal elements keep their order.
 *
 * @example
 * ```ts
 * import { argsort, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float32Array.of(3, 1, 3, 2));
 * console.log(await argsort(x).read()); // 1, 3, 0, 2
 * ```
 */
export function argsort(x: GpuArray<ScalarType>, options?: SortOptions<"u32">): GpuArray<"u32"> {
  checkArity("argsort", arguments, 2);
  const keys = checkScalars("The array of argsort", x);
  const { context, length } = keys;
  const { descending, out } = optionsOf("argsort", options, ["descending", "out"]);
  const isDescending = checkDescending("argsort", descending);
  const given = checkOut("argsort", out, context, "u32", length);
  return context.recorder.batch(() => {
    const copy = keys.copy();
    const indices = given ?? DeviceArray.allocate(context, "u32", length);
    submit({ inputs: [], output: "u32", expression: "i" }, [], indices);
    sortInto([copy, indices], [copy, indices], isDescending);
    copy.dispose();
    return indices;
  });
}

/**
 * New arrays of `keys` and `values`, in the order of the keys. Equal keys keep their order.
 *
 * @example
 * ```ts
 * import { openGpu, sortByKey } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * const { values } = sortByKey(gpu.upload(Int32Array.of(2, 1)), gpu.upload(Float64Array.of(0.2, 0.1)));
 * console.log(await values.read()); // 0.1, 0.2
 * ```
 */
export function sortByKey<Key extends ScalarType, Value extends ScalarType>(
  keys: GpuArray<Key>,
  values: GpuArray<Value>,
  options?: OrderOptions,
): SortedByKey<Key, Value> {
  checkArity("sortByKey", arguments, 3);
  const first = checkScalars("The keys of sortByKey", keys);
  const what = "The array of values of sortByKey";
  const second = checkLength(what, checkScalars(what, values, first.context), first.length);
  const { descending } = optionsOf("sortByKey", options, ["descending"]);
  const isDescending = checkDescending("sortByKey", descending);
  return first.context.recorder.batch(() => {
    const sorted = { keys: like(first), values: like(second) };
    sortInto([first, second], [sorted.keys, sorted.values], isDescending);
    return sorted as SortedByKey<ScalarType, ScalarType> as SortedByKey<Key, Value>;
  });
}
