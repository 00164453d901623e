import { checkArray, type DeviceArray } from "../gpu/array.ts";
import type { Context } from "../run/context.ts";
import { namesOf } from "../gpu/types.ts";
import { isSameSpan, overlaps } from "../run/spans.ts";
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
