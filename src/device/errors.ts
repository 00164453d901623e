/** What kind of failure a {@link GpuError} reports. */
export type GpuErrorKind = "adapter" | "compile" | "memory" | "lost" | "validation" | "loop";

/** Where an error lies in the caller's own WGSL. */
export interface SourceLocation {
  /** The option that holds the text. */
  readonly part: "body" | "helpers";
  /** The line in that text, from 1. */
  readonly line: number;
  /** The column in that line, from 1. */
  readonly column: number;
}

/** A failure on the device, as opposed to a bad argument. */
export class GpuError extends Error {
  /** What failed. */
  readonly kind: GpuErrorKind;
  /** For a compile error or a failed check in the caller's WGSL, its place. */
  readonly location?: SourceLocation;

  /** Made by the library. */
  constructor(
    kind: GpuErrorKind,
    message: string,
    options: { cause?: unknown; location?: SourceLocation } = {},
  ) {
    super(message, options);
    this.name = "GpuError";
    this.kind = kind;
    this.location = options.location;
  }
}
