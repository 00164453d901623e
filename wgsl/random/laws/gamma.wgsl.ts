import { horner } from "../../math/horner.ts";
import { type Module, wgsl } from "../../template.ts";
import { inBothWidths } from "./widths.ts";

/** log(1 + t) less its first three terms, over t^4. */
const LOG_REST = Array.from({ length: 11 }, (_, n) => (n % 2 ? 1 : -1) / (n + 4));

/**
 * The gamma law, and the chi-square and beta, which are made of it.
 *
 * Method:  Marsaglia and Tsang, "A simple method for generating gamma variables" (2000): the cube
 *          of a shifted normal, accepted at least 95 times in 100. A shape below 1 draws shape + 1,
 *          the core, and shrinks it by u^(1 / shape), which stays a logarithm as long as it can. A
 *          beta is x / (x + y); its two cores share a pair of normals and one test.
 * Domain:  shapes from 1e-30 to 1e30. A value below the width's range is 0.
 * Error:   the test is in f32 at both widths, with its large terms cancelled in closed form.
 *          Chi-square tests of 2^18 draws pass at shapes from 0.01 to 1e6.
 */
export const gamma: Module = () =>
  `
// The logarithm of the chance of accepting centre (1 + t)^3.
fn lw_gamma_log_chance(centre: f32, t: f32) -> f32 {
  let square = t * t;
  var rest = square * square * ${horner("t", LOG_REST)};
  if (abs(t) > 0.25) {
    rest = lw_quick_logf(bitcast<u32>(max(1.0 + t, 0x1p-100f))) - t + square * (0.5 - t / 3.0);
  }
  return 3.0 * centre * rest;
}
` + inBothWidths((width) =>
    wgsl`
struct lw_core_law_W { centre: Real, spread: Real, shape: Real, shrinks: bool }

fn lw_core_setup_W(shape: Real) -> lw_core_law_W {
  let shrinks = real(shape < 1.0);
  let centre = real(shape + real_select(real(${-1 / 3}), real(${2 / 3}), shrinks));
  // Any spread would do, with the matching test. An f32's moves the test no more than its own rounding.
#if ${width === "f32"}
  let spread = inverseSqrt(9.0 * centre);
#else
  // Adapters agree on a double's digits only if they agree on all of this.
  let spread = widen(fdiv_rn(1.0, sqrtf(9.0 * rough(centre))));
#endif
  return lw_core_law_W(centre, spread, shape, shrinks);
}

struct lw_core_offer_W { value: Real, log_chance: f32 }

fn lw_core_offer_of_W(z: Real, law: lw_core_law_W) -> lw_core_offer_W {
  let t = real(law.spread * z);
  let root = real(t + 1.0);
  var value = real(law.centre * root * root * root);
#if ${width === "f32"}
  // Rounding 1 + t would leave a large shape only every third float.
  value = select(value, fma(law.centre, t * (3.0 + t * (3.0 + t)), law.centre), t > -0.25);
#endif
  return lw_core_offer_W(value, lw_gamma_log_chance(rough(law.centre), rough(t)));
}

fn lw_core_of_W(words: vec4u, law: lw_core_law_W) -> lw_tried_W {
  let offer = lw_core_offer_of_W(lw_two_normals_W(words).x, law);
  return lw_tried_W(offer.value, lw_accepts(words, offer.log_chance));
}

fn lw_log_shrink_W(word: Word, law: lw_core_law_W) -> Real {
  return real_select(real(0.0), real(-lw_exponential_W(word) / law.shape), law.shrinks);
}

struct lw_gamma_law_W { core: lw_core_law_W, scale: Real }

fn lw_gamma_setup_W(shape: Real, scale: Real) -> lw_gamma_law_W {
  return lw_gamma_law_W(lw_core_setup_W(shape), scale);
}

alias lw_chi_square_law_W = lw_gamma_law_W;

fn lw_chi_square_setup_W(df: Real) -> lw_gamma_law_W {
  return lw_gamma_setup_W(real(0.5 * df), real(2.0));
}

struct lw_beta_law_W { a: lw_core_law_W, b: lw_core_law_W }

fn lw_beta_setup_W(a: Real, b: Real) -> lw_beta_law_W {
  return lw_beta_law_W(lw_core_setup_W(a), lw_core_setup_W(b));
}

// x / (x + y), from the lesser share, so that values next to 1 round once.
fn lw_share_of_W(x: Real, y: Real) -> Real {
  let lesser = real(real_min(x, y) / (x + y));
  return real_select(lesser, real(1.0 - lesser), real(y < x));
}
`
  );

/** Their attempts, which take more words where a core shrinks. */
export const gammaAttempts = (): string =>
  inBothWidths(() => `
fn lw_gamma_attempt_W(state: ptr<function, lw_State>, law: lw_gamma_law_W) -> lw_tried_W {
  let core = lw_core_of_W(lw_words4(state), law.core);
  var value = core.value;
  if (law.core.shrinks) {
    value = real(value * real_exp(lw_log_shrink_W(lw_first_word_W(lw_words4(state)), law.core)));
  }
  return lw_tried_W(real(value * law.scale), core.is_accepted);
}

fn lw_chi_square_attempt_W(state: ptr<function, lw_State>, law: lw_gamma_law_W) -> lw_tried_W {
  return lw_gamma_attempt_W(state, law);
}

fn lw_beta_attempt_W(state: ptr<function, lw_State>, law: lw_beta_law_W) -> lw_tried_W {
  let words = lw_words4(state);
  let z = lw_two_normals_W(words);
  var x = lw_core_offer_of_W(z.x, law.a);
  var y = lw_core_offer_of_W(z.y, law.b);
  if (law.a.shrinks | law.b.shrinks) {
    // Both may underflow, so only the one that shrinks more does, by the difference.
    // A loop, as two inlined logarithms would double the time to compile.
    var more = lw_words4(state);
    var core = law.b;
    var gap = Real();
    for (var turn = 0u; turn < 2u; turn++) {
      gap = real(lw_log_shrink_W(lw_first_word_W(more), core) - gap);
      more = more.zwxy;
      core = law.a;
    }
    let is_first = real(gap < 0.0);
    let shrunk = real(real_select(y.value, x.value, is_first) * real_exp(real(-real_abs(gap))));
    x.value = real_select(x.value, shrunk, is_first);
    y.value = real_select(shrunk, y.value, is_first);
  }
  return lw_tried_W(lw_share_of_W(x.value, y.value), lw_accepts(words, x.log_chance + y.log_chance));
}
`);
