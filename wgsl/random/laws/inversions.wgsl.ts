import { double } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { inBothWidths, inWidth } from "./widths.ts";

/**
 * The laws whose quantile has a closed form. Each rises with its word, so Sobol points serve too.
 *
 * Method:  inversion, from the nearer end of (0, 1). Student's t is Bailey's, "Polar generation of
 *          random variates with the t-distribution" (1994), with the angle drawn directly.
 * Domain:  table.ts. A value past the width's range is infinite, and a count saturates.
 * Error:   quantiles are within 3e-6 (f32) and 1e-14 (f64) of max(scale, |value|), at moderate shapes
 *          on 4096 points that reach both ends.
 */
export const inversions: Module = () =>
  inBothWidths(() => `
fn lw_exponential_at_W(word: Word, scale: Real) -> Real {
  return real(scale * lw_exponential_W(word));
}

fn lw_weibull_at_W(word: Word, shape: Real, scale: Real) -> Real {
  return real(scale * real_exp(real(real_log(lw_exponential_W(word)) / shape)));
}

fn lw_pareto_at_W(word: Word, shape: Real, scale: Real) -> Real {
  return real(scale * real_exp(real(lw_exponential_W(word) / shape)));
}

fn lw_laplace_at_W(word: Word, loc: Real, scale: Real) -> Real {
  return real(loc - scale * lw_signed_W(real_log(real(2.0 * lw_tail_W(word))), word));
}

fn lw_cauchy_at_W(word: Word, loc: Real, scale: Real) -> Real {
  let turned = real_sincospi(lw_tail_W(word));
  return real(loc + scale * lw_signed_W(real(turned.y / turned.x), word));
}

fn lw_logistic_at_W(word: Word, loc: Real, scale: Real) -> Real {
  let tail = lw_tail_W(word);
  return real(loc + scale * lw_signed_W(real_log1p(real((1.0 - 2.0 * tail) / tail)), word));
}

fn lw_gumbel_at_W(word: Word, loc: Real, scale: Real) -> Real {
  return real(loc - scale * real_log(lw_exponential_W(~word)));
}

struct lw_student_t_law_W { df: Real, inverse: Real }

fn lw_student_t_setup_W(df: Real) -> lw_student_t_law_W {
  return lw_student_t_law_W(df, real(1.0 / df));
}

// The radius is sqrt(df (u^(-2 / df) - 1)), in factors that do not overflow before it does.
fn lw_student_t_of_W(words: vec4u, law: lw_student_t_law_W) -> lw_tried_W {
  let growth = real_expm1(real(lw_exponential_W(lw_first_word_W(words)) * law.inverse));
  let product = real(real_sqrt(real(law.df * growth)) * real_sqrt(real(growth + 2.0)));
  // WGSL promises nothing of an infinity's root.
  let radius = real_select(product, growth, real_isinf(growth));
  let turn = lw_second_word_W(words);
  return lw_tried_W(lw_signed_W(real(radius * real_sinpi(lw_tail_W(turn))), turn), true);
}

// u in (0, 1], scaled, and moved inside any end that is open.
fn lw_between_W(u: Real, low: Real, high: Real, is_open: vec2<bool>) -> Real {
  let least = real_select(low, real_nextafter(low, high), is_open.x);
  let most = real_select(high, real_nextafter(high, low), is_open.y);
  return real_min(real_max(real(u * (high - low) + low), least), most);
}
`) + inWidth(
    "f64",
    `
fn lw_bernoulli_at_W(word: Word, p: Real) -> u32 {
  let winners = lw_ull_words(double2ull_rz(dmul(p, ${double(2 ** 64)})));
  return u32(lw_less64(~word, winners) | deq(p, real(1.0)));
}

fn lw_geometric_at_W(word: Word, p: Real) -> u32 {
  let failures = double2uint_rz(real(lw_exponential_W(word) / -real_log1p(real(-p))));
  return min(failures, 0xfffffffeu) + 1u;
}
`,
  );
