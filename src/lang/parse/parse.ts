import { invalid, type Source } from "../source.ts";
import type { Tree } from "../tree.ts";
import { PRECEDENCE } from "./expressions.ts";
import { checkBrackets, checkShape } from "./shape.ts";
import { explainSyntaxError } from "./syntax_errors.ts";
import { parseDisguised, type Token, tokensOf } from "./wesl.ts";

/** `text` with spaces in place of its comments, which nest. `start` is its place in the source. */
export function withoutComments(text: string, start: number = 0): string {
  const outside = /\/\/[^\n\v\f\r\x85\u2028\u2029]*|\/\*/g;
  const inside = /\/\*|\*\//g;
  let [result, done] = ["", 0];
  for (let opener; (opener = outside.exec(text));) {
    inside.lastIndex = outside.lastIndex;
    for (let depth = Number(opener[0] === "/*"); depth > 0;) {
      const mark = inside.exec(text);
      if (!mark) invalid({ start: start + opener.index }, "this comment is never closed");
      depth += mark[0] === "/*" ? 1 : -1;
      outside.lastIndex = inside.lastIndex;
    }
    const comment = text.slice(opener.index, outside.lastIndex);
    result += text.slice(done, opener.index) + comment.replace(/[^\n]/g, " ");
    done = outside.lastIndex;
  }
  return result + text.slice(done);
}

/** Joins Deno's `lf`, `li` and `lu` to the numbers that they follow. */
function withWideSuffixes(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  for (const token of tokens) {
    const last = joined[joined.length - 1];
    if (last?.kind === "number" && last.end === token.start && /^l[fiu]$/.test(token.text)) {
      joined[joined.length - 1] = { ...last, text: last.text + token.text, end: token.end };
    } else joined.push(token);
  }
  return joined;
}

/** The `<` and `>` that enclose template lists, found as the WGSL specification says. */
function templateBrackets(tokens: readonly Token[]): Set<Token> {
  const found = new Set<Token>();
  const open: { token: Token; depth: number }[] = [];
  let depth = 0;
  tokens.forEach((token, at) => {
    const { text, kind } = token;
    if (kind !== "symbol") return;
    if (text === "<") {
      const before = tokens[at - 1];
      if (before?.kind === "word" || before?.text === "var") open.push({ token, depth });
    } else if (text[0] === ">") {
      for (let k = 0; text[k] === ">" && open[open.length - 1]?.depth === depth; k++) {
        found.add(open.pop()!.token).add(token);
      }
    } else if (text === "(" || text === "[") depth++;
    else if (text === ")" || text === "]" || text === "&&" || text === "||") {
      while (open[open.length - 1]?.depth >= depth) open.pop();
      if (text.length === 1) depth = Math.max(0, depth - 1);
    } else if (text === "=" || text === ";" || text === "{" || text === ":") {
      open.length = depth = 0;
    }
  });
  return found;
}

function endsOperand(token?: Token): boolean {
  return token?.kind === "word" || token?.kind === "number" ||
    /^([)\]]|true|false)$/.test(token?.text ?? "");
}

/**
 * Text of the same length that the parser library reads rightly. It refuses Deno's suffixes and
 * mixes of operators, takes `f(a < b) > c` for a template, and groups `a < b * c + d` as
 * `(a < b * c) + d`. So it is shown plain numbers, and `+` for every operator that is no arithmetic.
 */
function disguise(text: string, tokens: readonly Token[], templates: ReadonlySet<Token>): string {
  let [result, done] = ["", 0];
  tokens.forEach((token, at) => {
    const isOperator = token.kind === "symbol" && PRECEDENCE.has(token.text) &&
      !"+-*/%".includes(token.text) && !templates.has(token) && endsOperand(tokens[at - 1]);
    if (!isOperator && !(token.kind === "number" && token.text.at(-2) === "l")) return;
    const { length } = token.text;
    result += text.slice(done, token.start) +
      (isOperator ? "+".padEnd(length) : "1".repeat(length));
    done = token.end;
  });
  return result + text.slice(done);
}

export function parse(source: Source): Tree {
  const text = source.parts.map((part) => withoutComments(part.text, part.start)).join("\n");
  const tokens = withWideSuffixes(tokensOf(text));
  const fail = (offset: number, message: string): never => {
    const { start, reason } = explainSyntaxError(source, tokens, offset, message);
    return invalid({ start }, reason);
  };
  const last = tokens[tokens.length - 1];
  if (last?.kind === "invalid") fail(last.start, "");
  // An unpaired bracket would be reported in generated code, far from its cause.
  for (const { name, start, end } of source.parts) {
    if (name) checkBrackets(tokens.filter((token) => token.start >= start && token.start < end));
  }
  const templates = templateBrackets(tokens);
  checkShape(tokens, templates);
  const byStart = new Map<number, Token>();
  for (const token of tokens) if (token.kind === "symbol") byStart.set(token.start, token);
  return parseDisguised(disguise(text, tokens, templates), text, (at) => byStart.get(at)!, fail);
}
