// Horner's rule in fixed point, on limbs of 14 bits. A column of their products fits an i32, so each
// product is one multiply-add, and carries move once a step. A step keeps only the limbs that can
// reach the result, so high powers cost little.

import type { Coefficient } from "../backend.ts";
import { leading, scaled } from "./constants.ts";

/** A polynomial in fixed point. */
export interface FixedPolynomial {
  /** Lowest power first. */
  readonly coefficients: readonly Coefficient[];
  /** Coefficients to use instead where a second parameter, a `bool`, is true. */
  readonly alternative?: readonly Coefficient[];
  /** The largest size of the argument. */
  readonly reach: number;
}

const LIMB_BITS = 14;
const MASK = "0x3fff";
/** The most that a number's top limb holds. It has the sign, and the others are never negative. */
const TOP_LIMB = 2 ** 15;
/** The worst error of all steps together, where the result's range is -1 to 1. */
const TOLERANCE = 2 ** -59;

/** A limb, or the product of two. Argument and result lie within 1, so their top limbs' place is 0. */
interface Term {
  readonly text: string;
  readonly place: number;
  /** The most that it holds. */
  readonly most: number;
}

const weightOf = (place: number): number => 2 ** (-LIMB_BITS * (place + 1));

const ARGUMENT: readonly Term[] = [0, 1, 2, 3, 4].map((place) => (
  { text: `x${place}`, place, most: 2 ** LIMB_BITS }
));

/** The highest binary point at which numbers up to `size` fit, with a little to spare. */
function pointFor(size: number): number {
  return 62 - Math.floor(Math.log2(size * 1.001));
}

/** The largest size of the partial sum that starts at `power`. */
function sizeFrom(
  { coefficients, alternative = [], reach }: FixedPolynomial,
  power: number,
): number {
  const size = (set: readonly Coefficient[]) =>
    set.slice(power).reduceRight<number>((sum, c) => sum * reach + Math.abs(leading(c)), 0);
  return Math.max(size(coefficients), size(alternative));
}

/** The binary point of the polynomial's result. */
export const resultPoint = (polynomial: FixedPolynomial): number =>
  pointFor(sizeFrom(polynomial, 0));

/** The statements for the partial sum at `power`, and its limbs, from those of the one above it. */
function hornerStep(
  polynomial: FixedPolynomial,
  steps: number,
  power: number,
  above: readonly Term[],
): { lines: string[]; limbs: Term[] } {
  const { coefficients, alternative, reach } = polynomial;
  const shift = (63 - pointFor(reach)) * power + resultPoint(polynomial) - 63;
  const size = sizeFrom(polynomial, power) * 2 ** shift;
  const allowed = TOLERANCE / steps / (reach * 2 ** (pointFor(reach) - 63)) ** power;
  const products = above.flatMap((limb) =>
    ARGUMENT.map((x) => (
      {
        text: `${limb.text} * ${x.text}`,
        place: limb.place + x.place + 1,
        most: limb.most * x.most,
      }
    ))
  ).filter(({ place, most }) => most * weightOf(place) > allowed / 8);
  const places = products.map(({ place }) => place);
  const bottom = Math.ceil(Math.log2(2 / allowed) / LIMB_BITS) - 1;
  const top = Math.min(Math.floor(Math.log2(TOP_LIMB / size) / LIMB_BITS) - 1, bottom, ...places);

  const digitsOf = (set: readonly Coefficient[]) => {
    const whole = scaled(set[power] ?? 0, shift + LIMB_BITS * (bottom + 1));
    return (place: number) => {
      const high = whole >> BigInt(LIMB_BITS * (bottom - place));
      return `${place === top ? high : BigInt.asUintN(LIMB_BITS, high)}`;
    };
  };
  const [digit, other] = [digitsOf(coefficients), alternative && digitsOf(alternative)];
  const constant = (place: number) =>
    other ? `select(${digit(place)}, ${other(place)}, is_alternative)` : digit(place);

  const lines: string[] = [];
  const limbs: Term[] = [];
  for (let place = Math.max(bottom, ...places); place >= top; place--) {
    const terms = [
      ...lines.length > 0 ? [`(column >> ${LIMB_BITS}u)`] : [],
      ...place <= bottom ? [constant(place)] : [],
      ...products.filter((product) => product.place === place).map(({ text }) => text),
    ];
    lines.push(`  column = ${terms.join(" + ")};`);
    if (place > bottom) continue;
    const text = `sum${power}_${place - top}`;
    lines.push(`  let ${text} = column${place === top ? "" : ` & ${MASK}`};`);
    limbs.push({ text, place, most: place === top ? size / weightOf(place) + 1 : 2 ** LIMB_BITS });
  }
  return { lines, limbs };
}

/** Declares `name(x: vec2u) -> vec2u`, from `pointFor(reach)` to {@link resultPoint}. */
export function fixedPolynomial(name: string, polynomial: FixedPolynomial): string {
  const { coefficients, alternative } = polynomial;
  const steps = Math.max(coefficients.length, alternative?.length ?? 0);
  const statements: string[] = [];
  let sum: Term[] = [];
  for (let power = steps - 1; power >= 0; power--) {
    const { lines, limbs } = hornerStep(polynomial, steps, power, sum);
    statements.push(...lines);
    sum = limbs;
  }
  return `fn ${name}(x: vec2u${alternative ? ", is_alternative: bool" : ""}) -> vec2u {
  let x0 = i32(x.y) >> 17u;
  let x1 = i32(x.y >> 3u) & ${MASK};
  let x2 = i32((x.y << 11u) | (x.x >> 21u)) & ${MASK};
  let x3 = i32(x.x >> 7u) & ${MASK};
  let x4 = i32(x.x << 7u) & ${MASK};
  var column: i32;
${statements.join("\n")}
  let low = (sum0_2 << 21u) | (sum0_3 << 7u) | (sum0_4 >> 7u);
  return vec2u(u32(low), u32((sum0_0 << 17u) | (sum0_1 << 3u) | (sum0_2 >> 11u)));
}`;
}

/** Declares `name(x: lw_real) -> lw_real`. Its error is below 2^-58 of the sum of the terms' sizes. */
export function realPolynomial(
  name: string,
  coefficients: readonly Coefficient[],
  reach: number,
): string {
  const polynomial = { coefficients, reach };
  return `${fixedPolynomial(`${name}_fixed`, polynomial)}

fn ${name}(x: lw_real) -> lw_real {
  let sum = ${name}_fixed(lw_real_to_fixed(x, ${pointFor(reach)}));
  return lw_real_of_fixed(sum, ${resultPoint(polynomial)});
}`;
}
