// A long formula would be lowered to calls nested deeper than compilers read. Each stretch of it
// becomes a function of its own, whose arguments are the operands in their order.

import { type Expression, type Routine, withoutParentheses } from "../tree.ts";

const TALLEST_WHOLE = 24;
const LONGEST_STRETCH = 48;

const heights = new WeakMap<Expression, number>();

function isOperation({ kind, routine, isFolded }: Expression): boolean {
  return (kind === "binary" || kind === "unary") && !!routine && !isFolded;
}

/** How many operations nest in `expression`. */
function heightOf(expression: Expression): number {
  const inner = withoutParentheses(expression);
  if (!isOperation(inner) || expression.isFolded) return 0;
  if (!heights.has(inner)) heights.set(inner, 1 + Math.max(...inner.operands.map(heightOf)));
  return heights.get(inner)!;
}

/** One routine for the top of a tall `formula`, and its operands. */
export function stretchOf(
  formula: Expression,
  name: () => string,
): { routine: Routine; operands: Expression[] } | undefined {
  // Most formulas are too short to be tall, which is quicker to see.
  if (formula.end - formula.start <= 3 * TALLEST_WHOLE || heightOf(formula) <= TALLEST_WHOLE) {
    return undefined;
  }
  const [operands, needs, steps]: [Expression[], Routine[], string[]] = [[], [], []];
  const params: Routine["result"][] = [];
  const visit = ({ routine, operands: own }: Expression, depth: number): string => {
    const tallest = own.find((each) => heightOf(each) === Math.max(...own.map(heightOf)))!;
    const values = own.map((each, k) => {
      if (each === tallest && heightOf(each) > 0 && depth < LONGEST_STRETCH) {
        return visit(withoutParentheses(each), depth + 1);
      }
      params.push(routine!.params[k]);
      return `a${operands.push(each) - 1}`;
    });
    needs.push(routine!);
    steps.push(`  let step${steps.length} = ${routine!.name}(${values.join(", ")});`);
    return `step${steps.length - 1}`;
  };
  const last = visit(formula, 1);
  const [own, { result }] = [name(), formula.routine!];
  const head = `fn ${own}(${
    params.map((type, k) => `a${k}: ${type.name}`).join(", ")
  }) -> ${result.name}`;
  const definition = `${head} {\n${steps.join("\n")}\n  return ${last};\n}`;
  return { routine: { name: own, params, result, definition, needs }, operands };
}
