import { checkArray, type DeviceArray } from "../gpu/array.ts";
import { isSameSpan, overlaps, stage } from "../gpu/bindings.ts";
import type { Context } from "../gpu/context.ts";
import { namesOf } from "../gpu/types.ts";
import type { ArraySlot } from "./signature.ts";

/** A slot and the array that was passed for it. */
export interface Passed {
  readonly slot: ArraySlot;
  readonly array: DeviceArray;
}

function checkPassed(context: Context, slot: ArraySlot, value: unknown, count: number): Passed {
  const what = `The array ${slot.name}`;
  const array = checkArray(what, value, namesOf(slot.storedAs), context);
  const length = array.byteLength / slot.elementBytes;
  if (!Number.isInteger(length)) {
    throw new RangeError(
      `${what} holds double2 pairs, so its length must be even; got ${array.length}`,
    );
  }
  if (slot.role !== "buffers" && length < count) {
    throw new RangeError(`${what} has ${length} elements, and needs at least the count, ${count}`);
  }
  if (array.byteLength > context.maxBindingBytes) {
    throw new RangeError(
      `${what} has ${array.byteLength} bytes, and this device's limit for a binding is ` +
        `${context.maxBindingBytes}: run the kernel on subarrays`,
    );
  }
  return { slot, array };
}

/** The arrays for `slots`, checked for a run over `count` elements. */
export function checkArrays(
  context: Context,
  slots: readonly ArraySlot[],
  values: Record<string, unknown>,
  count: number,
): Passed[] {
  const passed = slots.map((slot) => checkPassed(context, slot, values[slot.name], count));
  for (const written of passed.filter(({ slot }) => slot.role !== "inputs")) {
    const clash = passed.find(({ slot, array }) =>
      slot !== written.slot && overlaps(array, written.array) &&
      !(slot.role === "inputs" && isSameSpan(array, written.array))
    );
    if (clash) {
      throw new RangeError(
        `The arrays ${written.slot.name} and ${clash.slot.name} overlap: an array that is written ` +
          "may share elements only with an input, and then all of them",
      );
    }
  }
  return passed;
}

/**
 * Calls `use` with a binding for each array, in which index 0 is its first element. A view that
 * WebGPU cannot bind so, or an input in a buffer that is also written, goes through a copy.
 */
export function withBindings(
  context: Context,
  passed: readonly Passed[],
  use: (bindings: GPUBufferBinding[]) => void,
): void {
  const written = passed.filter(({ slot }) => slot.role !== "inputs");
  const bindings = passed.map(({ slot, array }): GPUBufferBinding => {
    if (array.length === 0) return { buffer: context.scratch(slot.elementBytes, true) };
    const clashes = slot.role === "inputs" && written.some((w) => w.array.buffer === array.buffer);
    const isBindable = array.byteOffset % context.bindingAlignment === 0 && !clashes;
    const { buffer, byteOffset } = isBindable ? array : stage(context, array);
    return { buffer, offset: byteOffset, size: array.byteLength };
  });
  use(bindings);
  passed.forEach(({ slot, array }, at) => {
    const { buffer } = bindings[at];
    if (buffer === array.buffer) return;
    if (slot.role !== "inputs") {
      const copy = { buffer, byteOffset: 0, byteLength: array.byteLength };
      context.copy(copy, array.buffer, array.byteOffset);
    }
    context.buffers.release(buffer);
  });
}
