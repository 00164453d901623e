// What must hold of the tokens before any recursive parser, ours or the runtime's, may read them.

import { invalid, refuse } from "../source.ts";
import type { Token } from "./wesl.ts";

const MAX_NESTING = 60;
const MAX_CHAIN = 1000;
const MAX_BRANCHES = 128;
const MAX_TEMPLATE_ARGUMENTS = 256;
const MAX_NUMBER_LENGTH = 2000;

const CLOSERS = new Map([["(", ")"], ["[", "]"], ["{", "}"]]);

export function checkBrackets(tokens: readonly Token[]): void {
  const open: Token[] = [];
  const neverClosed = (token: Token) =>
    invalid(token, `this "${token.text}" is never closed; add "${CLOSERS.get(token.text)}"`);
  for (const token of tokens) {
    if (token.kind !== "symbol") continue;
    if (CLOSERS.has(token.text)) open.push(token);
    else if (")]}".includes(token.text)) {
      const opener = open.pop();
      if (!opener) invalid(token, `this "${token.text}" closes nothing; remove it`);
      if (CLOSERS.get(opener.text) !== token.text) neverClosed(opener);
    }
  }
  if (open.length > 0) neverClosed(open.pop()!);
}

/** An open bracket: the operators that lead to it, and the longest chain seen inside it. */
interface Level {
  readonly before: number;
  readonly isTemplate: boolean;
  longest: number;
  branches: number;
  commas: number;
}

/** Refuses nesting and chains that overflow the stack of Deno's compiler, which ends the process. */
export function checkShape(tokens: readonly Token[], templates: ReadonlySet<Token>): void {
  const levels: Level[] = [{ before: 0, isTemplate: false, longest: 0, branches: 0, commas: 0 }];
  let chain = 0;
  tokens.forEach((token, at) => {
    const { text, kind } = token;
    const level = levels[levels.length - 1];
    const isTemplate = kind === "symbol" && templates.has(token);
    if (text === "if") {
      const outer = levels[levels.length - 2]?.branches ?? 0;
      level.branches = tokens[at - 1]?.text === "else" ? level.branches + 1 : outer;
    } else if (kind !== "symbol") {
      if (kind === "number" && text.length > MAX_NUMBER_LENGTH) {
        refuse(token, `a number has at most ${MAX_NUMBER_LENGTH} characters`);
      }
    } else if (CLOSERS.has(text) || (isTemplate && text === "<")) {
      chain = text === "{" ? 0 : chain + 1;
      const { branches } = level;
      levels.push({ before: chain, isTemplate, longest: chain, branches, commas: 0 });
    } else if (")]}".includes(text) || isTemplate) {
      chain = text === "}" ? 0 : Math.max(chain, level.longest);
      if (levels.length > 1) levels.pop();
      if (text.startsWith(">>") && levels[levels.length - 1].isTemplate) levels.pop();
    } else if (text === "," || text === ";") {
      level.longest = Math.max(level.longest, chain);
      chain = level.before;
      level.commas++;
    } else {
      // Each && and || is a branch inside the last one.
      chain += text === "&&" || text === "||" ? 5 : 1;
    }

    if (levels.length > MAX_NESTING + 1) {
      refuse(token, `brackets nest more than ${MAX_NESTING} deep`);
    }
    if (level.branches > MAX_BRANCHES) {
      refuse(token, `more than ${MAX_BRANCHES} else-if branches follow each other; use a switch`);
    }
    if (chain > MAX_CHAIN) {
      refuse(token, `an expression is too long (about ${MAX_CHAIN} operators); split it with let`);
    }
    if (level.isTemplate && level.commas > MAX_TEMPLATE_ARGUMENTS) {
      refuse(token, `more than ${MAX_TEMPLATE_ARGUMENTS} arguments follow a "<"`);
    }
  });
}
