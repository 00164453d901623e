// What is read from, or changed in, a model's own WGSL.

import { declaredNames, LinkError, tokenize } from "../lang/tokens.ts";

/** The text without its comments and layout. */
export function wordsOfText(text: string): string[] {
  return tokenize(text).map((token) => token.text);
}

export function hasLoop(words: readonly string[]): boolean {
  return words.some((word) => word === "for" || word === "while" || word === "loop");
}

export function declaresName(helpers: string, name: string): boolean {
  return declaredNames(tokenize(helpers)).some(({ text }) => text === name);
}

/** Refuses `let price = ...` where `price` is an output, which would silently leave it at 0. */
export function checkOutputsNotHidden(body: string, outputs: readonly string[]): void {
  tokenize(body).forEach(({ text, offset }, at, tokens) => {
    if (outputs.includes(text) && /^(let|var|const)$/.test(tokens[at - 1]?.text)) {
      const reason = `${text} is an output, and is already declared; write ${text} = ... to set it`;
      throw new LinkError(reason, body, offset, "body");
    }
  });
}

/** `body`, with each bare `return` returning `value`. */
export function withReturnValue(body: string, value: string): string {
  const ends = tokenize(body)
    .filter(({ text }, at, tokens) => text === ";" && tokens[at - 1]?.text === "return")
    .map(({ offset }) => offset);
  return [0, ...ends].map((start, at) => body.slice(start, ends[at])).join(` ${value}`);
}

/** Whether the text assigns to an element of the array `name`, or takes a pointer that could. */
export function writesTo(words: readonly string[], name: string): boolean {
  return words.some((word, at) => {
    if (word !== name || words[at - 1] === ".") return false;
    const before = words.slice(Math.max(0, at - 3), at).join("");
    if (/[(,=]&$/.test(before)) return !/^(arrayLength|atomicLoad)\(/.test(before);
    let next = at + 1;
    for (let depth = 0; next < words.length; next++) {
      if (words[next] === "[") depth++;
      else if (words[next] === "]") depth--;
      else if (depth === 0 && words[next] !== "." && words[next - 1] !== ".") break;
    }
    return /^(([-+*/%&|^]|<<|>>)?=[^=]|\+\+|--)/.test(words.slice(next, next + 4).join(""));
  });
}
