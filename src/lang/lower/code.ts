import type { Source, Span } from "../source.ts";

/** Text that is being put together: generated strings, spans of the source, and copies from later on. */
export type Code = string | Span | readonly Code[] | { readonly copy: Code };

/** An empty span, which makes the generated text after it stand for that place in the source. */
export const mark = ({ start }: Pick<Span, "start">): Span => ({ start, end: start });

export function joined(items: readonly Code[], separator: string = ", "): Code {
  return items.map((item, k) => k === 0 ? item : [separator, item]);
}

export function called(name: Code, operands: readonly Code[]): Code {
  const code = [name, "("];
  operands.forEach((operand, k) => k === 0 ? code.push(operand) : code.push(", ", operand));
  code.push(")");
  return code;
}

/** Finished text, and the way back from it. */
export class Rendering {
  /** Each span's place in the text, in order. */
  readonly #map: { at: number; span: Span }[] = [];
  readonly #source: string;
  readonly #bareText: string;
  #text = "";
  #done = 0;

  /**
   * A span that comes in the source's order stays on its line. One that is moved back or repeated
   * loses its comments and line ends, so that it moves nothing else.
   */
  constructor(code: Code, source: Source, bareText: string) {
    this.#source = source.text;
    this.#bareText = bareText;
    this.#pushAll(code, false);
  }

  get text(): string {
    return this.#text;
  }

  /** The place in the source that the text at `offset` comes from, if there is one. */
  sourceOffsetOf(offset: number): number | undefined {
    const found = offset < this.#text.length
      ? this.#map.findLast(({ at }) => at <= offset)
      : undefined;
    return found && Math.min(found.span.end, found.span.start + offset - found.at);
  }

  #pushAll(code: Code, isCopy: boolean): void {
    if (typeof code === "string") this.#text += code;
    else if (Array.isArray(code)) {
      for (let k = 0; k < code.length; k++) this.#pushAll(code[k], isCopy);
    } else if ("copy" in code) this.#pushAll(code.copy, true);
    else this.#pushSpan(code as Span, isCopy);
  }

  #pushSpan(span: Span, isCopy: boolean): void {
    const { start, end } = span;
    const isInOrder = !isCopy && start >= this.#done;
    for (; isInOrder && this.#done < start; this.#done++) {
      if (this.#source[this.#done] === "\n") this.#text += "\n";
    }
    this.#map.push({ at: this.#text.length, span });
    if (start === end) return;
    this.#text += isInOrder
      ? this.#source.slice(start, end)
      : this.#bareText.slice(start, end).replaceAll("\n", " ");
    if (isInOrder) this.#done = end;
  }
}
