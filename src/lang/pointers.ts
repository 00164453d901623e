import { isBuiltin, isReservedWord } from "./names.ts";
import type { Fault, Token } from "./tokens.ts";

const REASON =
  "a function cannot take a pointer to a member or an element, which would abort Deno. " +
  "Copy it in and out: var state = states[i]; let x = curand(&state); states[i] = state;";

/** Whether the expression at `start` is a pointer to a member or an element. */
function pointsInside(
  tokens: readonly Token[],
  start: number,
  isInnerPointer: (name: string) => boolean,
): boolean {
  let at = start;
  let operator = "";
  for (; /^[(&*]$/.test(tokens[at]?.text ?? ""); at++) {
    if (tokens[at].text !== "(") operator ||= tokens[at].text;
  }
  if (!tokens[at]?.isWord || operator === "*") return false;
  const name = tokens[at++].text;
  // Only the brackets opened above can close here, which keeps the scan linear.
  for (let open = at - start - 1; open > 0 && tokens[at]?.text === ")"; open--) {
    if (tokens[start + open - 1].text === "(") at++;
  }
  const selects = tokens[at]?.text === "." || tokens[at]?.text === "[";
  return selects ? operator === "&" : isInnerPointer(name);
}

/**
 * The first argument that hands a function a pointer to a member or an element, directly or through
 * a `let`. Deno's compiler aborts the whole process on these.
 */
export function findInnerPointerArgument(tokens: readonly Token[]): Fault | undefined {
  const scopes: Map<string, boolean>[] = [new Map()];
  const isInnerPointer = (name: string): boolean =>
    scopes.findLast((scope) => scope.has(name))?.get(name) ?? false;
  const inCall: boolean[] = [];
  let declaring: string | undefined;

  for (let at = 0; at < tokens.length; at++) {
    const { text } = tokens[at];
    if (text === "{") scopes.push(new Map());
    else if (text === "}" && scopes.length > 1) scopes.pop();
    else if (text === "let" || text === "var") declaring = tokens[at + 1]?.text;
    else if (declaring !== undefined && (text === "=" || text === ";")) {
      const isPointer = text === "=" && pointsInside(tokens, at + 1, isInnerPointer);
      scopes[scopes.length - 1].set(declaring, isPointer);
      declaring = undefined;
    } else if (text === ")") inCall.pop();
    else if (text === "(") {
      const callee = tokens[at - 1];
      inCall.push(!!callee?.isWord && !isBuiltin(callee.text) && !isReservedWord(callee.text));
    }
    const startsArgument = (text === "(" || text === ",") && inCall[inCall.length - 1];
    if (startsArgument && pointsInside(tokens, at + 1, isInnerPointer)) {
      return { token: tokens[at + 1], reason: REASON };
    }
  }
}
