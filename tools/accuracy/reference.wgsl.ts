// The one-argument functions in native f64, for f32 arguments, to about 40 bits. They share no
// method or code with the library: these are textbook series, with no fitted coefficients.

import { f64, words } from "../../wgsl/constants.ts";
import { horner } from "../../wgsl/math/horner.ts";
import { unroll } from "../../wgsl/template.ts";
import { Real, real } from "../mpfr/real.ts";

const factorial = (n: number): number => n < 2 ? 1 : n * factorial(n - 1);
const oddFactorial = (n: number): number => n < 2 ? 1 : n * oddFactorial(n - 2);

const BERNOULLI = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730];

function series(x: string, length: number, term: (power: number) => number): string {
  return horner(x, Array.from({ length }, (_, power) => term(power)), f64);
}

/** For each exponent field, the turns in one ulp: 64 bits after the point, and the rest. */
function turnsPerUlp(field: number): string {
  const turns = real(1).scale(field - 151).div(Real.pi()).fmod(1).scale(64);
  const rest = turns.sub(turns.floor()).toNumber();
  return `Turns(${words(turns.floor().toBigInt())}, ${f64(rest)})`;
}

/** Declares what the descriptors' `sweep` may call, for a finite x other than 0 inside the domain. */
export const referenceSource = (): string => `
// Stands for NaN.
const UNDEFINED = 0x1p999lf;

fn power_of_two(k: i32) -> f64 { return bitcast<f64>(u64(k + 1023) << 52u); }
fn binade_of(x: f64) -> i32 { return i32((bitcast<u64>(x) >> 52u) & 0x7fflu) - 1023; }
fn signed_like(size: f64, x: f64) -> f64 { return select(size, -size, x < 0.0lf); }

// A conversion might flush a subnormal.
fn widen(bits: u32) -> f64 {
  let field = max((bits >> 23u) & 0xffu, 1u);
  let size = f64((bits & 0x7fffffffu) - ((field - 1u) << 23u)) * power_of_two(i32(field) - 150);
  return select(size, -size, bits >= 0x80000000u);
}

fn expm1_series(r: f64) -> f64 { return r * ${series("r", 13, (n) => 1 / factorial(n + 1))}; }

fn exact_exp(argument: f64) -> f64 {
  let x = clamp(argument, -200.0lf, 200.0lf);
  let k = floor(x * ${f64(Math.LOG2E)} + 0.5lf);
  return (1.0lf + expm1_series(x - k * ${f64(Math.LN2)})) * power_of_two(i32(k));
}

fn exact_expm1(x: f64) -> f64 {
  return select(exact_exp(x) - 1.0lf, expm1_series(x), abs(x) < 0.3lf);
}

fn log1p_series(f: f64) -> f64 {
  let s = f / (2.0lf + f);
  let z = s * s;
  return s * ${series("z", 12, (n) => 2 / (2 * n + 1))};
}

fn exact_log(x: f64) -> f64 {
  let k = binade_of(x * ${f64(Math.SQRT2)});
  return f64(k) * ${f64(Math.LN2)} + log1p_series(x * power_of_two(-k) - 1.0lf);
}

fn exact_log1p(x: f64) -> f64 {
  return select(exact_log(1.0lf + x), log1p_series(x), abs(x) < 0.25lf);
}

struct Turns { leading: vec2u, rest: f64 }
const TURNS_PER_ULP = array(
${unroll(129, (k) => `  ${turnsPerUlp(126 + k)},`)}
);

// sin(size + quarters pi / 2).
fn turned_sine(size: f64, quarters: u32) -> f64 {
  var r = size;
  var quadrant = quarters;
  if (size > 0.75lf) {
    let binade = binade_of(size);
    let significand = size * power_of_two(23 - binade);
    let unit = TURNS_PER_ULP[binade + 1];
    let turns = u64(significand) * (u64(unit.leading.x) | (u64(unit.leading.y) << 32u));
    let nearest = (turns + (1lu << 61u)) >> 62u;
    let offset = f64(bitcast<i64>(turns - (nearest << 62u))) + significand * unit.rest;
    r = offset * ${f64(Math.PI * 2 ** -63)};
    quadrant += u32(nearest);
  }
  let z = -r * r;
  let sine = r * ${series("z", 9, (n) => 1 / factorial(2 * n + 1))};
  let cosine = ${series("z", 9, (n) => 1 / factorial(2 * n))};
  let value = select(sine, cosine, (quadrant & 1u) == 1u);
  return select(value, -value, (quadrant & 2u) == 2u);
}

fn exact_sin(x: f64) -> f64 { return signed_like(turned_sine(abs(x), 0u), x); }
fn exact_cos(x: f64) -> f64 { return turned_sine(abs(x), 1u); }

fn exact_sinpi(x: f64) -> f64 {
  let turn = 2.0lf * fract(0.5lf * abs(x));
  let nearest = floor(turn + 0.5lf);
  let r = (turn - nearest) * ${f64(Math.PI)};
  let z = -r * r;
  let sine = r * ${series("z", 12, (n) => 1 / factorial(2 * n + 1))};
  return signed_like(select(sine, -sine, nearest == 1.0lf), x);
}

// A zero is positive, whatever the sign of x.
fn exact_cospi(x: f64) -> f64 { return exact_sinpi(0.5lf + 2.0lf * fract(0.5lf * abs(x))) + 0x1p-900lf; }

// Halving the angle three times leaves a tangent below 0.2.
fn exact_atan(x: f64) -> f64 {
  var t = x;
  for (var k = 0; k < 3; k++) { t /= 1.0lf + sqrt(1.0lf + t * t); }
  let z = -t * t;
  return 8.0lf * t * ${series("z", 11, (n) => 1 / (2 * n + 1))};
}

fn erf_slope(x: f64) -> f64 { return exact_exp(-x * x) * ${f64(2 / Math.sqrt(Math.PI))}; }

// Laplace's continued fraction for e^(a^2) erfc(a), from 2.5 to 2^20.
fn laplace(a: f64) -> f64 {
  var top = a;
  var bottom = 1.0lf;
  for (var n = 40; n > 0; n--) {
    let next = a * top + 0.5lf * f64(n) * bottom;
    bottom = top;
    top = next;
  }
  return ${f64(1 / Math.sqrt(Math.PI))} * bottom / top;
}

// erf(x) and erfc(x): a series near 0, and that fraction beyond.
fn erf_and_erfc(x: f64) -> vec2<f64> {
  let a = min(abs(x), 20.0lf);
  let z = 2.0lf * a * a;
  let tail = exact_exp(-a * a) * laplace(a);
  let near = a * erf_slope(a) * ${series("z", 45, (n) => 1 / oddFactorial(2 * n + 1))};
  let both = select(vec2(1.0lf - tail, tail), vec2(near, 1.0lf - near), a < 2.5lf);
  return select(both, vec2(-both.x, 1.0lf + both.x), x < 0.0lf);
}

// Newton's method on log erfc, which is concave, from a start that is too large.
fn exact_erfcinv(p: f64) -> f64 {
  let tail = min(p, 2.0lf - p);
  var y = sqrt(-exact_log(tail));
  for (var step = 0; step < 6; step++) {
    let both = erf_and_erfc(y);
    let excess = select(both.y - tail, (1.0lf - tail) - both.x, tail > 0.5lf);
    y += exact_log1p(excess / tail) * both.y / erf_slope(y);
  }
  return signed_like(y, 1.0lf - p);
}

fn exact_erfinv(x: f64) -> f64 {
  let linear = x * ${f64(Math.sqrt(Math.PI) / 2)};
  let series = linear + linear * linear * linear / 3.0lf;
  return select(signed_like(exact_erfcinv(1.0lf - abs(x)), x), series, abs(x) < 0x1p-12lf);
}

fn exact_erfcx(x: f64) -> f64 {
  let a = min(x, 0x1p20lf);
  return select(exact_exp(x * x) * erf_and_erfc(x).y, laplace(a) * a / x, x > 2.5lf);
}

fn stirling(z: f64) -> f64 {
  let w = 1.0lf / (z * z);
  return ${series("w", 6, (n) => BERNOULLI[n] / ((2 * n + 2) * (2 * n + 1)))} / z;
}

// log gamma(a) less its value at the nearer of its zeros, with both moved up by 8.
fn lgamma_of_size(a: f64) -> f64 {
  let zero = select(2.0lf, 1.0lf, a < 1.5lf);
  let step = a - zero;
  var excess = 0.0lf;
  for (var j = 1; j < 8; j++) { excess += step / (zero + f64(j)) * (1.0lf + excess); }
  let z = zero + 8.0lf;
  let moved = (z - 0.5lf) * exact_log1p(step / z) + step * (exact_log(z + step) - 1.0lf);
  return moved + (stirling(z + step) - stirling(z)) - exact_log1p(excess) - exact_log(a / zero);
}

fn exact_lgamma(x: f64) -> f64 {
  let of_size = lgamma_of_size(abs(x));
  let reflected = -exact_log(abs(x * exact_sinpi(x)) / ${f64(Math.PI)}) - of_size;
  return select(of_size, select(reflected, 0x1p128lf, x == floor(x)), x < 0.0lf);
}

fn exact_tgamma(x: f64) -> f64 {
  let size = exact_exp(exact_lgamma(x));
  return select(size, select(signed_like(size, exact_sinpi(x)), UNDEFINED, x == floor(x)), x < 0.0lf);
}

fn exact_digamma(x: f64) -> f64 {
  let a = select(x, 1.0lf - x, x < 0.0lf);
  let z = a + 8.0lf;
  let w = 1.0lf / (z * z);
  var sum = exact_log(z) - 0.5lf / z - w * ${series("w", 6, (n) => BERNOULLI[n] / (2 * n + 2))};
  for (var j = 0; j < 8; j++) { sum -= 1.0lf / (a + f64(j)); }
  let reflected = sum - ${f64(Math.PI)} * exact_cospi(x) / exact_sinpi(x);
  return select(sum, select(reflected, UNDEFINED, x == floor(x)), x < 0.0lf);
}
`;
