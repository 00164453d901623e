import type { GpuError } from "../device/errors.ts";
import type { Outcome } from "../device/monitor.ts";
import { overlaps, partOf, type Span } from "./spans.ts";
import type { Step } from "./steps.ts";

const MAX_BACKLOG = 2 ** 13;

/** Bytes that failed work wrote, or that were computed from such. */
interface Spoilt {
  readonly span: Span;
  readonly failure: GpuError;
}

/** What is left of `spoilt` once `span` is overwritten. */
function without(spoilt: Spoilt, span: Span): Spoilt[] {
  if (!overlaps(spoilt.span, span)) return [spoilt];
  const begin = span.byteOffset - spoilt.span.byteOffset;
  return [partOf(spoilt.span, 0, begin), partOf(spoilt.span, begin + span.byteLength)]
    .filter(({ byteLength }) => byteLength > 0)
    .map((rest) => ({ ...spoilt, span: rest }));
}

/**
 * Knows which bytes a failure has spoilt. WebGPU tells of a failure only later, so the ledger goes
 * through the steps behind the queue, as their outcomes arrive.
 */
export class Ledger {
  readonly #spoilt = new WeakMap<GPUBuffer, Spoilt[]>();
  readonly #onBacklog: () => void;
  #replayed: Promise<void> = Promise.resolve();
  #backlog = 0;

  /** `onBacklog` hears when many steps wait, as they do behind flags that nobody has read. */
  constructor(onBacklog: () => void) {
    this.#onBacklog = onBacklog;
  }

  /** Adds steps that all fail if `outcome` is a failure. */
  add(steps: readonly Step[] | Promise<readonly Step[]>, outcome?: Outcome): void {
    const count = "length" in steps ? steps.length : 0;
    if (this.#backlog > MAX_BACKLOG) this.#onBacklog();
    this.#backlog += count;
    this.#replayed = this.#replayed.then(async () => {
      const failure = await outcome;
      for (const step of await steps) {
        if (step.checked) await step.checked;
        this.#replay(step, failure ?? step.failure);
      }
      this.#backlog -= count;
    });
  }

  #replay({ spans, access, onVerdict }: Step, failure?: GpuError): void {
    access.forEach((mode, at) => {
      if (mode !== "write") failure ??= this.#failureIn(spans[at]);
    });
    access.forEach((mode, at) => {
      if (mode === "write" || (failure && mode === "read_write")) this.#mark(spans[at], failure);
    });
    onVerdict?.(failure);
  }

  #failureIn(span: Span): GpuError | undefined {
    return this.#spoilt.get(span.buffer)?.find((spoilt) => overlaps(spoilt.span, span))?.failure;
  }

  #mark(span: Span, failure?: GpuError): void {
    const before = this.#spoilt.get(span.buffer);
    if (!before && !failure) return;
    const after = before?.flatMap((spoilt) => without(spoilt, span)) ?? [];
    if (failure) after.push({ span, failure });
    this.#spoilt.set(span.buffer, after);
  }
}
