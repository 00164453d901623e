// Renders the library's own WGSL for a reproducible target. It is typed as a user's is, and each
// operation on f32 becomes a call, so no routine needs a second text.

import { bind } from "../bind.ts";
import type { Catalog } from "../catalog.ts";
import { Checker } from "../check/checker.ts";
import { checkGlobal } from "../check/statements.ts";
import { parse } from "../parse/parse.ts";
import { Source } from "../source.ts";
import { builtinOf, childrenOf, isExpression, type Node, type Routine } from "../tree.ts";
import * as T from "../types.ts";
import { type Author, reproducibleRoutine } from "./routines.ts";

/** Whether `node` mixes an f32 with what the checker cannot follow, and so would be missed. */
function isHalfKnown(node: Node): boolean {
  if (!isExpression(node) || !(node.kind === "binary" || builtinOf(node))) return false;
  const types = node.operands.map(({ type }) => type);
  return types.includes(T.UNKNOWN) && types.some((type) => T.isFloat(type));
}

/**
 * `text` with the same bits on every adapter. `values` declares the constants and variables that it
 * takes from the library, and `need` hears of each routine that it now calls.
 */
export function madeReproducible(
  text: string,
  values: string,
  catalog: Catalog,
  author: Author,
  need: (routine: Routine) => void,
): string {
  const source = new Source([{ text }, { text: values }]);
  const tree = parse(source);
  const { ordered, declared } = bind(tree, { getterStem: "lw_no_getter_" });
  const checker = new Checker(source, catalog, declared, false);
  for (const declaration of ordered) checkGlobal(checker, declaration);

  const spliced = (start: number, end: number, children: readonly Node[]): string =>
    children.map((child) => {
      const before = text.slice(start, child.start);
      start = child.end;
      return before + written(child);
    }).join("") + text.slice(start, end);

  function written(node: Node): string {
    if (isHalfKnown(node)) throw new Error(`The library has an untyped ${source.quote(node)}`);
    if (isExpression(node) && node.isConstant) return text.slice(node.start, node.end);
    const routine = reproducibleRoutine(checker.library, node, author);
    if (!routine) return spliced(node.start, node.end, childrenOf(node));
    need(routine);
    const operands = (isExpression(node) ? node.operands : childrenOf(node)).map(written);
    const call = `${routine.name}(${operands.join(", ")})`;
    return node.kind === "assignment"
      ? `${operands[0]} = ${call}${text.slice(node.value.end, node.end)}`
      : call;
  }
  return spliced(0, text.length, tree.statements.filter(({ start }) => start < text.length));
}
