// Words for a syntax error. Most are habits from C, JavaScript or Python, and have a WGSL spelling.

import { C_TYPES, isReservedWord, isTypeName } from "../names.ts";
import type { Source } from "../source.ts";
import type { Token } from "./wesl.ts";

interface Explanation {
  readonly start: number;
  readonly reason: string;
}

/** The tokens around an error: `near(0)` is the one that the parser could not take. */
interface Scene {
  readonly near: (distance: number) => Token;
  /** The same, from the start of the statement. */
  readonly first: (distance: number) => Token;
  readonly message: string;
  readonly isAtModuleScope: boolean;
  readonly part: string;
}

const NONE: Token = { kind: "symbol", text: "", start: -1, end: -1 };
const at = ({ start }: Token, reason: string): Explanation => ({ start, reason });
const isType = ({ text }: Token): boolean => C_TYPES.has(text) || isTypeName(text);
const typeFor = ({ text }: Token): string => C_TYPES.get(text) ?? text;

const CHARACTERS: readonly [characters: string, reason: string][] = [
  ["?", "WGSL has no `condition ? a : b`; write select(b, a, condition)"],
  ["#", "WGSL has no preprocessor; write `const N = 8;` for a constant, and // for a comment"],
  ["\"'`“”‘’", "WGSL has no strings; remove the quotation marks"],
  ["−–—", "this dash is not a minus sign; write -"],
  ["×·", "this sign is not an operator; write *"],
  ["$", "a name cannot hold $; pass a JavaScript value in params"],
];

const WORDS: ReadonlyMap<string, string> = new Map([
  ["and", "write && in place of `and`"],
  ["or", "write || in place of `or`"],
  ["not", "write ! in place of `not`"],
  ["elif", "write `else if` in place of `elif`"],
  ["do", "WGSL has no do-while; write loop { ... continuing { break if !(condition); } }"],
]);

function inWords({ near, first }: Scene): Explanation | undefined {
  if (near(0).kind === "invalid") {
    const { text } = near(0);
    const code = text.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    const known = CHARACTERS.find(([characters]) => characters.includes(text));
    return at(near(0), known?.[1] ?? `the character U+${code} has no place in WGSL; remove it`);
  }
  const word = [near(0), near(-1), first(0)].find(({ text }) => WORDS.has(text));
  if (word) return at(word, WORDS.get(word.text)!);
  if (near(-1).kind === "number" && near(-1).end === near(0).start && near(0).kind !== "symbol") {
    const [digits, rest] = [near(-1).text, near(0).text];
    if (near(0).kind === "number") return at(near(-1), "a number cannot start with 0; remove it");
    return at(
      near(-1),
      /^(d|u?l{0,2}|f)$/i.test(rest)
        ? `WGSL has no suffix ${rest}; write ${digits}, which takes the type that its place needs`
        : `a product needs its sign; write ${digits} * ${rest}`,
    );
  }
}

function inDeclarations(scene: Scene): Explanation | undefined {
  const { near, first, message, isAtModuleScope, part } = scene;
  const skipped = /^(const|let|var|static|__\w+__)$/.test(first(0).text) ? 1 : 0;
  const [type, name, after] = [first(skipped), first(skipped + 1), first(skipped + 2)];
  const isFunction = /^(function|def|void)$/.test(type.text) ||
    (isType(type) && after.text === "(");
  if (isFunction && name.kind === "word") {
    const where = part === "body" ? ", in helpers" : "";
    return at(first(0), `write a function as fn ${name.text}(x: f32) -> f32 { ... }${where}`);
  }
  if (isType(type) && name.kind === "word") {
    const keyword = first(0).text === "const" || isAtModuleScope ? "const" : "var";
    return at(
      first(0),
      `the type follows the name; write ${keyword} ${name.text}: ${typeFor(type)}`,
    );
  }
  if (first(0).text === "fn" && isAtModuleScope && isType(near(-1)) && near(0).kind === "word") {
    return at(near(-1), `the type follows the name; write ${near(0).text}: ${typeFor(near(-1))}`);
  }
  if (!isAtModuleScope && /^(fn|struct|alias|override)$/.test(first(0).text)) {
    const where = part === "body" ? "to helpers" : "outside all functions";
    return at(first(0), `${first(0).text} cannot stand inside a function; move it ${where}`);
  }
  if (message.includes("let requires initialization")) {
    return at(
      first(0),
      `let needs a value; write var ${
        name.text === ":" ? type.text : near(-1).text
      }: f32; to set it later`,
    );
  }
  if (/identifier|parameter|member/.test(message) && isReservedWord(near(0).text)) {
    return at(near(0), `"${near(0).text}" is a reserved word in WGSL; choose another name`);
  }
  if (message === "Expected a declaration or directive") {
    if (near(0).text === "let") {
      return at(near(0), "let cannot stand outside a function; write const");
    }
    const where = part === "helpers" ? "to body, or into a function" : "into a function";
    return at(near(0), `only declarations can stand here; move this ${where}`);
  }
  if (first(-2).text === "struct" || first(-3).text === "struct") {
    if (near(0).text === ";") return at(near(0), "write a comma between a struct's members");
  }
}

