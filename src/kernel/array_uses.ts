// What a body does to its arrays, which says what a failure of it spoils and what a run repairs.

import type { Program } from "../lang/program.ts";
import { referentOf } from "../lang/check/views.ts";
import {
  builtinOf,
  type Declaration,
  isExpression,
  type Node,
  type Statement,
  walk,
} from "../lang/tree.ts";

/**
 * - `"unwritten"`: it is at most read.
 * - `"replaced"`: thread `i` uses only element `i`, and always sets it before anything else.
 * - `"own"`: thread `i` uses only element `i`.
 * - `"any"`: nothing is known.
 */
export type ArrayUse = "unwritten" | "replaced" | "own" | "any";

export const isOwn = (use: ArrayUse): boolean => use === "replaced" || use === "own";

function count(root: Node, isWanted: (node: Node) => boolean): number {
  let found = 0;
  walk(root, (node) => found += Number(isWanted(node)));
  return found;
}

const isNameOf = (node: Node, declaration?: Declaration): boolean =>
  isExpression(node) && node.kind === "name" && !!declaration && node.declaration === declaration;

const mentionsOf = ({ globals }: Program, array: Declaration): number =>
  globals.flatMap(({ uses }) => uses).filter((used) => used === array).length;

/** Whether all that `program` does to its array `name` is `atomicAdd`, as a statement of its own. */
export function isOnlyAddedTo(program: Program, name: string): boolean {
  const array = program.globals.find((each) => each.name === name)!;
  const isAddition = (node: Node): boolean =>
    node.kind === "evaluate" && builtinOf(node.value!) === "atomicAdd" &&
    referentOf(node.value!.operands[0])?.memory?.root === array;
  return program.globals.reduce((sum, each) => sum + count(each, isAddition), 0) ===
    mentionsOf(program, array);
}

/** How `program` uses its array `name`. `index` names the body's parameter that is a thread's own. */
export function useOf(program: Program, name: string, index?: string): ArrayUse {
  const array = program.globals.find((each) => each.name === name)!;
  if (!program.writeOf(array)) return "unwritten";
  const body = program.body!;
  const own = body.fields.find((field) => field.name === index);
  const isMention = (node: Node) => isNameOf(node, array);
  const isOwnElement = (node: Node) =>
    node.kind === "index" && isMention(node.operands[0]) && isNameOf(node.operands[1], own);
  if (mentionsOf(program, array) !== count(body, isOwnElement)) return "any";

  /** Whether every way through `statement` sets the element before it reads it or returns. */
  function sets(statement?: Statement): boolean {
    switch (statement?.kind) {
      case "assignment": {
        const { target, operator, value } = statement;
        return operator === "=" && !!target && isOwnElement(target) && !count(value, isMention);
      }
      case "block":
        return sets(
          statement.body.find((each) =>
            count(each, (node) => isMention(node) || node.kind === "return")
          ),
        );
      case "if":
        return !count(statement.condition, isMention) && sets(statement.body) &&
          sets(statement.otherwise);
      default:
        return false;
    }
  }
  return sets(body.body) ? "replaced" : "own";
}
