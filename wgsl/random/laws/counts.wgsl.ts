import { f32 } from "../../constants.ts";
import { horner } from "../../math/horner.ts";
import type { Module } from "../../template.ts";
import { inWidth } from "./widths.ts";

/** (atanh v - v) / v^3, in v^2. */
const ATANH_REST = [3, 5, 7, 9, 11, 13].map((n) => 1 / n);

/** log k! less Stirling's formula, where its series is too coarse. */
const stirlingGap = (k: 1 | 2): number =>
  Math.log(k) - (k * Math.log(k) - k + 0.5 * Math.log(2 * Math.PI * k));

/**
 * The Poisson, binomial and negative binomial laws.
 *
 * Method:  below a mean of 10, inversion in doubles. From there, Hörmann's transformed rejection:
 *          PTRS, "The transformed rejection method for generating Poisson random variables", and
 *          BTRS, "The generation of binomial random variates" (both 1993), without the squeezes,
 *          which save a GPU nothing. Probabilities are in Loader's saddle-point form, "Fast and
 *          accurate computation of binomial probabilities" (2000). A negative binomial is a Poisson
 *          whose rate is an f32 gamma.
 * Domain:  table.ts. Counts saturate at 2^32 - 1.
 * Error:   an offer is worked out in doubles, and tested in f32. Chi-square tests of 2^18 draws pass
 *          at means from 0.001 to 4e9.
 */
