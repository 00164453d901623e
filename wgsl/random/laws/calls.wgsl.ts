// The laws over an engine's state. They ask it only for uniform words: `lw_word_f32` gives 32 bits
// and `lw_word_f64` 64, each for one inversion, and `lw_words4` gives four for one attempt.

import { negativeBinomialAttempt } from "./counts.wgsl.ts";
import { gammaAttempts } from "./gamma.wgsl.ts";
import { integers } from "./integers.wgsl.ts";
import {
  above,
  type Distribution,
  DISTRIBUTIONS,
  isWithin,
  literalOf,
  MOST_ATTEMPTS,
  type Parameter,
} from "./table.ts";
import { inWidth, type Width, WIDTHS } from "./widths.ts";

const STATE = "state: ptr<function, lw_State>";

/** A gamma's core, which Dirichlet rows draw alone. */
const CORE: Distribution = { name: "core", parameters: [] };

/** The laws with an attempt of their own. Any other's is `lw_NAME_of_W` of four words. */
const TAKES_MORE_WORDS = ["gamma", "chi_square", "beta", "negative_binomial"];

const resultOf = ({ isCount }: Distribution): string => isCount ? "u32" : "Real";

function repeated(law: Distribution): string {
  const { name, isCount } = law;
  const head = `(${STATE}, law: lw_${name}_law_W)`;
  const tried = isCount ? "lw_tried_count" : "lw_tried_W";
  const attempt = `
fn lw_${name}_attempt_W${head} -> ${tried} { return lw_${name}_of_W(lw_words4(state), law); }`;
  return `${TAKES_MORE_WORDS.includes(name) ? "" : attempt}
fn lw_${name}_draw_W${head} -> ${resultOf(law)} {
  var tried = ${tried}();
  for (var tries = 0u; !tried.is_accepted && tries < ${MOST_ATTEMPTS}u; tries++) {
    tried = lw_${name}_attempt_W(state, law);
  }
  return tried.value;
}`;
}

/** `random_NAME`, which gives NaN, or a count of 0, for a bad parameter. */
function checked(law: Distribution, width: Width): string {
  const { name, parameters, isCount, isQuantile, hasBounds } = law;
  const routine = `random_${name}${isCount ? "" : "_W"}`;
  const headOf = (some: readonly Parameter[]) =>
    `(${
      [STATE, ...some.map(({ name, range }) => `${name}: ${range ? "Real" : "u32"}`)].join(", ")
    })`;
  const rules = parameters.flatMap(({ name, range }) => range ? isWithin(name, range, width) : []);
  if (hasBounds) rules.push(above("max", "min", width));
  const names = parameters.map(({ name }) => name).join(", ");
  const value = isQuantile
    ? `lw_${name}_at_W(lw_word_W(state), ${names})`
    : `lw_${name}_draw_W(state, lw_${name}_setup_W(${names}))`;
  const whole = `
fn ${routine}${headOf(parameters)} -> ${resultOf(law)} {
  var value = ${isCount ? "0u" : literalOf(NaN, width)};
  if (${rules.join(" & ")}) { value = ${value}; }
  return value;
}`;
  const needed = parameters.filter(({ isPlacing }) => !isPlacing);
  if (needed.length === parameters.length) return whole;
  const filled = parameters.map(({ name, initial, isPlacing }) =>
    isPlacing ? literalOf(initial!, width) : name
  );
  return `${whole}
fn lw_standard_${name}_W${headOf(needed)} -> Real { return ${routine}(state, ${
    filled.join(", ")
  }); }`;
}

function forEach(laws: Distribution[], text: (law: Distribution, width: Width) => string): string {
  return laws.flatMap((law) =>
    (law.isCount ? ["f64" as const] : WIDTHS).map((width) => inWidth(width, text(law, width)))
  ).join("");
}

const lawsWhere = (isQuantile: boolean): Distribution[] =>
  Object.values<Distribution>(DISTRIBUTIONS).filter((law) => !!law.isQuantile === isQuantile);

/** The laws that take one word, which a quasi-random state can serve. */
export const quantileCalls = (): string => forEach(lawsWhere(true), checked);

/** All the laws, for a pseudo-random engine whose words `bitsOf` makes uniform. */
export function lawCalls(bitsOf: (word: string) => string): string {
  const each = (components: string) => [...components].map((c) => bitsOf(`x.${c}`)).join(", ");
  return `
fn lw_word_f32(${STATE}) -> u32 { return ${bitsOf("lw_draw1(state)")}; }

fn lw_word_f64(${STATE}) -> vec2u {
  let x = lw_draw2(state);
  return vec2u(${each("xy")});
}

fn lw_words4(${STATE}) -> vec4u {
  let x = lw_draw4(state);
  return vec4u(${each("xyzw")});
}
${gammaAttempts()}
${negativeBinomialAttempt()}
${integers()}
${forEach([CORE, ...lawsWhere(false)], repeated)}
${forEach(lawsWhere(false), checked)}
${quantileCalls()}
`;
}
