/** A way to turn an engine's next words into values. */
export interface Draw {
  /** How many of the engine's words it takes. */
  readonly words: 1 | 2 | 4;
  /** How many values it makes: one, or a pair. */
  readonly values: 1 | 2;
  /** Its last step is an `fma`, which some compilers keep apart from the next by themselves. */
  readonly endsInFma?: boolean;
  /** WGSL for the values, from the words as a `u32` or a vector. */
  of(words: string): string;
}

/** How an engine's words become cuRAND's values. Normals are standard. */
export interface WordFormat {
  readonly bits: Draw;
  readonly uniform: Draw;
  readonly uniformDouble: Draw;
  readonly normal: Draw;
  readonly normalDouble: Draw;
  /** The normal that f64 log-normals use, where it is not `normalDouble`. */
  readonly logNormalDouble?: Draw;
}

/** A draw that is one call of the WGSL function `name`. */
export function draw(name: string, words: Draw["words"] = 1, values: Draw["values"] = 1): Draw {
  return { words, values, of: (text) => `${name}(${text})` };
}

const RAW_WORD: Draw = draw("");

/** Philox's and XORWOW's. */
export const PLAIN_WORDS: WordFormat = {
  bits: RAW_WORD,
  uniform: { ...draw("lw_uniform"), endsInFma: true },
  uniformDouble: draw("lw_uniform_of_two", 2),
  normal: draw("lw_normal_pair", 2, 2),
  normalDouble: draw("lw_normal_pair_double", 4, 2),
};

export const MRG_WORDS: WordFormat = {
  bits: draw("lw_mrg_bits"),
  uniform: draw("lw_mrg_uniform"),
  uniformDouble: draw("lw_mrg_uniform_double"),
  normal: draw("lw_mrg_normal_pair", 2, 2),
  normalDouble: draw("lw_mrg_normal_pair_double", 2, 2),
};

/** The words of the engines that make each value from one word, normals by inversion. */
export const SINGLE_WORDS: WordFormat = {
  bits: RAW_WORD,
  uniform: draw("lw_uniform"),
  uniformDouble: draw("lw_uniform_end_double"),
  normal: draw("lw_quantile"),
  normalDouble: draw("lw_quantile_double"),
};

/** Sobol64's, each of which is two of WGSL's. */
export const LONG_WORDS: WordFormat = {
  bits: draw("", 2),
  uniform: { words: 2, values: 1, of: (words) => `lw_uniform(${words}.y)` },
  uniformDouble: draw("lw_uniform_of_long", 2),
  normal: { words: 2, values: 1, of: (words) => `lw_quantile(${words}.y)` },
  normalDouble: draw("lw_quantile_of_long", 2),
};
