import { show } from "../core/values.ts";

/** A stretch of a {@link Source}, in UTF-16 units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** One text of a program. A part with no name is generated. */
export interface Part {
  readonly name?: "helpers" | "body" | "source" | "text";
  readonly text: string;
}

/** A place in one of the user's own texts. Lines and columns count from 1. */
export interface Place {
  readonly part: NonNullable<Part["name"]>;
  readonly text: string;
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

/** Something to tell the user about the code at `offset`. */
export interface Remark {
  readonly offset: number;
  readonly reason: string;
}

/** Stops the front end. Code is `invalid` by the language's rules, or valid but `refused` by ours. */
export class Fault extends Error implements Remark {
  readonly kind: "invalid" | "refused";
  readonly offset: number;
  readonly reason: string;

  constructor(kind: Fault["kind"], offset: number, reason: string) {
    super(reason);
    this.kind = kind;
    this.offset = offset;
    this.reason = reason;
  }
}

export function invalid(at: Pick<Span, "start">, reason: string): never {
  throw new Fault("invalid", at.start, reason);
}

export function refuse(at: Pick<Span, "start">, reason: string): never {
  throw new Fault("refused", at.start, reason);
}

function positionOf(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split("\n");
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

const MAX_SOURCE_LENGTH = 2 ** 21;

function checkSourceLength(length: number): void {
  if (length > MAX_SOURCE_LENGTH) {
    throw new RangeError(
      `Cannot link ${length} characters of WGSL: the limit is ${MAX_SOURCE_LENGTH}`,
    );
  }
}

/** Text as editors and web pages give it, with WGSL's own line ends and spaces. */
export function checkText(part: string, text: unknown): string {
  if (typeof text !== "string") throw new TypeError(`${part} must be WGSL text; got ${show(text)}`);
  checkSourceLength(text.length);
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n").replace(/[\t\u00a0]/g, " ");
}

/** The parts of a program, each starting on a line of its own. */
export class Source {
  readonly text: string;
  readonly parts: readonly (Part & Span)[];

  constructor(parts: readonly Part[]) {
    checkSourceLength(parts.reduce((sum, { name, text }) => sum + (name ? text.length : 0), 0));
    let end = -1;
    this.parts = parts.map((part) => ({
      ...part,
      start: end + 1,
      end: end += 1 + part.text.length,
    }));
    this.text = parts.map(({ text }) => text).join("\n");
  }

  /** Whether the user wrote the text at `offset`. */
  isOwn(offset: number): boolean {
    return !!this.parts.findLast(({ start }) => start <= offset)?.name;
  }

  /** The user's place for `offset`. Generated text stands for the end of the user's text before it. */
  placeOf(offset: number): Place {
    const { name, text, start, end } =
      this.parts.findLast((part) => part.name && part.start <= offset) ??
        this.parts.find((part) => part.name)!;
    const within = offset > end ? text.trimEnd().length : Math.max(0, offset - start);
    return { part: name!, text, offset: within, ...positionOf(text, within) };
  }

  /** A remark as the user reads it: the place, the reason, and the line with a mark under it. */
  describe({ offset, reason }: Remark): string {
    const { part, text, line, column } = this.placeOf(offset);
    const from = Math.max(0, column - 60);
    const shown = text.split("\n")[line - 1].slice(from, from + 120);
    const mark = `${" ".repeat(Math.max(0, column - 1 - from))}^`;
    return `${part}, line ${line}, column ${column}: ${reason}\n${shown}\n${mark}`;
  }

  warn(warnings: readonly Remark[]): void {
    for (const warning of warnings) console.warn(`Lanewise: ${this.describe(warning)}`);
  }

  linkError({ offset, reason }: Remark): LinkError {
    const place = this.placeOf(offset);
    return new LinkError(reason, place.text, place.offset, place.part);
  }

  /** The text of `span` for a message, or "..." if that would be long. */
  quote({ start, end }: Span): string {
    return end - start > 40 ? "..." : this.text.slice(start, end).replace(/\s+/g, " ");
  }
}
