import type { ElementType } from "../core/values.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { bytesOf } from "../gpu/types.ts";
import { WORKGROUP_SIZE } from "../run/shader.ts";
import { isSameSpan, partOf, type Span } from "../run/spans.ts";
import { operandName, type Operation, type Source } from "./operation.ts";
import { elementwise, isHalfWord, packLength, storesPerThread } from "./shader.wgsl.ts";

/** An operand on the GPU, or a scalar: the words of a pack of its even and odd values in turn. */
export type Checked = Span | number[];

/** Below this, packs gain less than a second shader and a dispatch for the remainder cost. */
export const LEAST_PACKED_LENGTH = 2 ** 14;

/**
 * Runs `operation` over checked operands: in packs where they allow it, and the rest singly. An
 * array of one element stands for all. `numbers` are the words of the operation's own.
 */
export function submit(
  operation: Operation,
  operands: readonly Checked[],
  out: DeviceArray<ElementType>,
  numbers?: readonly number[],
): void {
  const { context, length } = out;
  const { target } = context;
  const sizes = [operation.output, ...operation.inputs].map(bytesOf);
  const sources = operands.map((operand, k): Source => {
    if (Array.isArray(operand)) return "scalar";
    if (operand.byteLength < length * sizes[k + 1]) return "single";
    return isSameSpan(operand, out) ? "out" : "array";
  });

  function dispatch(begin: number, end: number, pack: number): void {
    const slice = (span: Span, bytes: number) => partOf(span, begin * bytes, end * bytes);
    const [items, results] = [(end - begin) / pack, slice(out, sizes[0])];
    const args: Record<string, unknown> = { first: begin, last: items - 1, numbers, results };
    operands.forEach((operand, k) => {
      const name = operandName(k);
      if (Array.isArray(operand)) args[name] = operand;
      else if (sources[k] === "single") args[`${name}_values`] = operand;
      else args[`${name}_values`] = slice(operand, sizes[k + 1]);
    });
    const stores = isHalfWord(operation.output, pack)
      ? Math.ceil((items + results.byteOffset / 2 % 2) / 2)
      : items;
    const groups = Math.ceil(stores / (storesPerThread(operation, pack, target) * WORKGROUP_SIZE));
    context.dispatch((operation.shader ?? elementwise)(operation, sources, pack), groups, args);
  }

  const pack = length < LEAST_PACKED_LENGTH ? 1 : packLength(operation, target);
  const isPacked = pack > 1 &&
    [out, ...operands].every((span, k) =>
      Array.isArray(span) || sources[k - 1] === "single" ||
      span.byteOffset % (pack * sizes[k]) === 0
    );
  for (const [begin, end] of context.pieces(length, Math.max(...sizes))) {
    const middle = isPacked ? end - end % pack : begin;
    if (begin < middle) dispatch(begin, middle, pack);
    if (middle < end) dispatch(middle, end, 1);
  }
}
