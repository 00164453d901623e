import { highWord } from "./constants.ts";
import { type Module, wgsl } from "./template.ts";

/** The size from which a Monte Carlo output is refused, since a block's squares could overflow. */
export const OUTPUT_LIMIT_POWER = 500;

/** Deviations whose squares could underflow are raised by this power of two before they are multiplied. */
export const RAISE = 600;

/**
 * What the code around a Monte Carlo model calls. It shares a shader with the user's text, which may
 * declare a `dadd` of its own, so it reaches the public routines only through these.
 *
 * An output travels as its bits, in a `vec2u`. An f32's are in the first word.
 */
export const paths: Module = (target) =>
  wgsl`
fn lw_output_f32(x: f32) -> vec2u { return vec2u(bitcast<u32>(x), 0u); }

// Fenced, so that the model's last operation is not merged into the sums.
fn lw_output_f64(x: double) -> vec2u { return vec2u(x.bits.x | lw_zeros.x, x.bits.y); }

fn lw_output_as_float(output: vec2u) -> f32 { return lw_keepf(bitcast<f32>(output.x)); }

fn lw_output_as_double(output: vec2u, is_f32: bool) -> double {
  return lw_double_select(double(output), float2double(bitcast<f32>(output.x)), is_f32);
}

fn lw_is_fit_output(output: vec2u, is_f32: bool) -> bool {
  let is_small = (output.y & ~lw_sign_bit) < ${highWord(2 ** OUTPUT_LIMIT_POWER)};
  return select(is_small, isfinitef(bitcast<f32>(output.x)), is_f32);
}

// An output that is not fit differs from any that is by at least 2^104.
fn lw_may_hold_unfit(squares: double) -> bool { return squares.bits.y >= ${highWord(2 ** 200)}; }

// Whether a deviation of this lw_double_size needs raising.
fn lw_is_tiny_size(size: u32) -> bool { return size - 1u < 2u * ${highWord(2 ** -380)} - 1u; }

fn lw_raised(x: double) -> double {
  let split = lw_double_split(x);
  return lw_double_select(dcopysign(lw_double_shift(split.value, split.count + ${RAISE}), x), x, lw_double_is_zero(x));
}

fn lw_plus_tiny_square(sum: double, x: double) -> double {
  var result = sum;
  if (lw_is_tiny_size(lw_double_size(x))) {
    let raised = lw_raised(x);
    result = lw_plus_product(sum, raised, raised);
  }
  return result;
}

// A block whose deviations were all tiny records their raised squares instead, with the sign set.
fn lw_recorded_squares(squares: double, raised: double) -> double {
  return lw_double_select(squares, dneg(raised), (squares.bits.y < ${
    highWord(2 ** -780)
  }) & !lw_double_is_zero(raised));
}

#if ${target.subnormalsF64 && !target.reproducible}
// With only the fences that this one use needs. An f32's fields, read as a double's, are its value
// times 2^-896, even for a subnormal.
fn lw_deviation(output: vec2u, pivot: double, is_f32: bool) -> double {
  let fields = vec2u(output.x << 29u, u32(i32(output.x) >> 3u) & 0x8fffffffu);
  let unit = select(lw_fence64(1.0lf), 0x1p896lf, is_f32);
  let deviation = fma(lw_native(double(select(output, fields, is_f32))), unit, -lw_native(pivot));
  return lw_double(${target.fusedF64 ? "deviation" : "lw_fence64(deviation)"});
}
fn lw_plus(sum: double, x: double) -> double { return lw_double(lw_native(sum) + lw_native(x)); }
fn lw_plus_product(sum: double, x: double, y: double) -> double {
  return lw_double(fma(lw_native(x), lw_native(y), lw_native(sum)));
}
#else
fn lw_deviation(output: vec2u, pivot: double, is_f32: bool) -> double {
  return dsub(lw_output_as_double(output, is_f32), pivot);
}
fn lw_plus(sum: double, x: double) -> double { return dadd(sum, x); }
fn lw_plus_product(sum: double, x: double, y: double) -> double { return dadd(sum, dmul(x, y)); }
#endif
`;
