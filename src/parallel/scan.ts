import { PACK_BYTES } from "../../wgsl/packs.ts";
import { TILE_OPERATORS } from "../../wgsl/tile/collectives.wgsl.ts";
import { refusingExtras } from "../core/arity.ts";
import { checkChoice, optionsOf, SCALARS, type ScalarType } from "../core/values.ts";
import { checkOverlap } from "../elementwise/apply.ts";
import { checkArray, DeviceArray } from "../gpu/array.ts";
import { bytesOf, type GpuArray } from "../gpu/types.ts";
import type { Context } from "../run/context.ts";
import { isSameSpan, partOf, type Span } from "../run/spans.ts";
import { blockCount } from "./blocks.ts";
import { BLOCK_LENGTH } from "./blocks.wgsl.ts";
import { checkOut } from "./checks.ts";
import { isFloat } from "./elements.wgsl.ts";
import { type Fold, totalTypeOf } from "./folds.wgsl.ts";
import { type Product, scanBlocks, scanTotals } from "./scan.wgsl.ts";

/** Options of {@link scan}. */
export interface ScanOptions<T extends ScalarType = ScalarType> {
  /** How elements are joined. The default is `"add"`. */
  op?: "add" | "min" | "max";
  /** The array to fill and return. It may be the one that is scanned. */
  out?: GpuArray<T>;
}

/** Running sums, minima and maxima, in the array's own type. */
export interface Scan {
  /** Element k joins elements 0 to k, as NumPy's `cumsum` does. */
  inclusive<T extends ScalarType>(x: GpuArray<T>, options?: ScanOptions<NoInfer<T>>): GpuArray<T>;
  /** Element k joins those before k. The first is 0, or the type's greatest or least value. */
  exclusive<T extends ScalarType>(x: GpuArray<T>, options?: ScanOptions<NoInfer<T>>): GpuArray<T>;
}

type Operator = NonNullable<ScanOptions["op"]>;

const ONES = 2 ** 32 - 1;
/** The key of the last number: Infinity, or -Infinity when flipped. */
const LAST_KEYS: Partial<Record<ScalarType, number[]>> = {
  f32: [0xff800000, 0],
  f64: [0, 0xfff00000],
};

/** The total before the first element. An inclusive scan's leaves even -0 and NaN as they are. */
function startOf(type: ScalarType, op: Operator, isExclusive: boolean): number[] {
  if (op === "add") return [0, isFloat(type) && !isExclusive ? 2 ** 31 : 0];
  return (isExclusive && LAST_KEYS[type]) || [ONES, ONES];
}

interface Kind {
  readonly type: ScalarType;
  readonly op: Operator;
  readonly isExclusive: boolean;
}

/** Scans `x` into `out`, which is the same bytes or none of them. */
export function scanInto(context: Context, x: Span, out: Span, kind: Kind): void {
  context.recorder.batch(() => submitPasses(context, x, out, kind));
}

function submitPasses(
  context: Context,
  x: Span,
  out: Span,
  { type: given, op, isExclusive }: Kind,
): void {
  const bytes = bytesOf(given);
  // Sums wrap alike with or without a sign.
  const type = op === "add" && !isFloat(given) ? bytes === 8 ? "u64" : "u32" : given;
  const fold: Fold = { operator: op === "add" ? op : "min", type, output: type };
  const length = x.byteLength / bytes;
  const count = Math.max(0, blockCount(length) - 1);
  const shared = {
    start: startOf(type, op, isExclusive),
    flip: op === "max" ? ONES : 0,
    is_exclusive: Number(isExclusive),
    totals: context.recorder.temporary(count * bytesOf(totalTypeOf(fold))),
  };

  function pass(product: Product, length: number, spans: Span[]): void {
    // A software driver gains nothing from packs that would pay for compiling a second shader.
    const isAligned = !context.target.software &&
      spans.every(({ byteOffset }) => byteOffset % PACK_BYTES === 0);
    const dispatch = (begin: number, end: number, isPacked: boolean) => {
      if (begin === end) return;
      context.dispatch(scanBlocks(fold, product, isPacked), blockCount(end - begin), {
        ...shared,
        first_block: begin / BLOCK_LENGTH,
        last: end - begin - 1,
        elements: partOf(x, begin * bytes, end * bytes),
        results: partOf(out, begin * bytes, end * bytes),
      });
    };
    for (const [begin, end] of context.pieces(length, bytes)) {
      const middle = isAligned ? end - end % BLOCK_LENGTH : begin;
      dispatch(begin, middle, true);
      dispatch(middle, end, false);
    }
  }

  pass("totals", count * BLOCK_LENGTH, [x]);
  if (count > 0) context.dispatch(scanTotals(fold), 1, { ...shared, count });
  pass(isSameSpan(x, out) ? "in place" : "results", length, [x, out]);
}

function scanning(name: keyof Scan): Scan[keyof Scan] {
  const call = `scan.${name}`;
  return <T extends ScalarType>(given: GpuArray<T>, options?: ScanOptions<T>) => {
    const x = checkArray(`The array of ${call}`, given, SCALARS as T[]);
    const { context, type, length } = x;
    const { op = "add", out: givenOut } = optionsOf(call, options, ["op", "out"]);
    checkChoice(`The op of ${call}`, op, TILE_OPERATORS);
    const out = checkOut(call, givenOut, context, type, length);
    if (out) checkOverlap(call, "the array", x, out);
    return context.recorder.batch(() => {
      const results = out ?? DeviceArray.allocate(context, type, length);
      scanInto(context, x, results, { type, op, isExclusive: name === "exclusive" });
      return results;
    });
  };
}

/**
 * Scans of every 32- and 64-bit type, with the same bits on every adapter. Integer sums wrap, and
 * `min` and `max` skip NaN. Floats add in f64, and their sums never fall on non-negative input.
 *
 * @example
 * ```ts
 * import { openGpu, scan } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Int32Array.of(3, 1, 4, 1));
 * console.log(await scan.inclusive(x).read()); // 3, 4, 8, 9
 * console.log(await scan.inclusive(x, { op: "max" }).read()); // 3, 3, 4, 4
 * ```
 */
export const scan: Scan = Object.freeze(
  refusingExtras<Scan>("scan", {
    inclusive: scanning("inclusive"),
    exclusive: scanning("exclusive"),
  }),
);
