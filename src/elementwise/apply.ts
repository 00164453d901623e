import { checkArray, DeviceArray } from "../gpu/array.ts";
import { bindSpan, isSameSpan, overlaps, pieces, stage } from "../gpu/bindings.ts";
import { type Context, type Span, WORKGROUP_SIZE } from "../gpu/context.ts";
import { bytesOf } from "../gpu/types.ts";
import { type ElementType, encodeValue, show } from "../link/values.ts";
import { elementwiseSource, type Operation, type Source, storesPerThread } from "./shader.wgsl.ts";

export type { Operation };

/** A scalar operand that is `x` at even elements and `y` at odd ones. */
export class Alternating {
  constructor(readonly x: unknown, readonly y: unknown) {}
}

/** An operand on the GPU, or the job words of a scalar. */
type Checked = Span | number[];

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
    if (operand instanceof Alternating) {
      return [...encodeValue(what, operand.x, type), ...encodeValue(what, operand.y, type)];
    }
    if (typeof operand === "number" || typeof operand === "bigint") {
      const words = encodeValue(what, operand, type);
      return [...words, ...words];
    }
    return checkLength(what, checkArray(what, operand, [type], first.context), first.length);
  });
  return { checked, context: first.context, length: first.length };
}

function checkLength<A extends DeviceArray>(what: string, array: A, length: number): A {
  if (array.length === length) return array;
  throw new RangeError(
    `${what} has length ${array.length}, but the first array has ${length}: they must be equal`,
  );
}

function checkAliasing(call: string, operands: readonly Checked[], out: Span): void {
  operands.forEach((operand, k) => {
    if (Array.isArray(operand) || isSameSpan(operand, out) || !overlaps(operand, out)) return;
    const bytes = (span: Span) => `${span.byteOffset} to ${span.byteOffset + span.byteLength}`;
    throw new RangeError(
      `The out of ${call} (bytes ${bytes(out)}) partly overlaps operand ${k + 1} ` +
        `(bytes ${bytes(operand)}): they must be the same elements or share none`,
    );
  });
}

function slice(span: Span, type: ElementType, begin: number, end: number): Span {
  const bytes = bytesOf(type);
  const byteOffset = span.byteOffset + begin * bytes;
  return { buffer: span.buffer, byteOffset, byteLength: (end - begin) * bytes };
}

function run(
  context: Context,
  operation: Operation,
  operands: readonly Checked[],
  out: DeviceArray<ElementType>,
): void {
  const { inputs, output } = operation;
  const sources = operands.map((operand): Source =>
    Array.isArray(operand) ? "scalar" : isSameSpan(operand, out) ? "out" : "array"
  );
  const program = context.program(
    `${operation.key} (${sources})`,
    (target) => elementwiseSource(operation, sources, target),
  );
  const perGroup = WORKGROUP_SIZE * storesPerThread(operation, context.target);

  for (
    const [begin, end] of pieces(context, out.length, Math.max(...[output, ...inputs].map(bytesOf)))
  ) {
    const results = bindSpan(context, slice(out, output, begin, end));
    const skip = results.skip / bytesOf(output);
    const job = [end - begin - 1, skip, 0, 0];
    const bindings = [results.binding];
    const staged: Span[] = [];
    operands.forEach((operand, k) => {
      if (Array.isArray(operand)) return job.push(...operand);
      if (sources[k] === "out") return job.push(skip, 0, 0, 0);
      let span = slice(operand, inputs[k], begin, end);
      // WebGPU refuses to bind one buffer for both reading and writing.
      if (span.buffer === out.buffer) staged.push(span = stage(context, span));
      const bound = bindSpan(context, span);
      bindings.push(bound.binding);
      job.push(bound.skip / bytesOf(inputs[k]), 0, 0, 0);
    });
    const stores = output === "f16" ? Math.ceil((end - begin + skip % 2) / 2) : end - begin;
    context.dispatch(program, job, bindings, Math.ceil(stores / perGroup));
    for (const { buffer } of staged) context.buffers.release(buffer);
  }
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
  const results = out === undefined
    ? DeviceArray.allocate<T>(context, operation.output, length)
    : checkLength(what, checkArray<T>(what, out, [operation.output], context), length);
  checkAliasing(call, checked, results);
  if (length > 0) run(context, operation, checked, results);
  return results;
}
