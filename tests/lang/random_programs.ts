// Seeded programs on doubles and 64-bit integers, as WGSL and as JavaScript that does the same.

const DOUBLE_LITERALS = ["0.1", "3", "1e-310", "2.5e300", "0.3333333333333333", "7.0", "1e-3"];
const LONG_LITERALS = ["1", "7", "4294967296", "6364136223846793005", "0x7fffffffffffffff"];

/** A formula whose text means the same in both languages, so JavaScript's own parser groups it. */
export function formula(random, depth, leaves) {
  const inner = () => formula(random, depth - 1, leaves);
  if (depth === 0) return random.pick(leaves);
  const operator = random.pick(["+", "-", "*", "/", "+", "-", "*", "%"]);
  return random.pick([
    () => `${inner()} ${operator} ${inner()}`,
    () => `${inner()} ${operator} ${inner()}`,
    () => `(${inner()} ${operator} ${inner()})`,
    () => `(${random.pick(DOUBLE_LITERALS)} ${operator} (${inner()}))`,
    () => `(${random.pick(leaves)} ${operator} ${random.pick(DOUBLE_LITERALS)})`,
    () => `(-${inner()})`,
    () => `${random.pick(["abs", "sqrt", "floor", "ceil", "trunc"])}(${inner()})`,
    () => `select(${inner()}, ${random.pick(leaves)}, ${condition(random, leaves)})`,
  ])();
}

function condition(random, leaves) {
  const leaf = () => random.pick(leaves);
  const comparison = () =>
    `(${leaf()} ${random.pick(["<", "<=", ">", ">=", "==", "!="])} ${leaf()} * 2 + ${leaf()})`;
  return random.below(2)
    ? comparison()
    : `(${comparison()} ${random.pick(["&&", "||"])} ${comparison()})`;
}

/** What the formulas call, for JavaScript. */
export const SCOPE = `const { abs, sqrt, floor, ceil, trunc } = Math;
  const select = (no, yes, holds) => holds ? yes : no;`;

/**
 * Statements on `a`, `b`, `c` and the array `m`. `tick()` and `slot()` change `c` and `n` as they
 * are called, so an operand that is evaluated twice, late or needlessly shows in the result.
 */
export function statements(random, depth) {
  const leaves = ["a", "b", "c", "a", "b", "tick()", "m[slot()]"];
  const operator = () => random.pick(["=", "+=", "-=", "*=", "/="]);
  const assignment = () =>
    `${random.pick(["a", "b", "c", "m[slot()]"])} ${operator()} ${formula(random, 1, leaves)}`;
  const block = () => `{ ${statements(random, depth - 1)} }`;
  const k = `k${depth}`;
  const kinds = [
    () => `${assignment()};`,
    () => `if (${condition(random, leaves)}) ${block()} else ${block()}`,
    () =>
      `for (var ${k} = 0; ${k} < 3; m[slot()] += tick()) { ${k}++; if (${k} == 2) { continue; } ${block()} }`,
  ];
  return `${random.pick(depth > 0 ? kinds : kinds.slice(0, 1))()} ${kinds[0]()}`;
}

/** An expression on `x` and `y` of one 64-bit type, and the u32 `n`, with its value. */
export function longExpression(random, depth, isSigned) {
  const wrap = (value) => (isSigned ? BigInt.asIntN : BigInt.asUintN)(64, value);
  if (depth === 0) {
    const name = random.pick(["x", "y"]);
    return [name, (values) => values[name]];
  }
  const [left, leftOf] = longExpression(random, depth - 1, isSigned);
  const literal = random.pick(LONG_LITERALS);
  const [right, rightOf] = random.pick([
    longExpression(random, depth - 1, isSigned),
    longExpression(random, depth - 1, isSigned),
    [literal, () => BigInt(literal)],
    ["n", ({ n }) => n],
  ]);
  const [text, operation] = random.pick([
    [`(${left} + ${right})`, (p, q) => p + q],
    [`(${right} - ${left})`, (p, q) => q - p],
    [`(${left} * ${right})`, (p, q) => p * q],
    [`(${left} / ${right})`, (p, q) => q === 0n ? p : p / q],
    [`(${left} % ${right})`, (p, q) => q === 0n ? 0n : p % q],
    [`(${left} & ${right})`, (p, q) => p & q],
    [`(${right} | ${left})`, (p, q) => p | q],
    [`(${left} ^ ${right})`, (p, q) => p ^ q],
    [`(${left} << n)`, (p, _, n) => p << n % 64n],
    [`(${left} >> n)`, (p, _, n) => p >> n % 64n],
    [`(~${left})`, (p) => ~p],
    [`(-${left})`, (p) => -p],
    [`min(${left}, ${right})`, (p, q) => p < q ? p : q],
    [`select(${right}, 5, ${left} >= ${right})`, (p, q) => p >= q ? 5n : q],
  ]);
  return [text, (values) => wrap(operation(leftOf(values), rightOf(values), values.n))];
}
