import type { Context } from "../run/context.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { partOf, type Span, widened } from "../run/spans.ts";

const shiftedCopy = shader(() => ({
  label: "the copy of an array",
  params: { count: "u32" },
  arrays: {
    given: { type: "u32", access: "read", startUnit: 1 },
    words: { type: "u32", access: "write" },
  },
  main: `
  let i = group * ${WORKGROUP_SIZE}u + local_index;
  let at = params.given_start / 4u + i;
  let shift = 8u * (params.given_start % 4u);
  let next = given[min(at + 1u, arrayLength(&given) - 1u)];
  if (i < params.count) { words[i] = (given[at] >> shift) | (next << (32u - shift)); }`,
}));

/** Copies bytes to the start of a new buffer. The queue copies whole words, and a shader the rest. */
export function copyBytes(context: Context, from: Span, to: Span): void {
  if (from.byteOffset % 4 === 0) return context.recorder.copy(widened(from), widened(to));
  for (const [begin, end] of context.pieces(from.byteLength, 1)) {
    const count = Math.ceil((end - begin) / 4);
    context.dispatch(shiftedCopy(), Math.ceil(count / WORKGROUP_SIZE), {
      count,
      given: partOf(from, begin, end),
      words: partOf(to, begin, end),
    });
  }
}
