/** A word, number or single punctuation mark of WGSL source. */
export interface Token {
  readonly text: string;
  /** Where it starts, in UTF-16 units. */
  readonly offset: number;
  readonly isWord: boolean;
}

/** A place in WGSL source, and what is wrong there. */
export interface Fault {
  readonly token: Token;
  readonly reason: string;
}

/** The line and column of `offset` in `source`, both counted from 1. */
export function positionOf(source: string, offset: number): { line: number; column: number } {
  const lines = source.slice(0, offset).split("\n");
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** WGSL that the linker refuses, with the place. */
export class LinkError extends TypeError {
  /** What is wrong, without the place. */
  readonly reason: string;
  /** The line in the caller's own text, from 1. */
  readonly line: number;
  /** The column in that line, from 1. */
  readonly column: number;

  /** Made by the library; `part` names the text that `offset` points into. */
  constructor(reason: string, source: string, offset: number, part: string = "source") {
    const { line, column } = positionOf(source, offset);
    super(`Cannot link: ${part}, line ${line}, column ${column}: ${reason}`);
    this.name = "LinkError";
    this.reason = reason;
    this.line = line;
    this.column = column;
  }
}

/** The offset just past the block comment that opens at `start`, or -1. WGSL's comments nest. */
function blockCommentEnd(source: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  for (let depth = 0, mark; (mark = marks.exec(source));) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return -1;
}

/** Splits WGSL into tokens, dropping comments. One that never closes leaves a last token `/*`. */
export function tokenize(source: string): Token[] {
  const pattern =
    /([\p{XID_Start}_]\p{XID_Continue}*)|(\/\/[^\n\v\f\r\x85\u2028\u2029]*)|\/\*|\d[\w.]*|[^\s\x85\u200e\u200f]/gu;
  const tokens: Token[] = [];
  for (let match; (match = pattern.exec(source));) {
    if (match[2] !== undefined) continue;
    if (match[0] === "/*") {
      pattern.lastIndex = blockCommentEnd(source, match.index);
      if (pattern.lastIndex > 0) continue;
      return [...tokens, { text: "/*", offset: match.index, isWord: false }];
    }
    tokens.push({ text: match[0], offset: match.index, isWord: match[1] !== undefined });
  }
  return tokens;
}

/** The names that `tokens` declare at module scope. */
export function declaredNames(tokens: readonly Token[]): Token[] {
  const names: Token[] = [];
  let depth = 0;
  let expectsName = false;
  let inTemplate = false;
  for (const token of tokens) {
    if (token.text === "{") depth++;
    else if (token.text === "}") depth--;
    else if (depth !== 0) continue;
    else if (!expectsName) expectsName = /^(fn|struct|const|override|alias|var)$/.test(token.text);
    else if (token.text === "<" || token.text === ">") inTemplate = token.text === "<";
    else if (!inTemplate) {
      if (token.isWord) names.push(token);
      expectsName = false;
    }
  }
  return names;
}

/** The first mention of each word that could name a declaration: not members, not attributes. */
export function mentionedNames(tokens: readonly Token[]): Map<string, Token> {
  const mentions = new Map<string, Token>();
  tokens.forEach((token, index) => {
    const before = tokens[index - 1]?.text;
    if (token.isWord && before !== "." && before !== "@" && !mentions.has(token.text)) {
      mentions.set(token.text, token);
    }
  });
  return mentions;
}
