import { checkArity } from "../core/arity.ts";
import { optionsOf, type ScalarType } from "../core/values.ts";
import { checkLength, snapshotIfIn } from "../elementwise/apply.ts";
import { DeviceArray } from "../gpu/array.ts";
import { bytesOf, type GpuArray } from "../gpu/types.ts";
import { partOf, type Span } from "../run/spans.ts";
import { blockCount, visitBlocks } from "./blocks.ts";
import { BLOCK_LENGTH } from "./blocks.wgsl.ts";
import { checkOut, checkScalars, type Scalars } from "./checks.ts";
import { GROUP_LENGTH, MARK_BYTES_PER_BLOCK, markKept, moveKept } from "./compact.wgsl.ts";
import { scanInto } from "./scan.ts";

/** Options of {@link compact}. */
export interface CompactOptions<T extends ScalarType = ScalarType> {
  /** An array as long as `x`, which may be `x`. The result is then a view of its start. */
  out?: GpuArray<T>;
}

/** Moves the kept elements of `x` to the start of `out`, and gives their count. It needs a batch. */
async function keep(x: Scalars, mask: Scalars, out: Span): Promise<number> {
  const { context, context: { recorder }, length } = x;
  if (length === 0) return context.wait(Promise.resolve(0));
  const bytes = bytesOf(x.type);
  const ends = recorder.temporary(4 * blockCount(length));
  const ranges = [...context.pieces(length, Math.max(bytes, bytesOf(mask.type)))];
  const marks = ranges.map(([begin, end]) => {
    const marks = recorder.temporary(MARK_BYTES_PER_BLOCK * blockCount(end - begin));
    const counts = partOf(ends, 4 * blockCount(begin), 4 * blockCount(end));
    visitBlocks(mask.subarray(begin, end), markKept, undefined, { marks, counts });
    return marks;
  });
  scanInto(context, ends, ends, { type: "u32", op: "add", isExclusive: false });

  const elements = snapshotIfIn(x, out);
  ranges.forEach(([begin, end], piece) => {
    for (const [from, to] of ranges.slice(0, piece + 1)) {
      context.dispatch(moveKept(bytes), Math.ceil((end - begin) / GROUP_LENGTH), {
        first_block: begin / BLOCK_LENGTH,
        last: end - begin - 1,
        window_start: from,
        window_length: to - from,
        elements: partOf(elements, begin * bytes, end * bytes),
        marks: marks[piece],
        ends,
        kept: partOf(out, from * bytes, to * bytes),
      });
    }
  });
  return new Uint32Array(await context.read(partOf(ends, ends.byteLength - 4)))[0];
}

/**
 * The elements of `x` where `mask` is not zero, in order, as they are at the call. It waits only to
 * learn their count.
 *
 * @example
 * ```ts
 * import { compact, map, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float32Array.of(3, -1, 4, -1));
 * using positive = await compact(x, map("x > 0", { x }));
 * console.log(await positive.read()); // 3, 4
 * ```
 */
export function compact<T extends ScalarType>(
  x: GpuArray<T>,
  mask: GpuArray<ScalarType>,
  options?: CompactOptions<NoInfer<T>>,
): Promise<GpuArray<T>> {
  checkArity("compact", arguments, 3);
  const elements = checkScalars<T>("The array of compact", x);
  const { context, context: { recorder }, type, length } = elements;
  const what = "The mask of compact";
  const wanted = checkLength(what, checkScalars(what, mask, context), length);
  const out = checkOut(
    "compact",
    optionsOf("compact", options, ["out"]).out,
    context,
    type,
    length,
  );
  context.checkMayWait("compact");
  return recorder.batch(() => {
    if (out) return keep(elements, wanted, out).then((count) => out.subarray(0, count));
    // Not an array, which a scope around the call would free.
    const room = recorder.allocate(elements.byteLength);
    return keep(elements, wanted, room).then((count) =>
      recorder.batch(() => {
        const kept = DeviceArray.allocate(context, type, count);
        recorder.copy(partOf(room, 0, kept.byteLength), kept);
        return kept;
      })
    ).finally(() => recorder.release(room));
  });
}
