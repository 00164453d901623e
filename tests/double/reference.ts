import { exactFma } from "../support/exact.ts";
import { bitsOf } from "../support/bits.ts";

const skippingNan = (choose) => (a, b) => Number.isNaN(a) ? b : Number.isNaN(b) ? a : choose(a, b);

/** JavaScript's doubles. Rounding one of these again to f32 is still correct: 53 > 2 * 24 + 2. */
export const ARITHMETIC = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  sqrt: (a) => Math.sqrt(a),
  min: skippingNan(Math.min),
  max: skippingNan(Math.max),
};

export const RELATIONS = {
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
};

/** Gives every NaN of `array` the canonical bits. */
export function withOneNan(array) {
  const bits = bitsOf(array);
  const nan = array.BYTES_PER_ELEMENT === 8 ? 0x7ff8000000000000n : 0x7fc00000;
  array.forEach((x, k) => Number.isNaN(x) && (bits[k] = nan));
  return array;
}

/** What `math[name]` must return for these arrays. */
export function expected(name, [a, b, c]) {
  if (name in RELATIONS) {
    return new Uint32Array(a.length).map((_, k) => RELATIONS[name](a[k], b[k]));
  }
  const type = a instanceof Float32Array ? "f32" : "f64";
  const exact = ARITHMETIC[name];
  return withOneNan(
    a.map((x, k) => name === "fma" ? exactFma(x, b[k], c[k], type) : exact(x, b?.[k])),
  );
}
