import type { Token } from "./tokens.ts";

/** A place in WGSL source, and what is wrong there. */
export interface Fault {
  readonly token: Token;
  readonly reason: string;
}

export const MAX_NESTING = 60;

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

/** The first place that nests deeply enough to endanger a compiler's stack. */
export function findTooDeep(tokens: readonly Token[]): Fault | undefined {
  let depth = 0;
  for (const token of tokens) {
    if (")]}".includes(token.text)) depth = Math.max(0, depth - 1);
    else if (CLOSERS.has(token.text) && ++depth > MAX_NESTING) {
      return { token, reason: `brackets nest more than ${MAX_NESTING} deep` };
    }
  }
}