export const counts: Module = () =>
  inWidth(
    "f64",
    `
// Below a mean of 10: k! P(k) starts at first, and grows by a factor that starts at rate and falls.
struct lw_count_search { first: Real, rate: Real, fall: Real }

// u is scaled by k! too, which saves a division. Rounding may leave it above every count.
fn lw_count_by_search(words: vec4u, search: lw_count_search, most: u32) -> lw_tried_count {
  var u = lw_unit_W(words.xy);
  var term = search.first;
  var factor = search.rate;
  var count = 0u;
  while (count <= min(most, 80u) && real(term < u)) {
    count++;
    u = real((u - term) * uint2double_rn(count));
    term = real(term * factor);
    factor = real(factor - search.fall);
  }
  return lw_tried_count(count, count <= min(most, 80u));
}

// The Poisson probability of k = mean + excess, times sqrt(2 pi).
fn lw_poisson_mass(k: f32, mean: f32, excess: f32) -> f32 {
  let v = excess / (k + mean);
  let square = v * v;
  var deviance = v * (excess + 2.0 * k * square * ${horner("square", ATANH_REST)});
  if (abs(v) > 0.25) { deviance = k * lw_quick_logf(bitcast<u32>(max(k, 1.0) / mean)) - excess; }
  let root = inverseSqrt(max(k, 1.0));
  let r = root * root;
  let series = r * (1.0 / 12.0 - r * r * (1.0 / 360.0 - r * r / 1260.0));
  let small = select(${f32(stirlingGap(2))}, ${f32(stirlingGap(1))}, k < 1.5);
  let gap = select(select(series, small, k < 2.5), ${f32(-0.5 * Math.log(2 * Math.PI))}, k < 0.5);
  return root * exp(max(-deviance - gap, -200.0));
}

// Hörmann's hat. Its height is in the units of the mass that it is compared with.
struct lw_count_hat { centre: Real, a: f32, b: f32, height: f32 }

// A count, and the mass that it must have to be accepted.
struct lw_count_offer { count: Real, needed: f32 }

fn lw_count_offer_of(words: vec4u, hat: lw_count_hat) -> lw_count_offer {
  let tail = lw_tail_W(words.xy);
  let slope = real(widen(2.0 * hat.a) / tail + widen(hat.b));
  let count = real_floor(real(lw_signed_W(slope, words.xy) * (0.5 - tail) + hat.centre));
  let square = rough(tail) * rough(tail);
  return lw_count_offer(count, lw_uniform(words.w) * hat.height * square / (hat.a + hat.b * square));
}

struct lw_poisson_law_W { mean: Real, is_small: bool, search: lw_count_search, hat: lw_count_hat }

fn lw_poisson_setup_W(lambda: Real) -> lw_poisson_law_W {
  var law = lw_poisson_law_W();
  law.mean = real_min(lambda, real(1e12));
  law.is_small = real(lambda < 10.0);
  if (law.is_small) {
    law.search = lw_count_search(real_exp(real(-lambda)), lambda, real(0.0));
  } else {
    let b = 0.931 + 2.53 * sqrt(rough(law.mean));
    let height = ${f32(Math.sqrt(2 * Math.PI))} * (1.1239 + 1.1328 / (b - 3.4));
    law.hat = lw_count_hat(real(law.mean + 0.43), -0.059 + 0.02483 * b, b, height);
  }
  return law;
}

fn lw_poisson_of_W(words: vec4u, law: lw_poisson_law_W) -> lw_tried_count {
  if (law.is_small) { return lw_count_by_search(words, law.search, 0xffffffffu); }
  let offer = lw_count_offer_of(words, law.hat);
  let k = rough(offer.count);
  let mass = lw_poisson_mass(max(k, 0.0), rough(law.mean), rough(real(offer.count - law.mean)));
  return lw_tried_count(double2uint_rz(offer.count), (k >= 0.0) & (offer.needed < mass));
}

// It counts the rarer outcome. means holds both outcomes'.
struct lw_binomial_law_W {
  trials: u32, counts_failures: bool, mean: Real, means: vec2f,
  is_small: bool, search: lw_count_search, hat: lw_count_hat,
}

// Up to a constant, the product of both outcomes' Poisson probabilities.
fn lw_binomial_mass(count: u32, law: lw_binomial_law_W) -> f32 {
  let excess = rough(real(uint2double_rn(count) - law.mean));
  return lw_poisson_mass(f32(count), law.means.x, excess) *
    lw_poisson_mass(f32(law.trials - count), law.means.y, -excess);
}

fn lw_binomial_setup_W(trials: u32, p: Real) -> lw_binomial_law_W {
  var law = lw_binomial_law_W();
  law.trials = trials;
  law.counts_failures = real(p > 0.5);
  let rarer = real_min(p, real(1.0 - p));
  let n = uint2double_rn(trials);
  law.mean = real(n * rarer);
  law.is_small = real(law.mean < 10.0);
  if (law.is_small) {
    let odds = real(rarer / (1.0 - rarer));
    law.search = lw_count_search(real_exp(real(n * real_log1p(real(-rarer)))), real(n * odds), odds);
  } else {
    law.means = vec2f(rough(law.mean), rough(real(n - law.mean)));
    let spread = sqrt(law.means.x * (1.0 - rough(rarer)));
    let b = 1.15 + 2.53 * spread;
    let peak = lw_binomial_mass(double2uint_rz(real(law.mean + rarer)), law);
    let a = -0.0873 + 0.0248 * b + 0.01 * rough(rarer);
    law.hat = lw_count_hat(real(law.mean + 0.5), a, b, (2.83 + 5.1 / b) * spread * peak);
  }
  return law;
}

fn lw_binomial_of_W(words: vec4u, law: lw_binomial_law_W) -> lw_tried_count {
  var tried = lw_tried_count();
  if (law.is_small) {
    tried = lw_count_by_search(words, law.search, law.trials);
  } else {
    let offer = lw_count_offer_of(words, law.hat);
    let count = min(double2uint_rz(offer.count), law.trials);
    let is_possible = deq(uint2double_rn(count), offer.count);
    tried = lw_tried_count(count, is_possible & (offer.needed < lw_binomial_mass(count, law)));
  }
  tried.value = select(tried.value, law.trials - tried.value, law.counts_failures);
  return tried;
}

struct lw_negative_binomial_law_W { rate: lw_gamma_law_f32, odds: Real }

fn lw_negative_binomial_setup_W(successes: Real, p: Real) -> lw_negative_binomial_law_W {
  let rate = lw_gamma_setup_f32(rough(successes), 1.0);
  return lw_negative_binomial_law_W(rate, real((1.0 - p) / p));
}
`,
  );

export const negativeBinomialAttempt = (): string => `
fn lw_negative_binomial_attempt_f64(
  state: ptr<function, lw_State>, law: lw_negative_binomial_law_f64,
) -> lw_tried_count {
  let rate = dmul(float2double(lw_gamma_draw_f32(state, law.rate)), law.odds);
  return lw_tried_count(lw_poisson_draw_f64(state, lw_poisson_setup_f64(rate)), true);
}
`;
