// Arrays of 8- and 16-bit integers are filled and converted through arrays of words.

import { checkInteger } from "../core/values.ts";
import type { Context } from "../run/context.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { partOf, type Span } from "../run/spans.ts";
import { type AnyArrayType, bytesOf, SMALL_TYPES, type SmallType } from "./types.ts";

export const isSmall = (type: AnyArrayType): type is SmallType =>
  SMALL_TYPES.includes(type as SmallType);

/** The type of word that holds every value of `type`. */
export const wordTypeOf = (type: SmallType): "i32" | "u32" => type.startsWith("i") ? "i32" : "u32";

/** A word of elements that are all `value`, if that fits `type`. */
export function repeatedInWord(type: SmallType, value: unknown): number {
  const count = 256 ** bytesOf(type);
  const least = wordTypeOf(type) === "i32" ? -count / 2 : 0;
  const checked = checkInteger(
    `The value that fills an array of ${type}`,
    value,
    least,
    least + count - 1,
  );
  return (checked & (count - 1)) * ((2 ** 32 - 1) / (count - 1));
}

const widening = shader((_, type: SmallType) => {
  const [bytes, word] = [bytesOf(type), wordTypeOf(type)];
  return {
    label: "astype",
    params: { count: "u32" },
    arrays: {
      small: { type: word, access: "read", startUnit: 1 },
      words: { type: word, access: "write" },
    },
    main: `
  let i = group * ${WORKGROUP_SIZE}u + local_index;
  let at = params.small_start + i * ${bytes}u;
  if (i < params.count) { words[i] = extractBits(small[at / 4u], at % 4u * 8u, ${8 * bytes}u); }`,
  };
});

/** Gives each element of `small` a word of its own in `words`. */
export function widen(context: Context, type: SmallType, small: Span, words: Span): void {
  const bytes = bytesOf(type);
  for (const [begin, end] of context.pieces(small.byteLength / bytes, 4)) {
    context.dispatch(widening(type), Math.ceil((end - begin) / WORKGROUP_SIZE), {
      count: end - begin,
      small: partOf(small, bytes * begin, bytes * end),
      words: partOf(words, 4 * begin, 4 * end),
    });
  }
}
