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

/** Writes any bytes. The queue writes whole words, so a shader sets the ends that are not. */
export function writeBytes(context: Context, to: Span, data: ArrayBufferView): void {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const set = (begin: number, end: number): void => {
    if (begin === end) return;
    const bits = bytes.subarray(begin, end).reduceRight((word, byte) => 256 * word + byte, 0);
    const mask = 256 ** (end - begin) - 1;
    context.dispatch(setPart(), 1, { bits, mask, words: partOf(to, begin, end) });
  };
  const first = Math.min(bytes.length, -to.byteOffset & 3);
  const end = bytes.length - (bytes.length - first) % 4;
  set(0, first);
  context.recorder.write(partOf(to, first, end), bytes.subarray(first, end));
  set(end, bytes.length);
}
