// The runtime's own compile errors, for the few mistakes that the checker has no words for.

import type { LinkedProgram } from "./program.ts";

/** Deno's compiler prints its own data structures. These are the user's words for them. */
function inPlainWords(reason: string): string {
  return reason
    .replace(/\n.*TypeFlags.*/g, "")
    .replace(/(?:Scalar\()?Scalar \{ kind: (\w)\w*, width: (\d) \}\)?/g, (_, kind, width) => {
      return kind === "B" ? "bool" : `${kind === "S" ? "i" : kind.toLowerCase()}${8 * width}`;
    })
    .replace(/Vector \{ size: (\w+), scalar: (\w+) \}/g, (_, size, scalar) => {
      return `vec${["Bi", "Tri", "Quad"].indexOf(size) + 2}<${scalar}>`;
    })
    .replace(/(?:Some|Handle|Value)\(([^()]*)\)/g, "$1")
    .replace(/ ?\[\d+\]/g, "")
    .replace(/ ?\b[A-Z]\w* \{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}/g, "")
    .replace(/\b(?:lanewise_(?:\d+_)?|lw_)(\w+)/g, "$1");
}

/**
 * Deno's compiler adds a listing whose line numbers are not the user's, and for a type error it
 * reports the enclosing function; the listing's first underline is the real place.
 */
function causeAndPlace(
  { message, lineNum, linePos }: GPUCompilationMessage,
): [string, number, number] {
  const [headline, ...listing] = message.trim().split("\n");
  const reason = headline.replace(/^Shader ('.*?' parsing|validation) error: /, "");
  const notes = listing.flatMap((line) => /^\s*= (?:note: )?(.*)/.exec(line)?.[1] ?? []);
  const underline = /^ *(\d+) │ │ .*\n *│ │ ([^^\n]*)\^(?:\^* (?!naga::)(\w.*))?/m.exec(message);
  if (!underline || !headline.startsWith("Shader validation")) {
    return [[reason, ...notes].join("\n"), lineNum, linePos];
  }
  return [
    [underline[3] ?? [], notes].flat().join("; ") || reason,
    Number(underline[1]),
    underline[2].length + 1,
  ];
}

/** The cause of an error in `linked`, and its place in the source if it has one. */
export function diagnose(
  message: GPUCompilationMessage,
  linked: LinkedProgram,
): { reason: string; offset?: number } {
  const [cause, line, column] = causeAndPlace(message);
  const lineStart = linked.code.split("\n", Math.max(0, line - 1)).reduce(
    (sum, { length }) => sum + length + 1,
    0,
  );
  return {
    reason: inPlainWords(cause),
    offset: line > 0 ? linked.sourceOffsetOf(lineStart + column - 1) : undefined,
  };
}
