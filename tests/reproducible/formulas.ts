// Seeded f32 formulas, each as WGSL and as a function that rounds every step with Math.fround.

import { ARITHMETIC, RELATIONS } from "../double/reference.ts";
import { exactFma } from "../support/exact.ts";

const { fround } = Math;
const LITERALS = ["0.1", "3.0", "1e-40", "2.5e30", "0.0", "1.0", "1e-3", "1.1754944e-38"];
const COMPARISONS = { lt: "<", le: "<=", gt: ">", ge: ">=", eq: "==", ne: "!=" };

const toEven = (x) => Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
const saturated = (x, least, most) => Math.min(Math.max(Math.trunc(x || 0), least), most) + 0;

const FORMS = [
  ...Array(3).fill([
    ["(A + B)", ARITHMETIC.add],
    ["(A - B)", ARITHMETIC.sub],
    ["(A * B)", ARITHMETIC.mul],
    ["(A / B)", ARITHMETIC.div],
  ]).flat(),
  ["(A * B + C)", (a, b, c) => fround(a * b) + c],
  ["(A + B + C)", (a, b, c) => fround(a + b) + c],
  ["(A % B)", (a, b) => a % b],
  ["(-A)", (a) => -a],
  ["fma(A, B, C)", (a, b, c) => exactFma(a, b, c, "f32")],
  ["round(A)", toEven],
  ["min(A, B)", ARITHMETIC.min],
  ["max(A, B)", ARITHMETIC.max],
  ["f32(i32(A))", (a) => saturated(a, -(2 ** 31), 2 ** 31 - 1)],
  ["f32(u32(A))", (a) => saturated(a, 0, 2 ** 32 - 1)],
  ...["abs", "sqrt", "floor", "ceil", "trunc", "sign"].map((name) => [`${name}(A)`, Math[name]]),
  ...Object.entries(COMPARISONS).map(([name, operator]) => [
    `select(C, -2.0, (A ${operator} B))`,
    (a, b, c) => RELATIONS[name](a, b) ? -2 : c,
  ]),
];

/** `[text, value]`, where `value` takes `{ x, y, z }`. Only a second operand may be a literal. */
export function floatFormula(random, depth) {
  if (depth === 0) {
    const name = random.pick(["x", "y", "z"]);
    return [name, (values) => values[name]];
  }
  const [form, operation] = random.pick(FORMS);
  const operands = [0, 1, 2].map(() => floatFormula(random, depth - 1));
  const literal = random.pick(LITERALS);
  if (random.below(4) === 0) operands[1] = [literal, () => fround(Number(literal))];
  return [
    form.replace(/[ABC]/g, (letter) => operands["ABC".indexOf(letter)][0]),
    (values) => fround(operation(...operands.map(([, value]) => value(values)))),
  ];
}