function inExpressions({ near, first, message }: Scene): Explanation | undefined {
  const { text } = near(0);
  if (near(-1).text === ")" && isType(near(-2)) && near(-3).text === "(") {
    return at(near(-3), `WGSL has no (type) casts; write ${typeFor(near(-2))}(...)`);
  }
  if (text === "++" || text === "--") {
    const name = near(near(-1).kind === "word" ? -1 : 1).text;
    return at(
      near(0),
      `${text} is a statement of its own, after its variable; write ${name}${text};`,
    );
  }
  if (text === "=" && /^[=!]=$/.test(near(-1).text)) {
    return at(near(-1), `write ${near(-1).text} in place of ${near(-1).text}=`);
  }
  if (text === "=" && /^(if|while|else)$/.test(first(0).text) && !message.includes("{")) {
    return at(near(0), "a condition cannot assign; write == to compare");
  }
  if (text === "=" && message.includes(";")) {
    return at(near(0), "an assignment has no value; write each one as a statement of its own");
  }
  if (text === "->") return at(near(0), "write . in place of ->");
  if (text === "(" && near(-2).text === ".") {
    const hint = near(-3).text === "Math" || near(-3).text === "np" ? "" : `${near(-3).text}, `;
    return at(near(-3), `WGSL has no methods; write ${near(-1).text}(${hint}...)`);
  }
  if ((text === "[" || text === "{") && near(-1).text === "=") {
    return at(near(0), "write a list as array(a, b, c)");
  }
  if (first(0).text === "for" && (first(1).text !== "(" || /^(in|of)$/.test(text))) {
    return at(first(0), "write a loop as for (var k = 0; k < n; k++) { ... }");
  }
  if (message.startsWith("Expected '{' after")) {
    return at(near(0), "a branch or loop needs braces, even for one statement; write { ... }");
  }
}

/** Where and why the parser stopped, given the `offset` and `message` that it reported. */
export function explainSyntaxError(
  source: Source,
  tokens: readonly Token[],
  offset: number,
  message: string,
): Explanation {
  const found = tokens.findIndex(({ end }) => end > offset);
  const index = found < 0 ? tokens.length : found;
  let [statement, depth] = [0, 0];
  tokens.slice(0, index).forEach(({ text }, k) => {
    depth += Number(text === "{") - Number(text === "}");
    const opensLoop = text === "(" && tokens[k - 1]?.text === "for" &&
      isType(tokens[k + 1] ?? NONE);
    if (";{}".includes(text) || opensLoop) statement = k + 1;
  });
  const near = (distance: number) => tokens[index + distance] ?? NONE;
  const scene: Scene = {
    near,
    first: (distance) => tokens[statement + distance] ?? NONE,
    message,
    isAtModuleScope: depth === 0,
    part: source.placeOf(offset).part,
  };
  const known = inWords(scene) ?? inDeclarations(scene) ?? inExpressions(scene);
  if (known) return known;
  if (message.startsWith("Expected ';'")) {
    return { start: near(-1).end, reason: "expected `;` here, to end the statement" };
  }
  const expected = message.replace(/^\w/, (letter) => letter.toLowerCase()).replace(/'/g, "`");
  const isOwn = near(0) !== NONE && source.isOwn(near(0).start);
  return {
    start: isOwn ? near(0).start : near(-1).end,
    reason: `${expected}, but found ${isOwn ? `\`${source.quote(near(0))}\`` : "the end"}`,
  };
}
