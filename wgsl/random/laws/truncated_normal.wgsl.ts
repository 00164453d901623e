import { type Module, wgsl } from "../../template.ts";
import { inBothWidths } from "./widths.ts";

/**
 * A normal held between two bounds.
 *
 * Method:  rejection, after Robert, "Simulation of truncated normal variables" (1995): from the
 *          normal itself for a wide interval round the mean, from a uniform for a narrow one, and
 *          from an exponential in a tail. The last two are measured from the nearer bound, so no
 *          digits are lost far out. About half of the attempts, or more, are accepted.
 * Domain:  any bounds, infinite ones too. One past 1e18 deviations counts as there.
 * Error:   the test is in f32 at both widths. Chi-square tests of 2^18 draws pass on each side of
 *          each change of method, and on [9, 12].
 */
export const truncatedNormal: Module = () =>
  `
const lw_from_normal = 0u;
const lw_from_uniform = 1u;
const lw_from_exponential = 2u;
` + inBothWidths((width) =>
    wgsl`
// An offer y between least and most gives origin + step y, with a chance of exp(-penalty(y)).
struct lw_truncated_normal_law_W {
  source: u32, penalty: vec3f,
  origin: Real, step: Real, least: Real, most: Real, low: Real, high: Real,
}

fn lw_deviations_W(start: Real, end: Real, stddev: Real) -> Real {
  return real_max(real_min(real((end - start) / stddev), real(1e18)), real(-1e18));
}

fn lw_truncated_normal_setup_W(
  mean: Real, stddev: Real, low: Real, high: Real,
) -> lw_truncated_normal_law_W {
  let below = lw_deviations_W(mean, low, stddev);
  let above = lw_deviations_W(mean, high, stddev);
  let extent = lw_deviations_W(low, high, stddev);
  var law = lw_truncated_normal_law_W(lw_from_normal, vec3f(), mean, stddev, below, above, low, high);
  let goes_down = real(above < -below);
  let near = select(rough(below), -rough(above), goes_down);
  let width = rough(extent);
  if (near >= 0.0 || width <= 2.5) {
#if ${width === "f32"}
    let rate = 0.5 * (near + sqrt(near * near + 4.0));
#else
    // Adapters agree on a double's digits only if they agree on all of this.
    let rate = 0.5 * (near + sqrtf(fmaf(near, near, 4.0)));
#endif
    law.origin = real_select(low, high, goes_down);
    law.least = real(0.0);
    if (near < 0.0 || width * rate < 1.0) {
      let inside = min(near, 0.0);
      law.source = lw_from_uniform;
      law.penalty = vec3f(0.5 * inside * inside, near * width, 0.5 * width * width);
      law.step = real(high - low);
      law.most = real(1.0);
    } else {
      law.source = lw_from_exponential;
      law.penalty = vec3f(0.5, -1.0, 0.5) / (rate * rate);
      law.step = real(stddev / widen(rate));
      law.most = real(extent * widen(rate));
    }
    law.step = real_select(law.step, real(-law.step), goes_down);
  }
  return law;
}

fn lw_truncated_normal_of_W(words: vec4u, law: lw_truncated_normal_law_W) -> lw_tried_W {
  var y = lw_unit_W(lw_first_word_W(words));
  if (law.source == lw_from_normal) { y = lw_two_normals_W(words).x; }
  if (law.source == lw_from_exponential) { y = lw_exponential_W(lw_first_word_W(words)); }
  let is_outside = real(y < law.least) | real(law.most < y);
  let penalty = law.penalty.x + rough(y) * (law.penalty.y + rough(y) * law.penalty.z);
  let value = real_min(real_max(real(law.step * y + law.origin), law.low), law.high);
  return lw_tried_W(value, !is_outside & lw_accepts(words, -penalty));
}
`
  );
