import type { Fault, Token } from "./tokens.ts";

const CLOSERS = new Map([["(", ")"], ["[", "]"], ["{", "}"]]);

/** The first bracket or comment that does not pair up. */
export function findUnpaired(tokens: readonly Token[]): Fault | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.text === "/*") return { token, reason: "this comment is never closed" };
    if (CLOSERS.has(token.text)) open.push(token);
    else if (")]}".includes(token.text)) {
      const opener = open.pop();
      if (!opener) return { token, reason: `this "${token.text}" closes nothing` };
      if (CLOSERS.get(opener.text) !== token.text) {
        return { token: opener, reason: `this "${opener.text}" is never closed` };
      }
    }
  }
  const token = open.pop();
  return token && { token, reason: `this "${token.text}" is never closed` };
}
