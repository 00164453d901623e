import { type Module, wgsl } from "../template.ts";

const RELATIONS = { lt: "<", le: "<=", eq: "==" };

const floatRelation = ([name, operator]: [string, string]): string => `
fn lw_float_${name}(a: f32, b: f32) -> bool {
  let is_ordered = max(lw_float_magnitude(a), lw_float_magnitude(b)) <= 0x7f800000u;
  return is_ordered & (lw_float_rank(a) ${operator} lw_float_rank(b));
}`;

// The answer is fenced too: a compiler that assumes no NaN would turn !(a < b) into a >= b.
const nativeRelation = ([name, operator]: [string, string]): string => `
fn d${name}(a: double, b: double) -> bool {
  let holds = lw_fence64(lw_native(a)) ${operator} lw_fence64_apart(lw_native(b));
  return (u32(holds) | lw_zeros.x) != 0u;
}`;

/**
 * Comparisons, minimum and maximum, as in C99: the zeros are equal, and only "not equal" holds of a
 * NaN. As in CUDA, min and max skip a NaN and put -0 below +0. All are exact.
 */
export const compare: Module = (target) =>
  wgsl`
// An integer in the order of the floats, in which the zeros are equal.
fn lw_float_rank(x: f32) -> i32 {
  let magnitude = i32(lw_float_magnitude(x));
  return select(magnitude, -magnitude, signbitf(x));
}

${Object.entries(RELATIONS).map(floatRelation).join("\n")}
fn lw_float_gt(a: f32, b: f32) -> bool { return lw_float_lt(b, a); }
fn lw_float_ge(a: f32, b: f32) -> bool { return lw_float_le(b, a); }
fn lw_float_ne(a: f32, b: f32) -> bool { return !lw_float_eq(a, b); }

// IEEE 754's total order: bits order as integers, backwards if both are negative.
fn lw_float_precedes(a: f32, b: f32) -> bool {
  let x = bitcast<i32>(a);
  let y = bitcast<i32>(b);
  return (x < y) != ((x & y) < 0);
}

fn lw_double_precedes(a: double, b: double) -> bool {
  return lw_less64(dneg(a).bits, dneg(b).bits) != ((a.bits.y & b.bits.y) >= lw_sign_bit);
}

fn fminf(a: f32, b: f32) -> f32 {
  let takes_b = isnanf(a) | (lw_float_precedes(b, a) & !isnanf(b));
  return bitcast<f32>(select(bitcast<u32>(a), bitcast<u32>(b), takes_b));
}

fn fmaxf(a: f32, b: f32) -> f32 {
  let takes_b = isnanf(a) | (lw_float_precedes(a, b) & !isnanf(b));
  return bitcast<f32>(select(bitcast<u32>(a), bitcast<u32>(b), takes_b));
}

fn dmin(a: double, b: double) -> double {
  return lw_double_select(a, b, disnan(a) | (lw_double_precedes(b, a) & !disnan(b)));
}

fn dmax(a: double, b: double) -> double {
  return lw_double_select(a, b, disnan(a) | (lw_double_precedes(a, b) & !disnan(b)));
}

#if ${target.subnormalsF64}
${Object.entries(RELATIONS).map(nativeRelation).join("\n")}
#else
fn deq(a: double, b: double) -> bool {
  return (all(a.bits == b.bits) & !disnan(a)) | lw_double_is_zero(double(a.bits | b.bits));
}

fn dlt(a: double, b: double) -> bool {
  return lw_double_precedes(a, b) & !(deq(a, b) | disnan(a) | disnan(b));
}

fn dle(a: double, b: double) -> bool {
  return (lw_double_precedes(a, b) | deq(a, b)) & !(disnan(a) | disnan(b));
}
#endif

fn dgt(a: double, b: double) -> bool { return dlt(b, a); }
fn dge(a: double, b: double) -> bool { return dle(b, a); }
fn dne(a: double, b: double) -> bool { return !deq(a, b); }
`;
