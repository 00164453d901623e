import { checkArray, DeviceArray } from "../gpu/array.ts";
import { bytesOf } from "../gpu/types.ts";
import { isSameSpan, overlaps, type Span } from "../run/spans.ts";
import { type ElementType, encodeValue, show } from "../core/values.ts";
import type { Operation } from "./operation.ts";
import { type Checked, submit } from "./submit.ts";

/** A scalar operand that is `x` at even elements and `y` at odd ones. */
export class Alternating {
  constructor(readonly x: unknown, readonly y: unknown) {}
}

export function packOf(what: string, type: ElementType, even: unknown, odd: unknown): number[] {
  const [x, y] = [encodeValue(what, even, type), encodeValue(what, odd, type)];
  return bytesOf(type) === 8 ? [...x, ...y] : [x[0], y[0], x[0], y[0]];
}

function checkOperands(call: string, types: readonly ElementType[], operands: readonly unknown[]) {
  const first = operands.find((operand) => operand instanceof DeviceArray);
  if (!first) {
    const given = operands.map((operand) =>
      operand instanceof Alternating ? "a pair" : show(operand)
    );
    throw new TypeError(`${call} needs a GpuArray among its operands; got ${given.join(", ")}`);
  }
  const checked = types.map((type, k): Checked => {
    const what = `Operand ${k + 1} of ${call}`;
    const operand = operands[k];
    if (operand instanceof Alternating) return packOf(what, type, operand.x, operand.y);
    if (typeof operand === "number" || typeof operand === "bigint") {
      return packOf(what, type, operand, operand);
    }
    return checkLength(what, checkArray(what, operand, [type], first.context), first.length);
  });
  return { checked, context: first.context, length: first.length };
}

export function checkLength<A extends DeviceArray>(what: string, array: A, length: number): A {
  if (array.length === length) return array;
  throw new RangeError(
    `${what} has length ${array.length}, but the first array has ${length}: they must be equal`,
  );
}

/** Throws unless `out` is the same bytes as the operand called `name`, or none of them. */
export function checkOverlap(call: string, name: string, operand: Span, out: Span): void {
  if (isSameSpan(operand, out) || !overlaps(operand, out)) return;
  const bytes = (span: Span) => `${span.byteOffset} to ${span.byteOffset + span.byteLength}`;
  throw new RangeError(
    `The out of ${call} (bytes ${bytes(out)}) partly overlaps ${name} ` +
      `(bytes ${bytes(operand)}): they must be the same elements or share none`,
  );
}

export function checkAliasing(call: string, operands: readonly Checked[], out: Span): void {
  operands.forEach((operand, k) => {
    if (!Array.isArray(operand)) checkOverlap(call, `operand ${k + 1}`, operand, out);
  });
}

/** `x` as it is now, for the rest of the batch: a copy, if writing `out` could change it. */
export function snapshotIfIn(x: DeviceArray, out: Span): Span {
  if (!overlaps(x, out)) return x;
  const copy = x.context.recorder.temporary(x.byteLength);
  x.context.recorder.copy(x, copy);
  return copy;
}

/**
 * Checks `operands` (arrays, numbers or {@link Alternating} pairs) and `out`, then submits
 * `operation` over them. `call` is the public name, for errors.
 */
export function applyElementwise<T extends ElementType>(
  call: string,
  operation: Operation & { output: T },
  operands: readonly unknown[],
  out: unknown,
): DeviceArray<T> {
  const { checked, context, length } = checkOperands(call, operation.inputs, operands);
  const what = `The out of ${call}`;
  const given = out === undefined
    ? undefined
    : checkLength(what, checkArray<T>(what, out, [operation.output], context), length);
  if (given) checkAliasing(call, checked, given);
  return context.recorder.batch(() => {
    const results = given ?? DeviceArray.allocate<T>(context, operation.output, length);
    submit(operation, checked, results);
    return results;
  });
}
