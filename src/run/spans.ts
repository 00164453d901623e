/** Bytes of a buffer. */
export interface Span {
  readonly buffer: GPUBuffer;
  readonly byteOffset: number;
  readonly byteLength: number;
}

export function spanOf(buffer: GPUBuffer, byteLength: number = buffer.size): Span {
  return { buffer, byteOffset: 0, byteLength };
}

/** Bytes `begin` up to `end` of `span`. */
export function partOf(span: Span, begin: number, end: number = span.byteLength): Span {
  return { buffer: span.buffer, byteOffset: span.byteOffset + begin, byteLength: end - begin };
}

/** `span`, widened to start at a multiple of `alignment` and to end with a whole word. */
export function widened(span: Span, alignment: number = 4): Span {
  const lead = span.byteOffset % alignment;
  return partOf(span, -lead, roundUp(lead + span.byteLength, 4) - lead);
}

export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

export function isSameSpan(a: Span, b: Span): boolean {
  return a.buffer === b.buffer && a.byteOffset === b.byteOffset && a.byteLength === b.byteLength;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.buffer === b.buffer &&
    Math.max(a.byteOffset, b.byteOffset) <
      Math.min(a.byteOffset + a.byteLength, b.byteOffset + b.byteLength);
}
