// Shapes of WGSL that end Deno's process, most by overflowing its compiler's stack, or that hang it.

import type { Fault, Token } from "./tokens.ts";

const MAX_NESTING = 60;
const MAX_CHAIN = 1000;
const MAX_BRANCHES = 128;
const MAX_TEMPLATE_ARGUMENTS = 256;
const MAX_DECLARATION_DEPTH = 500;
const MAX_INLINED_TOKENS = 2 ** 22;

/** An open bracket: the operators that lead to it, and the longest chain seen inside it. */
interface Level {
  readonly before: number;
  longest: number;
  branches: number;
}

/** The first place where brackets nest, or operators or branches follow each other, past a limit. */
export function findTooDeep(tokens: readonly Token[]): Fault | undefined {
  const levels: Level[] = [{ before: 0, longest: 0, branches: 0 }];
  let chain = 0;
  for (const [at, token] of tokens.entries()) {
    const { text } = token;
    const level = levels[levels.length - 1];
    if ("([{".includes(text)) {
      chain = text === "{" ? 0 : chain + 1;
      levels.push({ before: chain, longest: chain, branches: level.branches });
    } else if (")]}".includes(text)) {
      chain = text === "}" ? 0 : Math.max(chain, level.longest);
      if (levels.length > 1) levels.pop();
    } else if (text === "," || text === ";") {
      level.longest = Math.max(level.longest, chain);
      chain = level.before;
    } else if (text === "if") {
      const outer = levels[levels.length - 2]?.branches ?? 0;
      level.branches = tokens[at - 1]?.text === "else" ? level.branches + 1 : outer;
    } else if (!token.isWord && !/^\d/.test(text)) {
      // Each && and || is a branch inside the last one.
      const isBranch = "&|".includes(text) && tokens[at - 1]?.text === text;
      chain += isBranch ? Math.floor(MAX_CHAIN / MAX_BRANCHES) - 3 : 1;
    }

    if (levels.length > MAX_NESTING + 1) {
      return { token, reason: `brackets nest more than ${MAX_NESTING} deep` };
    }
    if (level.branches > MAX_BRANCHES) {
      return {
        token,
        reason: `more than ${MAX_BRANCHES} else-if branches follow each other; use a switch`,
      };
    }
    if (chain > MAX_CHAIN) {
      return {
        token,
        reason: `an expression is too long (about ${MAX_CHAIN} operators); split it with let`,
      };
    }
  }
}

/** Whether the word at `at` may refer to a declaration: it names no member, attribute or new local. */
function isUse(tokens: readonly Token[], at: number): boolean {
  return !/^([.@]|let|var)$/.test(tokens[at - 1]?.text) && tokens[at + 1]?.text !== ":";
}

/** The first declaration that depends on too long a chain of others, or inlines to too much code. */
export function findTooLarge(
  tokens: readonly Token[],
  declared: readonly Token[],
): Fault | undefined {
  interface Node {
    token: Token;
    uses: Node[];
    isFunction: boolean;
    size: number;
    depth: number;
  }
  const nodes = new Map(
    declared.map((
      token,
    ): [string, Node] => [token.text, { token, uses: [], isFunction: false, size: 0, depth: 0 }]),
  );
  let current: Node | undefined;
  tokens.forEach((token, at) => {
    const node = nodes.get(token.text);
    if (node?.token === token) [current, node.isFunction] = [node, tokens[at - 1]?.text === "fn"];
    else if (node && isUse(tokens, at)) current?.uses.push(node);
    if (current) current.size++;
  });

  const visit = (node: Node, depth: number): Fault | undefined => {
    if (node.depth === 0 && depth <= MAX_DECLARATION_DEPTH) {
      node.depth = 1;
      for (const used of node.uses) {
        const fault = visit(used, depth + 1);
        if (fault) return fault;
        node.depth = Math.max(node.depth, used.depth + 1);
        if (used.isFunction && used !== node) node.size += used.size;
      }
    }
    if (Math.max(depth, node.depth) > MAX_DECLARATION_DEPTH) {
      return {
        token: node.token,
        reason: `declarations depend on each other more than ${MAX_DECLARATION_DEPTH} deep`,
      };
    }
    if (node.size > MAX_INLINED_TOKENS) {
      return {
        token: node.token,
        reason: `this has over ${MAX_INLINED_TOKENS} tokens once its calls are inlined; use a loop`,
      };
    }
  };
  for (const node of nodes.values()) {
    const fault = visit(node, 1);
    if (fault) return fault;
  }
}

/** The first list in angle brackets that is so long that reporting it would take Deno minutes. */
export function findLongTemplate(tokens: readonly Token[]): Fault | undefined {
  // For each open bracket, the commas since a "<" in it that is still open.
  const commas = [-Infinity];
  for (const token of tokens) {
    const top = commas.length - 1;
    if ("([{".includes(token.text)) commas.push(-Infinity);
    else if (")]}".includes(token.text)) commas.length = Math.max(1, top);
    else if (token.text === "<") commas[top] = Math.max(0, commas[top]);
    else if (">;".includes(token.text)) commas[top] = -Infinity;
    else if (token.text === "," && ++commas[top] > MAX_TEMPLATE_ARGUMENTS) {
      return { token, reason: `more than ${MAX_TEMPLATE_ARGUMENTS} arguments follow a "<"` };
    }
  }
}

/** The first bit count that may be of a bare 64-bit integer, on which Deno's compiler aborts. */
export function findWideBitCount(tokens: readonly Token[]): Fault | undefined {
  if (!tokens.some(({ text }) => /^([iu]64|\d\w*l[iu])$/.test(text))) return undefined;
  const token = tokens.find(({ text }, at) =>
    /^(countLeadingZeros|firstLeadingBit|reverseBits)$/.test(text) &&
    !/^[iu]32$/.test(tokens[at + 2]?.text)
  );
  return token && {
    token,
    reason:
      `${token.text} of a 64-bit integer would abort Deno, so beside u64 or i64 its argument must be written u32(...) or i32(...)`,
  };
}
