import type { Context } from "../run/context.ts";
import { shader } from "../run/shader.ts";
import { partOf, type Span } from "../run/spans.ts";

const setPart = shader(() => ({
  label: "the write of part of a word",
  params: { bits: "u32", mask: "u32" },
  arrays: { words: { type: "u32", access: "write", startUnit: 1 } },
  workgroupSize: 1,
  main: `
  let at = params.words_start >> 2u;
  let shift = 8u * (params.words_start & 3u);
  words[at] = (words[at] & ~(params.mask << shift)) | (params.bits << shift);`,
}));

/** Where the whole words of `span` begin and end, in bytes from its start. */
export function wholeWordsOf({ byteOffset, byteLength }: Span): [first: number, end: number] {
  const first = Math.min(byteLength, -byteOffset & 3);
  return [first, byteLength - (byteLength - first) % 4];
}

/** Writes any bytes. The queue writes whole words, so a shader sets the ends that are not. */
export function writeBytes(context: Context, to: Span, data: ArrayBufferView): void {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const set = (begin: number, end: number): void => {
    if (begin === end) return;
    const bits = bytes.subarray(begin, end).reduceRight((word, byte) => 256 * word + byte, 0);
    const mask = 256 ** (end - begin) - 1;
    context.dispatch(setPart(), 1, { bits, mask, words: partOf(to, begin, end) });
  };
  const [first, end] = wholeWordsOf(to);
  set(0, first);
  context.recorder.write(partOf(to, first, end), bytes.subarray(first, end));
  set(end, bytes.length);
}
