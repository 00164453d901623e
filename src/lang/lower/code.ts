import type { Source, Span } from "../source.ts";

/** Text that is being put together: generated strings, spans of the source, and copies from later on. */
export type Code = string | Span | readonly Code[] | { readonly copy: Code };

/** An empty span, which makes the generated text after it stand for that place in the source. */
export const mark = ({ start }: Pick<Span, "start">): Span => ({ start, end: start });

export function joined(items: readonly Code[], separator: string = ", "): Code {
  return items.map((item, k) => k === 0 ? item : [separator, item]);
}

export function called(name: Code, operands: readonly Code[]): Code {
  return [name, "(", joined(operands), ")"];
}

/** Finished text, and the way back from it. */
export class Rendering {
  readonly #pieces: string[] = [];
  /** Each span's place in the text, in order. */
  readonly #map: { at: number; span: Span }[] = [];
  readonly #source: string;
  readonly #bareText: string;
  #length = 0;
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
    return this.#pieces.join("");
  }

  /** The place in the source that the text at `offset` comes from, if there is one. */
  sourceOffsetOf(offset: number): number | undefined {
    const found = offset < this.#length ? this.#map.findLast(({ at }) => at <= offset) : undefined;
    return found && Math.min(found.span.end, found.span.start + offset - found.at);
  }

  #push(text: string): void {
    this.#pieces.push(text);
    this.#length += text.length;
  }

  #pushAll(code: Code, isCopy: boolean): void {
    for (const pending = [code]; pending.length > 0;) {
      const next = pending.pop()!;
      if (typeof next === "string") this.#push(next);
      else if ("start" in next) this.#pushSpan(next, isCopy);
      else if ("copy" in next) this.#pushAll(next.copy, true);
      else for (let k = next.length - 1; k >= 0; k--) pending.push(next[k]);
    }
  }

  #pushSpan(span: Span, isCopy: boolean): void {
    const { start, end } = span;
    const isInOrder = !isCopy && start >= this.#done;
    if (isInOrder && start > this.#done) {
      this.#push(this.#source.slice(this.#done, start).replace(/[^\n]+/g, ""));
    }
    this.#map.push({ at: this.#length, span });
    this.#push(
      isInOrder
        ? this.#source.slice(start, end)
        : this.#bareText.slice(start, end).replaceAll("\n", " "),
    );
    if (isInOrder) this.#done = end;
  }
}
