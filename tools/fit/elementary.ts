// The fits that the elementary functions need in both widths.

import type { Unary } from "../mpfr/library.ts";
import {
  type Constant,
  constant,
  type Constants,
  type Format,
  polynomial,
  type Real,
  real,
  sumOf,
} from "./spec.ts";

type Degrees = Record<"asin" | "atan" | "sinh" | "cosh" | "exp2", number>;

/** A little more than (ln 2 / 2)^2. */
const HYPERBOLIC_REACH = 0.1205;
/** A little more than (1/2)^2. */
const INVERSE_REACH = 0.2501;

/** What an odd function adds to r, as a polynomial in z = r^2 up to `reach`. */
export function oddPart(
  name: Unary,
  range: string,
  reach: number,
  degree: number,
  format: Format,
): Constant {
  return polynomial(`(${name} r - r) / r^3 in z = r^2, for |r| <= ${range}.`, {
    f: (z) => z.sqrt().unary(name).div(z.sqrt()).sub(1).div(z),
    weight: (z) => z,
    interval: [0, reach],
    degree,
    format,
  });
}

export function elementary(format: Format, degrees: Degrees): Constants {
  const odd = (name: "asin" | "atan" | "sinh", range: string, reach: number) =>
    oddPart(name, range, reach, degrees[name], format);
  const pair = (about: string, x: Real) => constant(about, x, sumOf(format, format));
  return {
    ASIN: odd("asin", "1/2", INVERSE_REACH),
    ATAN: odd("atan", "1/2", INVERSE_REACH),
    SINH: odd("sinh", "ln 2 / 2", HYPERBOLIC_REACH),
    COSH: polynomial("(cosh r - 1) / r^2 in z = r^2, for |r| <= ln 2 / 2.", {
      f: (z) => z.sqrt().unary("cosh").sub(1).div(z),
      weight: (z) => z,
      interval: [0, HYPERBOLIC_REACH],
      degree: degrees.cosh,
      format,
    }),
    EXP2: polynomial("2^r for |r| <= 1/2.", {
      f: (r) => r.exp2(),
      interval: [-0.5001, 0.5001],
      degree: degrees.exp2,
      given: [1],
      format,
    }),
    LN10: pair("ln 10.", real(10).log()),
    LOG2_E: pair("1 / ln 2.", real(2).log().pow(-1)),
    LOG10_E: pair("1 / ln 10.", real(10).log().pow(-1)),
  };
}
