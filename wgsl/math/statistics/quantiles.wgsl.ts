import { f32 } from "../../constants.ts";
import type { SharedModule } from "../f64/backend.ts";

const MOST_STEPS = 32;
/** No result needs a point beyond 2 to this power, or to minus it. Student's t squares its own. */
const REACH = 2600;

/** Declares `lw_<name>_quantile`, which searches for the `point` where `tail` meets its goal. */
const search = (name: string, shapes: string, centre: string, least: string, tail: string) => `
fn lw_${name}_quantile(${shapes}, below: double, above: double, is_single: bool) -> lw_search {
  var search = lw_search_from(real(${centre}), ${least}, below.bits.y < above.bits.y);
  for (var step = 0; step < ${MOST_STEPS} && !search.is_found; step++) {
    let point = search.point;
    let tail = ${tail};
    if (!tail.has_converged) { break; }
    search = lw_search_step(point, tail, lw_double_select(below, above, tail.is_upper), is_single);
  }
  return search;
}`;

/**
 * The quantiles of the gamma distribution, and the odds at those of the beta.
 *
 * In the logarithm of the point, the logarithm of either tail is concave. Each step solves a model
 * of it whose slope changes exponentially, which is exact far out in both distributions. A step is
 * worked out in f32: only the tail needs all its digits.
 */
export const quantiles: SharedModule = () => `
struct lw_search { point: lw_scaled_real, is_found: bool }

// Starts about a standard deviation from the centre, where the fractions are shorter.
fn lw_search_from(centre: lw_real, shape: f32, goes_down: bool) -> lw_search {
  let width = inverseSqrt(max(shape, 4.0));
  let offset = lw_real_of(float2double(select(width, -width, goes_down)));
  return lw_search(lw_normalized(lw_scaled_real(real(centre * offset + centre), 0)), false);
}

// log(1 + x) / x and (e^x - 1) / x. A step needs all their digits only near 0.
fn lw_rough_log_ratio(x: f32) -> f32 {
  return select(log(1.0 + x) / x, fma(fma(x, ${f32(1 / 3)}, -0.5), x, 1.0), abs(x) < 0x1p-6f);
}

fn lw_rough_exp_ratio(x: f32) -> f32 {
  return select((exp(x) - 1.0) / x, fma(fma(x, ${f32(1 / 6)}, 0.5), x, 1.0), abs(x) < 0x1p-6f);
}

// log(tail / goal).
fn lw_log_miss(tail: lw_tail, goal: double) -> f32 {
  let wanted = lw_scaled_of(goal);
  let count = tail.size.count - wanted.count;
  let kept = clamp(count, -1, 1);
  let gap = real(lw_unscaled(lw_scaled_real(tail.size.value, kept)) - wanted.value);
  let excess = lw_real_rough(gap) / lw_real_rough(wanted.value);
  return excess * lw_rough_log_ratio(excess) + f32(count - kept) * ${f32(Math.LN2)} + tail.sunk;
}

fn lw_search_step(point: lw_scaled_real, tail: lw_tail, goal: double, is_single: bool) -> lw_search {
  let miss = max(lw_log_miss(tail, goal), -0x1p24f);
  let newton = select(-miss, miss, tail.is_upper) * lw_real_rough(tail.mills);
  // How much the slope changes over Newton's step. Where the model never reaches the goal, go
  // somewhat further than that step.
  let relative_bend = lw_real_flip(real(tail.bend * tail.mills), u32(tail.is_upper) << 31u);
  let curve = max(miss * lw_real_rough(real(1 - relative_bend)), -0.75);
  let distance = clamp(newton * lw_rough_log_ratio(curve), -4000.0, 4000.0);

  let doublings = round(distance * ${f32(Math.LOG2E)});
  let rest = distance - doublings * ${f32(Math.LN2)};
  let growth = lw_real_of(float2double(rest * lw_rough_exp_ratio(rest)));
  var next = lw_normalized(lw_scaled_real(real(point.value * growth + point.value), point.count + i32(doublings)));
  let is_beyond = (abs(point.count) == ${REACH}) & (f32(point.count) * distance > 0.0);
  next.count = clamp(next.count, -${REACH}, ${REACH});
  // What is left is the step's own rounding, and about its cube.
  let is_near = (abs(distance) < select(0x1p-24f, 0x1p-12f, is_single)) & (abs(miss) < 0x1p-10f);
  return lw_search(next, is_beyond | is_near | (abs(miss) < select(0x1p-47f, 0x1p-30f, is_single)));
}
${search("gamma", "a: lw_real", "a", "lw_real_rough(a)", "lw_gamma_tail(a, point, is_single)")}
${
  search(
    "beta",
    "a: lw_real, b: lw_real",
    "a / b",
    "min(lw_real_rough(a), lw_real_rough(b))",
    "lw_beta_tail(a, b, lw_share_of_odds(point), is_single)",
  )
}
`;
