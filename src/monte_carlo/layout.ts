// What the model's shader and the host agree on.

import { roundUp } from "../run/spans.ts";

/** Shards and early stops fall on multiples of this many paths, which every block size divides. */
export const GRANULE = 4096;

export const MAX_OUTPUTS = 32;
/** The cells of all array outputs, an f64 counting twice. A granule of rows then fits any binding. */
export const MAX_CELLS = 8000;
export const MAX_TALLY_BINS = 2 ** 20;

export const MAX_ROUND_DISPATCHES = 512;

/** An output, and where a stored row has it. Every scalar takes two words, and they come first. */
export interface Field {
  readonly name: string;
  readonly type: "f32" | "f64";
  /** Its cells, if it is an array. */
  readonly length?: number;
  /** Its first word. */
  readonly at: number;
}

/** The outputs of one path, as they are stored. */
export interface Row {
  readonly scalars: readonly Field[];
  readonly arrays: readonly Field[];
  readonly words: number;
}

export const wordsIn = ({ type, length = 1 }: Omit<Field, "at">): number =>
  length * (type === "f64" ? 2 : 1);

export function rowOf(outputs: readonly Omit<Field, "at">[]): Row {
  let words = 0;
  const placed = (output: Omit<Field, "at">): Field => {
    const at = words;
    words += roundUp(wordsIn(output), 2);
    return { ...output, at };
  };
  const scalars = outputs.filter(({ length }) => !length).map(placed);
  const arrays = outputs.filter(({ length }) => length).map(placed);
  return { scalars, arrays, words };
}
