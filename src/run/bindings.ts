// WebGPU binds a span only if it is not empty, starts at an aligned offset, and is not read from a
// buffer that the same dispatch writes, nor written through two bindings. Any other goes through a
// temporary copy.

import type { Pipeline } from "./pipeline.ts";
import type { Recorder } from "./recorder.ts";
import { overlaps, partOf, type Span, widened } from "./spans.ts";

/** Whether span `at` of those for `pipeline` can be bound as it is. */
export function isBindable(
  { arrays }: Pipeline,
  spans: readonly Span[],
  at: number,
  alignment: number,
): boolean {
  const { buffer, byteOffset, byteLength } = spans[at];
  if (byteLength === 0 || (!arrays[at].startUnit && byteOffset % alignment !== 0)) return false;
  // A span that is bound in place is bound from before its start.
  const reach = arrays[at].access !== "read" && arrays[at].startUnit &&
    widened(spans[at], alignment);
  if (arrays[at].access !== "read" && !reach) return true;
  return !spans.some((other, n) =>
    n !== at && arrays[n].access !== "read" &&
    (reach ? overlaps(reach, other) : other.buffer === buffer)
  );
}

/** Calls `use` with spans that can stand for `spans`, then copies back what it wrote. */
export function withCopies(
  recorder: Recorder,
  pipeline: Pipeline,
  spans: readonly Span[],
  alignment: number,
  use: (bindable: Span[]) => void,
): void {
  recorder.batch(() => {
    const bindable = spans.map((span, at) => {
      if (isBindable(pipeline, spans, at, alignment)) return span;
      if (span.byteLength === 0) {
        return recorder.temporary(pipeline.arrays[at].itemBytes!, { zeroed: true });
      }
      const words = widened(span);
      const copy = recorder.temporary(words.byteLength);
      recorder.copy(words, copy);
      const lead = span.byteOffset - words.byteOffset;
      return partOf(copy, lead, lead + span.byteLength);
    });
    use(bindable);
    spans.forEach((span, at) => {
      const isCopied = bindable[at] !== span && span.byteLength > 0;
      if (isCopied && pipeline.access[at] !== "read") {
        recorder.copy(widened(bindable[at]), widened(span));
      }
    });
  });
}
