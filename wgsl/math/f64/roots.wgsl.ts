import { f32 } from "../../constants.ts";
import type { SharedModule } from "./backend.ts";

const IS_EXTREME = "large.bits.y - ((1023u - 60u) << 20u) >= (120u << 20u)";

/**
 * dcbrt(x), and dhypot(x, y) = sqrt(x^2 + y^2).
 *
 * Method:  dcbrt corrects an f32 estimate by a short series in its residual. dhypot is the wide root
 *          of a wide sum.
 * Domain:  every double, with C99's special cases. Huge and tiny arguments set a power of two aside.
 * Error:   0.51 ulp (dcbrt) and 0.75 (dhypot), over 2^20 inputs on an H200.
 */
export const roots: SharedModule = ({ usually }) => `
fn lw_moderate_dcbrt(size: double) -> double {
  let a = lw_real_of(size);
  let estimate = exp2(log2(lw_rough_float(size)) * ${f32(1 / 3)});
  let root = lw_real_of(lw_opaque(lw_quick_double(estimate)));
  // The estimate's square is exact, and its cube is a (1 - lack).
  let square = real(root * root);
  let lack = real((a - square * root) * lw_real_inverse(a));
  let series = real((lack * ${14 / 81} + ${2 / 9}) * lack + ${1 / 3});
  return lw_real_round(real(root * lack * series + root));
}

fn lw_any_dcbrt(x: double) -> double {
  let split = lw_double_split(x);
  let third = split.count / 3;
  let root = lw_moderate_dcbrt(lw_double_shift(split.value, split.count - 3 * third));
  return lw_double_select(lw_double_shift(root, third), x, lw_double_is_special(x));
}

fn lw_dcbrt_of_size(x: double) -> double {
  ${usually("lw_moderate_dcbrt(x)", "!lw_double_is_moderate(x)", "lw_any_dcbrt(x)")}
}

fn dcbrt(x: double) -> double { return dcopysign(lw_dcbrt_of_size(dabs(x)), x); }

fn lw_moderate_dhypot(large: double, small: double) -> double {
  let a = lw_wide_of(lw_real_of(lw_opaque(large)));
  let b = lw_wide_of(lw_real_of(lw_opaque(small)));
  return lw_real_round(lw_wide_head(lw_wide_sqrt(lw_wide_add(wide(a * a), wide(b * b)))));
}

fn lw_any_dhypot(large: double, small: double) -> double {
  if (lw_double_is_zero(small) | !disfinite(large)) { return lw_double_select(large, small, disinf(small)); }
  let top = lw_double_split(large);
  let bottom = lw_double_split(small);
  let shrunk = lw_double_shift(bottom.value, max(bottom.count - top.count, -70));
  return lw_double_scale(lw_moderate_dhypot(top.value, shrunk), top.count);
}

fn dhypot(x: double, y: double) -> double {
  let swaps = lw_less64(dabs(x).bits, dabs(y).bits);
  let large = dabs(lw_double_select(x, y, swaps));
  let small = dabs(lw_double_select(y, x, swaps));
  ${usually("lw_moderate_dhypot(large, small)", IS_EXTREME, "lw_any_dhypot(large, small)")}
}
`;
