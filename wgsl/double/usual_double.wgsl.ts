import type { Module } from "../template.ts";

/**
 * Sums, products and quotients of doubles in 32-bit code, correctly rounded to nearest over all
 * doubles. Conversions to f32 must round to nearest.
 *
 * Each takes the usual operands with no branch, and passes the rest to the general routine. Shifts,
 * comparisons and selections are what bounds integer code on a GPU, so work goes to the multiplier
 * where it can: a left shift by a variable count is a product with a power of two.
 */
export const usualDouble: Module = () => `
// The high word of a normal number's significand. The sum merges into the caller's next one.
fn lw_leading_bits(x: double) -> u32 { return (x.bits.y | 0xfff00000u) + 0x200000u; }

// Whether the exponent is from -reach to reach.
fn lw_exponent_is_within(x: double, reach: u32) -> bool {
  return 2u * x.bits.y - ((1023u - reach) << 21u) < ((2u * reach + 1u) << 21u);
}

// Usual: the exponents are under 32 apart, at most 20 bits cancel, and rounding does not carry out
// of a word. Three words hold that sum exactly.
fn lw_usual_dadd(a: double, b: double) -> double {
  let is_swapped = 2u * a.bits.y < 2u * b.bits.y;
  let large = lw_double_select(a, b, is_swapped);
  let small = lw_double_select(b, a, is_swapped);
  let gap = ((2u * large.bits.y) | 0x1fffffu) - 2u * small.bits.y;
  let count = gap >> 21u;

  // The smaller significand, negated if the signs differ, and then aligned.
  let borrow = u32(i32(a.bits.y ^ b.bits.y) >> 31u);
  let direction = borrow | 1u;
  let low = small.bits.x * direction;
  let high = lw_leading_bits(small) * direction + min(small.bits.x, 1u) * borrow;
  let spill = 2u * (0x80000000u >> count);
  let aligned = vec2u(high * spill + (low >> count), u32(i32(high) >> count));
  let guard = low * spill;
  let sum = lw_add64(vec2u(large.bits.x, lw_leading_bits(large)), aligned);

  let leading = firstLeadingBit(sum.y);
  let lift = 0x80000000u >> leading;
  let top = sum.y * lift + (sum.x >> (leading + 1u));
  let middle = (sum.x * lift + (guard >> (leading + 1u))) | min(guard * lift, 1u);
  let rounded = middle + 0x3ffu + ((middle >> 11u) & 1u);
  var result = double(vec2u(
    (top << 21u) + (rounded >> 11u),
    (large.bits.y & 0xfff00000u) + ((leading - 21u) << 20u) + (top >> 11u),
  ));

  let is_usual = (count < 32u) & (i32(sum.y) > 0) & (middle < 0xfffffc00u);
  if (!(is_usual & lw_exponent_is_within(large, 960u))) {
    result = large;
    // An addend under a quarter of an ulp, such as zero, changes nothing.
    if (!((count > 54u) & disfinite(large))) { result = lw_integer_dadd(a, b); }
  }
  return result;
}

// A normal number's significand as high 2^26 + low, with |low| <= 2^25, and floats for the parts.
struct lw_halves { high: u32, low: u32, rough_high: f32, rough_low: f32 }

fn lw_halves_of(x: double) -> lw_halves {
  let low = i32(x.bits.x << 6u) >> 6u;
  let high = (lw_leading_bits(x) << 6u) + (x.bits.x >> 26u) + (u32(low) >> 31u);
  return lw_halves(high, u32(low), f32(i32(high)) * 0x1p-26f, f32(low));
}

// a b in last places of shift, which is 1.5 times a power of two and at least 3 |a b|.
fn lw_places_in(a: f32, b: f32, shift: f32) -> u32 {
  return bitcast<u32>(fma(a, b, shift)) - bitcast<u32>(shift);
}

// floor(n / 2^26), from the low word of n and a guess that is under 32 off.
fn lw_carry_of(word: u32, guess: u32) -> u32 { return guess + u32(i32(word - (guess << 26u)) >> 26u); }

// Usual: the exponents are within 500 of 0, and the significands' product is not next to 2.
// Floats give the top of each partial product, and wrapping integers its low word.
fn lw_usual_dmul(a: double, b: double) -> double {
  let x = lw_halves_of(a);
  let y = lw_halves_of(b);
  let rough = bitcast<u32>(x.rough_high * y.rough_high);
  let is_doubled = rough >> 30u;

  let low = x.low * y.low;
  let half_ulp = (is_doubled + 1u) << 25u;
  let middle = x.high * y.low + x.low * y.high + half_ulp +
    lw_carry_of(low, 4u * lw_places_in(x.rough_low, y.rough_low, 0x1.8p51f));
  // The guess is at most 30 off: 8 from the conversions, 20 from the products, and 2 from the rest.
  let sixteens = lw_places_in(x.rough_high, y.rough_low, 0x1.8p27f) +
    lw_places_in(x.rough_low, y.rough_high, 0x1.8p27f);
  let high = x.high * y.high + lw_carry_of(middle, 16u * sixteens);

  // What the float lacks, in the double's last places. That is at most 2.3 of its own.
  let lack = i32(high - ((rough << 29u) << is_doubled)) >> is_doubled;
  let is_tie = (((low | middle) & 0x3ffffffu) | (high & is_doubled)) == 0u;
  let exponents = (a.bits.y & 0xfff00000u) + (b.bits.y & 0xfff00000u) - ((1023u + 127u) << 20u);
  let rounded = (rough << 29u) + u32(lack);
  var result = double(vec2u(
    select(rounded, rounded & ~1u, is_tie),
    exponents + ((rough + u32(lack >> 29u)) >> 3u),
  ));

  let is_near_two = rough - (0x40000000u - 8u) < 16u;
  if (is_near_two | !(lw_exponent_is_within(a, 500u) & lw_exponent_is_within(b, 500u))) {
    result = lw_integer_dmul(a, b);
  }
  return result;
}

// For a divisor that is known to be a power of two. Usual: both exponents are within 500 of 0.
fn lw_ddiv_by_power(a: double, power: double) -> double {
  if (lw_exponent_is_within(a, 500u) & lw_exponent_is_within(power, 500u)) {
    return double(vec2u(a.bits.x, a.bits.y - power.bits.y + (1023u << 20u)));
  }
  return ddiv(a, power);
}
`;
