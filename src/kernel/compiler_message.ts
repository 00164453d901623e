/** A compile error, with its place in the whole shader. */
export interface Diagnosis {
  readonly reason: string;
  readonly line: number;
  readonly column: number;
}

/**
 * The cause and place of an error. Deno's compiler adds a listing whose line numbers are not the
 * user's, and for a type error it reports the enclosing function; the listing's first underline is
 * the real place.
 */
export function diagnose({ message, lineNum, linePos }: GPUCompilationMessage): Diagnosis {
  const [headline, ...listing] = message.trim().split("\n");
  const reason = headline.replace(/^Shader ('.*?' parsing|validation) error: /, "");
  const notes = listing.flatMap((line) => /^\s*= (?:note: )?(.*)/.exec(line)?.[1] ?? []);
  const underline = /^ *(\d+) │ │ .*\n *│ │ ([^^\n]*)\^(?:\^* (?!naga::)(\w.*))?/m.exec(message);
  if (!underline || !headline.startsWith("Shader validation")) {
    return { reason: [reason, ...notes].join("\n"), line: lineNum, column: linePos };
  }
  const causes = [underline[3] ?? [], notes].flat().join("; ")
    .replace(/Scalar\(Scalar \{ kind: (\w)\w*, width: (\d) \}\)/g, (_, kind, width) => {
      return kind === "B" ? "bool" : `${kind === "S" ? "i" : kind.toLowerCase()}${8 * width}`;
    })
    .replace(/ \[\d+\]/g, "");
  return { reason: causes || reason, line: Number(underline[1]), column: underline[2].length + 1 };
}
