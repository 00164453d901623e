import { type Module, wgsl } from "../template.ts";

/**
 * fadd_rn, fsub_rn, fmul_rn, fdiv_rn, fsqrt_rn and fmaf: IEEE 754 binary32, rounded to nearest,
 * over all floats.
 *
 * Sums, products and fused products are native, between fences, and are redone only where a flushed
 * subnormal could have changed them. Native quotients and roots may be several ulps off, so they
 * are refined, and kept only if their residual proves them nearest. Integer code does the rest.
 */
export const floatArithmetic: Module = (target) =>
  wgsl`
// x times 2^149, the count of least subnormals in it, for |x| < 2^-22.
fn lw_float_to_units(x: f32) -> f32 {
  let size = lw_float_magnitude(x);
  let units = select(size + (149u << 23u), bitcast<u32>(f32(size)), size < 0x00800000u);
  return bitcast<f32>(units | lw_float_sign(x));
}

fn lw_float_from_units(units: f32) -> f32 {
  let size = select(lw_float_magnitude(units) - (149u << 23u), u32(abs(units)), abs(units) < 0x1p23f);
  return bitcast<f32>(size | lw_float_sign(units));
}

fn fadd_rn(a: f32, b: f32) -> f32 {
  let x = lw_fence(a);
  let y = lw_fence_apart(b);
#if ${target.nearestF32}
  let sum = lw_fence(x + y);
#else
  let sum = lw_integer_fma(x, 1.0, y);
#endif
#if ${!target.subnormalsF32}
  // From 2^-100 up, a lost subnormal is under a quarter of an ulp. Large terms cancel exactly.
  if (abs(sum) < 0x1p-100f) {
    if (max(lw_float_magnitude(x), lw_float_magnitude(y)) < 0x20000000u) {
      return lw_float_from_units(lw_fence(lw_float_to_units(x) + lw_float_to_units(y)));
    }
  }
#endif
  return sum;
}

fn fsub_rn(a: f32, b: f32) -> f32 { return fadd_rn(a, lw_float_negate(b)); }

fn fmul_rn(a: f32, b: f32) -> f32 {
  let x = lw_fence(a);
  let y = lw_fence_apart(b);
  let product = ${target.nearestF32 ? "lw_fence(x * y)" : "lw_integer_fmul(x, y)"};
#if ${!target.subnormalsF32}
  if (!lw_float_is_normal(product)) { return lw_integer_fmul(x, y); }
#endif
  return product;
}

fn fmaf(a: f32, b: f32, c: f32) -> f32 {
  let x = lw_fence(a);
  let y = lw_fence_apart(b);
  let z = lw_fence(c);
#if ${target.fusedF32}
  let result = lw_fence(fma(x, y, z));
#if ${!target.subnormalsF32}
  // A lost addend can still break a tie in the product, however large that is.
  if ((min(min(abs(x), abs(y)), abs(z)) < 0x1p-126f) | (abs(result) < 0x1p-126f)) {
    return lw_integer_fma(x, y, z);
  }
#endif
  return result;
#else
  return lw_integer_fma(x, y, z);
#endif
}

// From 2^-60 to 2^60, where no residual overflows or underflows.
fn lw_float_is_moderate(bits: u32) -> bool { return bits - (67u << 23u) < (120u << 23u); }

// Half the gap from x to the next float toward zero.
fn lw_half_gap(x: f32) -> f32 {
  return bitcast<f32>((bitcast<u32>(x) - 1u) & 0x7f800000u) * 0x1p-24f;
}

fn fdiv_rn(a: f32, b: f32) -> f32 {
  let x = lw_fence(a);
  let y = lw_fence_apart(b);
#if ${target.fusedF32}
  let inverse = 1.0 / y;
  let estimate = lw_fence(x * inverse);
  let quotient = lw_fence(fma(fma(-y, estimate, x), inverse, estimate));
  let is_nearest = abs(fma(-y, quotient, x)) < abs(y) * lw_half_gap(quotient);
  let is_moderate = lw_float_is_moderate(lw_float_magnitude(x)) &
    lw_float_is_moderate(lw_float_magnitude(y));
  if (is_nearest & is_moderate) { return quotient; }
#endif
  return lw_integer_fdiv(x, y);
}

fn fsqrt_rn(a: f32) -> f32 {
#if ${target.fusedF32}
  let x = lw_keepf(a);
  let inverse = lw_inverse_rootf(x);
  let estimate = lw_timesf(x, inverse);
  let residual = lw_fused(-estimate, estimate, x);
  // The root lies between these two, so it rounds as they do if they agree.
  var root = lw_fused(residual, lw_timesf(inverse, 0x1.fffep-2f), estimate);
  let other = lw_fused(residual, lw_timesf(inverse, 0x1.0001p-1f), estimate);
  if (!(lw_float_is_moderate(bitcast<u32>(x)) & (root == other))) { root = lw_integer_fsqrt(lw_fence(x)); }
  return root;
#else
  return lw_integer_fsqrt(lw_fence(a));
#endif
}

fn sqrtf(x: f32) -> f32 { return fsqrt_rn(x); }
fn fmaf_rn(a: f32, b: f32, c: f32) -> f32 { return fmaf(a, b, c); }
`;
