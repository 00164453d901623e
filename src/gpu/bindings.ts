import type { Context, Span } from "./context.ts";

/** A binding that covers a span, which starts `skip` bytes into it. */
export interface Bound {
  readonly binding: GPUBufferBinding;
  readonly skip: number;
}

/** Binds a span that is not empty, from the aligned offset below it to the end of its last word. */
export function bindSpan(context: Context, span: Span): Bound {
  const skip = span.byteOffset % context.bindingAlignment;
  const size = Math.ceil((skip + span.byteLength) / 4) * 4;
  return { binding: { buffer: span.buffer, offset: span.byteOffset - skip, size }, skip };
}

/**
 * Cuts `length` elements into `[begin, end)` pieces that each fit a binding at any offset. All but
 * the last are a multiple of 2^16 elements long.
 */
export function* pieces(
  context: Context,
  length: number,
  elementBytes: number,
): Generator<[number, number]> {
  const fitting = (context.maxBindingBytes - context.bindingAlignment) / elementBytes;
  const step = Math.floor(fitting / 2 ** 16) * 2 ** 16;
  for (let begin = 0; begin < length; begin += step) yield [begin, Math.min(length, begin + step)];
}

export function isSameSpan(a: Span, b: Span): boolean {
  return a.buffer === b.buffer && a.byteOffset === b.byteOffset && a.byteLength === b.byteLength;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.buffer === b.buffer &&
    Math.max(a.byteOffset, b.byteOffset) <
      Math.min(a.byteOffset + a.byteLength, b.byteOffset + b.byteLength);
}

/** A copy of `span` in a scratch buffer, which the caller releases. */
export function stage(context: Context, span: Span): Span {
  const skip = span.byteOffset % 4;
  const byteLength = Math.ceil((skip + span.byteLength) / 4) * 4;
  const buffer = context.scratch(byteLength);
  context.copy({ buffer: span.buffer, byteOffset: span.byteOffset - skip, byteLength }, buffer);
  return { buffer, byteOffset: skip, byteLength: span.byteLength };
}
