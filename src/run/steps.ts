import type { GpuError } from "../device/errors.ts";
import type { Span } from "./spans.ts";

/** How a step uses a span. `"write"` replaces all of it, and owes nothing to what was there. */
export type Access = "read" | "write" | "read_write";

/** One thing that happens to memory, in queue order. */
export interface Step {
  /** What it does, for an error. */
  readonly label: string;
  /** The spans that it uses. Any past the last `access` are the library's own bookkeeping. */
  readonly spans: readonly Span[];
  readonly access: readonly Access[];
  /** Absent if the step only tells the ledger something. */
  readonly encode?: (commands: Commands) => void;
  /** For a shader that can fail the work: settles once `failure` says whether it did. */
  checked?: Promise<void>;
  failure?: GpuError;
  /** Hears whether a failure has spoilt the step. */
  readonly onVerdict?: (failure?: GpuError) => void;
}

/** A command encoder, in which neighbouring dispatches share a pass. */
export class Commands {
  readonly #encoder: GPUCommandEncoder;
  #pass?: GPUComputePassEncoder;
  #pipeline?: GPUComputePipeline;

  constructor(encoder: GPUCommandEncoder) {
    this.#encoder = encoder;
  }

  passFor(pipeline: GPUComputePipeline): GPUComputePassEncoder {
    this.#pass ??= this.#encoder.beginComputePass();
    if (pipeline !== this.#pipeline) this.#pass.setPipeline(this.#pipeline = pipeline);
    return this.#pass;
  }

  outsidePass(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = this.#pipeline = undefined;
    return this.#encoder;
  }
}

/** Copies whole words to another buffer. */
export function copyStep(label: string, from: Span, to: Span): Step {
  return {
    label,
    spans: [from, to],
    access: ["read", "write"],
    encode: (commands) =>
      commands.outsidePass()
        .copyBufferToBuffer(from.buffer, from.byteOffset, to.buffer, to.byteOffset, to.byteLength),
  };
}

/** Says that what `span` holds no longer matters. */
export function discardStep(span: Span): Step {
  return { label: "Discarding an array", spans: [span], access: ["write"] };
}

/** Zeroes whole words. */
export function clearStep(span: Span): Step {
  return {
    ...discardStep(span),
    label: "Clearing an array",
    encode: (commands) =>
      commands.outsidePass().clearBuffer(span.buffer, span.byteOffset, span.byteLength),
  };
}
