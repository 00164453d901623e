import { MOST_ATTEMPTS } from "./table.ts";

/**
 * Integers from 0 to `last`, inclusive, for an engine that has `lw_word_f32` and `lw_word_f64`.
 *
 * Method:  Lemire, "Fast random integer generation in an interval" (2019): the high half of a word
 *          times the range, drawn again when the low half is one of the few that would bias it.
 * Domain:  every `last`. `random_below` of 0 gives 0.
 * Error:   exact.
 */
export const integers = (): string => `
fn lw_up_to_u32(state: ptr<function, lw_State>, word: u32, last: u32) -> u32 {
  var product = lw_mad_wide(word, last, word);
  if (product.x <= last) {
    let biased = ~last % max(last + 1u, 1u);
    for (var tries = 0u; product.x < biased && tries < ${MOST_ATTEMPTS}u; tries++) {
      let next = lw_word_f32(state);
      product = lw_mad_wide(next, last, next);
    }
  }
  return product.y;
}

fn lw_up_to_u64(state: ptr<function, lw_State>, word: vec2u, last: vec2u) -> vec2u {
  var product = lw_spread_u64(word, last);
  if (!lw_less64(last, product.xy) && any(~last != vec2u())) {
    let biased = lw_ull_words(ull_rem(lw_ull(~last), lw_ull(lw_add64(last, vec2u(1u, 0u)))));
    for (var tries = 0u; lw_less64(product.xy, biased) && tries < ${MOST_ATTEMPTS}u; tries++) {
      product = lw_spread_u64(lw_word_f64(state), last);
    }
  }
  return product.zw;
}

fn random_below_u32(state: ptr<function, lw_State>, n: u32) -> u32 {
  if (n == 0u) { return 0u; }
  return lw_up_to_u32(state, lw_word_f32(state), n - 1u);
}

fn random_below_u64(state: ptr<function, lw_State>, n: ulonglong) -> ulonglong {
  if ((n.lo | n.hi) == 0u) { return n; }
  return lw_ull(lw_up_to_u64(state, lw_word_f64(state), lw_sub64(lw_ull_words(n), vec2u(1u, 0u))));
}
`;
