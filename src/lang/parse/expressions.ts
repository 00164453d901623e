import type { Span } from "../source.ts";
import type { Expression } from "../tree.ts";
import { UNKNOWN } from "../types.ts";

/** The binary operators, loosest first. WGSL leaves some pairs unordered; Deno orders them as C. */
const LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"];

export const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  LEVELS.flatMap((level, rank) => level.split(" ").map((operator) => [operator, rank] as const)),
);

export function expression(
  kind: Expression["kind"],
  { start, end }: Span,
  text: string,
  operands: Expression[] = [],
): Expression {
  // Every field is set, so that all expressions have one shape for the JavaScript engine.
  return {
    kind,
    start,
    end,
    text,
    operands,
    callee: undefined,
    declaration: undefined,
    isLibrary: undefined,
    isReference: undefined,
    type: UNKNOWN,
    isConstant: undefined,
    value: undefined,
    settle: undefined,
    memory: undefined,
    routine: undefined,
    isFolded: undefined,
    isWide: undefined,
  };
}

/** The tree of `operands` with `operators` between them. */
export function regroup(operands: readonly Expression[], operators: readonly string[]): Expression {
  let next = 0;
  const climb = (loosest: number): Expression => {
    let left = operands[next];
    while (next < operators.length && PRECEDENCE.get(operators[next])! >= loosest) {
      const operator = operators[next++];
      const right = climb(PRECEDENCE.get(operator)! + 1);
      left = expression("binary", { start: left.start, end: right.end }, operator, [left, right]);
    }
    return left;
  };
  return climb(0);
}
