// `curand_discrete(&state, table)`. A routine cannot take an array of any length, so one is made for
// each table, and reads it by its name.

import { discreteBody } from "../../../wgsl/random/poisson.wgsl.ts";
import { invalid } from "../source.ts";
import { type Expression, withoutParentheses } from "../tree.ts";
import * as T from "../types.ts";
import type { Checker } from "./checker.ts";
import type { Signature } from "./signatures.ts";

/** The routine for `call`, which loses its table, if it is such a call. */
export function discreteRoutine(checker: Checker, call: Expression): Signature | undefined {
  const { text, operands } = call;
  if (text !== "curand_discrete" && text !== "curand_discrete4") return undefined;
  const isWide = text.endsWith("4");
  const words = checker.library.routine(isWide ? "curand4" : "curand") ??
    invalid(call, `${text} needs a state that has it; declare a curandStatePhilox4_32_10_t`);
  const { declaration, type, kind } = withoutParentheses(operands[1] ?? call);
  const isTable = kind === "name" && declaration?.isGlobal && type.kind === "array" &&
    type.element === T.U32;
  if (operands.length !== 2 || !isTable) {
    invalid(call, `write this as ${text}(&state, d), where d is listed in tables as "u32"`);
  }
  const { name: table } = declaration!;
  if (checker.catalog.get(table)) {
    invalid(operands[1], `${text} cannot read a table with the library's name ${table}; rename it`);
  }
  Object.assign(call, { operands: [operands[0]] });
  const [name, result] = [`lw_${text}_of_${table}`, isWide ? words.result : T.U32];
  const definition = `fn ${name}(lw_state: ptr<function, lw_State>) -> ${result.name} {${
    discreteBody(table, isWide)
  }}`;
  return { ...words, name, result, definition };
}
