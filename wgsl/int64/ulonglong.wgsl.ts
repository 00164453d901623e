import { type Module, wgsl } from "../template.ts";

/** Operations on the words `x` and `y` that are the same with and without a sign. */
const BINARY = {
  add: "lw_add64(x, y)",
  sub: "lw_sub64(x, y)",
  mul: "lw_mul64(x, y)",
  and: "x & y",
  or: "x | y",
  xor: "x ^ y",
};

function family(prefix: "ull" | "ll", type: string): string {
  const words = `lw_${prefix}_words`;
  const pair = `a: ${type}, b: ${type}`;
  const binary = ([name, result]: [string, string]) => `
fn ${prefix}_${name}(${pair}) -> ${type} {
  let x = ${words}(a);
  let y = ${words}(b);
  return lw_${prefix}(${result});
}`;
  return `
fn ${words}(x: ${type}) -> vec2u { return vec2u(x.lo, x.hi); }
fn lw_${prefix}(words: vec2u) -> ${type} { return ${type}(words.x, words.y); }
${Object.entries(BINARY).map(binary).join("\n")}
${binary(["min", `select(x, y, ${prefix}_lt(b, a))`])}
${binary(["max", `select(x, y, ${prefix}_lt(a, b))`])}

fn ${prefix}_not(a: ${type}) -> ${type} { return lw_${prefix}(~${words}(a)); }

fn ${prefix}_shl(a: ${type}, count: u32) -> ${type} {
  return lw_${prefix}(lw_shl64(${words}(a), count & 63u));
}

fn ${prefix}_eq(${pair}) -> bool { return all(${words}(a) == ${words}(b)); }
fn ${prefix}_ne(${pair}) -> bool { return !${prefix}_eq(a, b); }
fn ${prefix}_gt(${pair}) -> bool { return ${prefix}_lt(b, a); }
fn ${prefix}_le(${pair}) -> bool { return !${prefix}_lt(b, a); }
fn ${prefix}_ge(${pair}) -> bool { return !${prefix}_lt(a, b); }`;
}

/**
 * The public 64-bit integer helpers. All are exact, and follow WGSL's 32-bit integers: sums and
 * products wrap, shift counts are taken modulo the width, quotients round toward zero, and division
 * by zero gives the dividend, with no remainder.
 */
export const ulonglong: Module = (target) =>
  wgsl`
${family("ull", "ulonglong")}
${family("ll", "longlong")}

fn ull(x: u32) -> ulonglong { return ulonglong(x, 0u); }
fn ll(x: i32) -> longlong { return lw_ll(lw_widen(x)); }
fn ll_as_ull(x: longlong) -> ulonglong { return ulonglong(x.lo, x.hi); }
fn ull_as_ll(x: ulonglong) -> longlong { return longlong(x.lo, x.hi); }

fn ull_lt(a: ulonglong, b: ulonglong) -> bool { return lw_less64(lw_ull_words(a), lw_ull_words(b)); }

fn ll_lt(a: longlong, b: longlong) -> bool {
  return lw_less64(vec2u(a.lo, a.hi ^ lw_sign_bit), vec2u(b.lo, b.hi ^ lw_sign_bit));
}

fn ull_shr(a: ulonglong, count: u32) -> ulonglong {
  return lw_ull(lw_shr64(lw_ull_words(a), count & 63u));
}

fn ll_shr(a: longlong, count: u32) -> longlong {
  let fill = vec2u(u32(i32(a.hi) >> 31u));
  return lw_ll(lw_shr64(lw_ll_words(a) ^ fill, count & 63u) ^ fill);
}

fn lw_ll_magnitude(a: longlong) -> vec2u { return lw_negate64_if(lw_ll_words(a), a.hi >= lw_sign_bit); }
fn ll_abs(a: longlong) -> longlong { return lw_ll(lw_ll_magnitude(a)); }
fn ll_neg(a: longlong) -> longlong { return ll_sub(ll(0), a); }

// The quotient in xy and the remainder in zw.
fn lw_divide64(a: vec2u, b: vec2u) -> vec4u {
  if (all(b == vec2u(0u))) { return vec4u(a, 0u, 0u); }
#if ${target.int64}
  let quotient = lw_split(lw_join(a) / lw_join(b));
  return vec4u(quotient, lw_sub64(a, lw_mul64(quotient, b)));
#else
  var quotient = vec2u(0u);
  var remainder = a;
  for (var bit = i32(lw_leading_zeros64(b)) - i32(lw_leading_zeros64(a)); bit >= 0; bit--) {
    let part = lw_shl64(b, u32(bit));
    let fits = !lw_less64(remainder, part);
    remainder = select(remainder, lw_sub64(remainder, part), fits);
    quotient = lw_shl64(quotient, 1u) | vec2u(u32(fits), 0u);
  }
  return vec4u(quotient, remainder);
#endif
}

fn ull_div(a: ulonglong, b: ulonglong) -> ulonglong {
  return lw_ull(lw_divide64(lw_ull_words(a), lw_ull_words(b)).xy);
}

fn ull_rem(a: ulonglong, b: ulonglong) -> ulonglong {
  return lw_ull(lw_divide64(lw_ull_words(a), lw_ull_words(b)).zw);
}

fn ll_div(a: longlong, b: longlong) -> longlong {
  let quotient = lw_divide64(lw_ll_magnitude(a), lw_ll_magnitude(b)).xy;
  return lw_ll(lw_negate64_if(quotient, (a.hi ^ b.hi) >= lw_sign_bit));
}

fn ll_rem(a: longlong, b: longlong) -> longlong {
  let remainder = lw_divide64(lw_ll_magnitude(a), lw_ll_magnitude(b)).zw;
  return lw_ll(lw_negate64_if(remainder, a.hi >= lw_sign_bit));
}

fn umulhi(a: u32, b: u32) -> u32 { return lw_mul_wide(a, b).y; }

fn mulhi(a: i32, b: i32) -> i32 {
  return i32(umulhi(u32(a), u32(b))) - select(0, b, a < 0) - select(0, a, b < 0);
}

fn umul64hi(a: ulonglong, b: ulonglong) -> ulonglong {
  return lw_ull(lw_mul128(lw_ull_words(a), lw_ull_words(b)).zw);
}

fn mul64hi(a: longlong, b: longlong) -> longlong {
  let high = ull_as_ll(umul64hi(ll_as_ull(a), ll_as_ull(b)));
  return ll_sub(high, ll_add(ll_and(ll_shr(a, 63u), b), ll_and(ll_shr(b, 63u), a)));
}

fn clzll(x: longlong) -> i32 { return i32(lw_leading_zeros64(lw_ll_words(x))); }
fn popcll(x: ulonglong) -> i32 { return i32(countOneBits(x.lo) + countOneBits(x.hi)); }
`;
