import type { Context } from "../run/context.ts";
import { shader } from "../run/shader.ts";
import { partOf, type Span } from "../run/spans.ts";

const setHalf = shader(() => ({
  label: "the write of an f16",
  params: { bits: "u32" },
  arrays: { words: { type: "u32", access: "write", startUnit: 2 } },
  workgroupSize: 1,
  main: `
  let at = params.words_start >> 1u;
  let shift = 16u * (params.words_start & 1u);
  words[at] = (words[at] & ~(0xffffu << shift)) | (params.bits << shift);`,
}));

/** Writes 16-bit values. The queue writes whole words, so a shader sets an odd end. */
export function writeHalves(context: Context, to: Span, data: ArrayBufferView): void {
  const halves = new Uint16Array(data.buffer, data.byteOffset, data.byteLength / 2);
  const set = (at: number) =>
    context.dispatch(setHalf(), 1, { bits: halves[at], words: partOf(to, 2 * at, 2 * at + 2) });
  if (halves.length === 0) return;
  const first = to.byteOffset % 4 === 0 ? 0 : 1;
  const end = halves.length - (halves.length - first) % 2;
  if (first > 0) set(0);
  context.recorder.write(partOf(to, 2 * first, 2 * end), halves.subarray(first, end));
  if (end < halves.length) set(end);
}
