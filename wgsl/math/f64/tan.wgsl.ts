import { oddNearZero, type SharedModule } from "./backend.ts";
import { TAN_NEAR } from "./elementary_coefficients.ts";
import { IS_TINY_OR_HUGE } from "./trig.wgsl.ts";

/**
 * dtan(x) and dsincos(x), in radians. dsinpi(x) and dcospi(x), in half turns.
 *
 * Method:  the reductions and kernels of dsin. The tangent is the quotient of a wide sine and cosine,
 *          or in native code an odd polynomial below 1/2.
 * Domain:  every double.
 * Error:   0.80 ulp (dtan), 0.71 (dsincos), 0.76 (dsinpi) and 0.71 (dcospi), over 2^20 inputs on an
 *          H200.
 */
export const tan: SharedModule = ({ polynomial, shortcut, usually }) => `
${shortcut(polynomial("lw_tan_series", TAN_NEAR, 0.25))}

fn lw_tangent_of_angle(angle: lw_angle) -> double {
  let sign = lw_real_sign(lw_wide_head(angle.rest));
  let both = lw_wide_sine_and_cosine(lw_wide_flip(angle.rest, sign));
  let is_odd = (angle.quadrant & 1u) == 1u;
  let top = lw_wide_select(both.sine, both.cosine, is_odd);
  let bottom = lw_wide_tidy(lw_wide_select(both.cosine, both.sine, is_odd));
  return lw_double_flip(lw_wide_round(lw_wide_div(lw_wide_tidy(top), bottom)), sign ^ (angle.quadrant << 31u));
}

fn lw_any_dtan(x: double) -> double {
  if (lw_double_field(x) < 1023u - 27u) { return x; }
  let size = lw_tangent_of_angle(lw_reduce_radians(dabs(x)));
  return lw_double_select(lw_double_nan, lw_double_flip(size, lw_double_sign(x)), disfinite(x));
}

fn dtan(x: double) -> double {
  ${shortcut(oddNearZero("lw_tan_series", 0.5))}
  ${usually("lw_tangent_of_angle(lw_reduce_near(x))", IS_TINY_OR_HUGE, "lw_any_dtan(x)")}
}

fn lw_point_of_angle(angle: lw_angle) -> double2 {
  let both = lw_sine_and_cosine(angle.rest);
  let is_odd = (angle.quadrant & 1u) == 1u;
  let sine = lw_double_flip(lw_double_select(both.x, both.y, is_odd), (angle.quadrant & 2u) << 30u);
  return double2(sine, lw_double_flip(lw_double_select(both.y, both.x, is_odd), ((angle.quadrant + 1u) & 2u) << 30u));
}

fn lw_any_dsincos(x: double) -> double2 {
  if (lw_double_field(x) < 1023u - 27u) { return double2(x, lw_double_one); }
  if (!disfinite(x)) { return double2(lw_double_nan, lw_double_nan); }
  let point = lw_point_of_angle(lw_reduce_radians(dabs(x)));
  return double2(lw_double_flip(point.x, lw_double_sign(x)), point.y);
}

fn dsincos(x: double) -> double2 {
  ${usually("lw_point_of_angle(lw_reduce_near(x))", IS_TINY_OR_HUGE, "lw_any_dsincos(x)")}
}

fn dsinpi(x: double) -> double { return dsincospi(x).x; }
fn dcospi(x: double) -> double { return dsincospi(x).y; }
`;
