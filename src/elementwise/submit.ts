import type { DeviceArray } from "../gpu/array.ts";
import { bindSpan, isSameSpan, pieces, stage } from "../gpu/bindings.ts";
import { type Context, type Span, WORKGROUP_SIZE } from "../gpu/context.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ElementType } from "../core/values.ts";
import type { Operation, Source } from "./operation.ts";
import { packedSource, packLength, packsPerThread } from "./packed.wgsl.ts";
import { elementwiseSource, storesPerThread } from "./shader.wgsl.ts";

/** An operand on the GPU, or the job words of a scalar. */
export type Checked = Span | number[];

/** Below this, packs gain less than a second shader and a dispatch for the remainder cost. */
export const LEAST_PACKED_LENGTH = 2 ** 14;

/** A checked call. */
interface Work {
  readonly context: Context;
  readonly operation: Operation;
  readonly operands: readonly Checked[];
  readonly sources: readonly Source[];
  readonly out: Span;
}

/** Runs elements `begin` up to `end`, which fit a binding, in packs of `pack` elements. */
function dispatch(work: Work, begin: number, end: number, pack: number): void {
  const { context, operation, operands, sources, out } = work;
  const { inputs, output } = operation;
  const program = context.program(`${operation.key} (${sources}) by ${pack}`, (target) => ({
    source: pack > 1
      ? packedSource(operation, sources, pack, target)
      : elementwiseSource(operation, sources, target),
    access: [
      "read_write",
      ...sources.filter((from) => from === "array").map(() => "read" as const),
    ],
  }));
  const slice = ({ buffer, byteOffset }: Span, type: ElementType): Span => ({
    buffer,
    byteOffset: byteOffset + begin * bytesOf(type),
    byteLength: (end - begin) * bytesOf(type),
  });

  const items = (end - begin) / pack;
  const results = bindSpan(context, slice(out, output));
  const skip = results.skip / (pack * bytesOf(output));
  const job = [items - 1, skip, 0, 0];
  const bindings = [results.binding];
  const staged: Span[] = [];
  operands.forEach((operand, k) => {
    if (Array.isArray(operand)) return job.push(...operand);
    if (sources[k] === "out") return job.push(skip, 0, 0, 0);
    let span = slice(operand, inputs[k]);
    // WebGPU refuses to bind one buffer for both reading and writing.
    if (span.buffer === out.buffer) staged.push(span = stage(context, span));
    const bound = bindSpan(context, span);
    bindings.push(bound.binding);
    job.push(bound.skip / (pack * bytesOf(inputs[k])), 0, 0, 0);
  });

  const stores = output === "f16" && pack === 1 ? Math.ceil((items + skip % 2) / 2) : items;
  const perThread = pack > 1
    ? packsPerThread(operation, context.target)
    : storesPerThread(operation, context.target);
  context.dispatch(program, job, bindings, Math.ceil(stores / (perThread * WORKGROUP_SIZE)));
  for (const { buffer } of staged) context.buffers.release(buffer);
}

/** Submits `operation` over checked operands: in packs where they allow it, and the rest singly. */
export function submit(
  context: Context,
  operation: Operation,
  operands: readonly Checked[],
  out: DeviceArray<ElementType>,
): void {
  const sources = operands.map((operand): Source =>
    Array.isArray(operand) ? "scalar" : isSameSpan(operand, out) ? "out" : "array"
  );
  const work = { context, operation, operands, sources, out };
  const sizes = [operation.output, ...operation.inputs].map(bytesOf);
  const pack = packLength(operation, context.target);
  const packs = pack > 1 && out.length >= LEAST_PACKED_LENGTH &&
    [out, ...operands].every((span, k) =>
      Array.isArray(span) || span.byteOffset % (pack * sizes[k]) === 0
    );

  for (const [begin, end] of pieces(context, out.length, Math.max(...sizes))) {
    const middle = packs ? end - end % pack : begin;
    if (begin < middle) dispatch(work, begin, middle, pack);
    if (middle < end) dispatch(work, middle, end, 1);
  }
}
