// Ordinary notation for a backend's numbers. In a shared module, `real(a * b + 0.5)` and
// `wide(a / b)` stand for calls of its routines. A formula has + - * /, parentheses, one < or >,
// decimal constants, and names or calls of the formula's own type. In a wide formula, `real(...)`
// widens a real one, and a divisor must be positive and in f32's range.

import type { Backend } from "./backend.ts";

type Width = "real" | "wide";

interface Term {
  readonly text: string;
  readonly constant?: number;
  /** The two factors, if it is a product that a sum may fuse with. */
  readonly factors?: readonly [string, string];
}

const MARK = /(?<![\w.])(real|wide)\(/;
const NUMBER = /^\d+(\.\d+)?(e[-+]?\d+)?/;
const SUMS = { real: "lw_real_add", wide: "lw_wide_plus" };

/** The place after the parenthesis that closes the one at `open`. */
function endOf(text: string, open: number): number {
  for (let at = open, depth = 0; at < text.length; at++) {
    depth += text[at] === "(" ? 1 : text[at] === ")" ? -1 : 0;
    if (depth === 0) return at + 1;
  }
  throw new Error(`A formula has no end: ${text.slice(open, open + 60)}`);
}

function translate(formula: string, width: Width, backend: Backend): string {
  let rest = formula.trim();
  const take = (length: number): string => {
    const taken = rest.slice(0, length);
    rest = rest.slice(length).trimStart();
    return taken;
  };
  const widened = (text: string) => width === "wide" ? `lw_wide_of(${text})` : text;
  const constant = (x: number): Term => ({ text: widened(backend.real(x)), constant: x });
  const scaled = (x: Term, factor: number): Term => (
    { text: `lw_${width}_scale(${x.text}, ${backend.real(factor)})` }
  );
  const negated = (x: Term): Term =>
    x.constant !== undefined ? constant(-x.constant) : {
      ...scaled(x, -1),
      factors: x.factors && [scaled({ text: x.factors[0] }, -1).text, x.factors[1]],
    };

  function operand(): Term {
    if (rest[0] === "-") return take(1), negated(operand());
    const number = NUMBER.exec(rest)?.[0];
    if (number) return constant(Number(take(number.length)));
    if (rest[0] === "(") {
      return { text: translate(take(endOf(rest, 0)).slice(1, -1), width, backend) };
    }
    const name = /^[\w.]+/.exec(rest)?.[0];
    if (!name) throw new Error(`Cannot read the formula ${formula}`);
    const isCall = rest[name.length] === "(";
    const text = take(isCall ? endOf(rest, name.length) : name.length);
    const expanded = withFormulas(text, backend);
    return { text: name === "real" ? widened(expanded) : expanded };
  }

  function times(a: Term, b: Term): Term {
    if (a.constant !== undefined && b.constant === undefined) return times(b, a);
    if (Number.isInteger(Math.log2(Math.abs(b.constant ?? NaN)))) return scaled(a, b.constant!);
    return { text: `lw_${width}_mul(${a.text}, ${b.text})`, factors: [a.text, b.text] };
  }

  function plus(a: Term, b: Term): Term {
    // A native sum must not start with a constant.
    const [first, second] = a.constant !== undefined || (b.factors && !a.factors) ? [b, a] : [a, b];
    return first.factors && width === "real"
      ? { text: `lw_real_fma(${first.factors.join(", ")}, ${second.text})` }
      : { text: `${SUMS[width]}(${first.text}, ${second.text})` };
  }

  function product(): Term {
    let result = operand();
    while (/^[*/]/.test(rest)) {
      result = take(1) === "*"
        ? times(result, operand())
        : { text: `lw_${width}_div(${result.text}, ${operand().text})` };
    }
    return result;
  }

  function sum(): Term {
    let result = product();
    while (/^[-+]/.test(rest)) {
      result = plus(result, take(1) === "+" ? product() : negated(product()));
    }
    return result;
  }

  const left = sum().text;
  if (rest === "") return left;
  const sides = take(1) === "<" ? [left, sum().text] : [sum().text, left];
  return `lw_real_less(${sides.join(", ")})`;
}

/** `text`, with its formulas written out for `backend`. */
export function withFormulas(text: string, backend: Backend): string {
  const mark = MARK.exec(text);
  if (!mark) return text;
  const open = mark.index + mark[1].length;
  const end = endOf(text, open);
  return text.slice(0, mark.index) +
    translate(text.slice(open + 1, end - 1), mark[1] as Width, backend) +
    withFormulas(text.slice(end), backend);
}
