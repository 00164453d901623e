import { checkArray, type DeviceArray } from "../gpu/array.ts";
import type { Context } from "../run/context.ts";
import type { AnyArrayType } from "../gpu/types.ts";
import { isSameSpan, overlaps, widened } from "../run/spans.ts";
import { type ArraySlot, isReadOnly } from "./slots.ts";

/** A slot and the array that was passed for it. */
export interface Passed {
  readonly slot: ArraySlot;
  readonly array: DeviceArray<AnyArrayType>;
}

function checkPassed(context: Context, slot: ArraySlot, value: unknown, count: number): Passed {
  const what = `The array ${slot.name}`;
  const array = checkArray(what, value, [slot.storedAs], context);
  const length = array.length / slot.width;
  if (!Number.isInteger(length)) {
    throw new RangeError(
      `${what} holds ${slot.element}, so its length must be ${
        slot.width === 2 ? "even" : `a multiple of ${slot.width}`
      }; got ${array.length}`,
    );
  }
  if ((slot.role === "inputs" || slot.role === "outputs") && length < count) {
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
  for (const written of passed.filter(({ slot }) => !isReadOnly(slot))) {
    const clash = passed.find(({ slot, array }) =>
      slot !== written.slot &&
      (isReadOnly(slot)
        ? overlaps(array, written.array) && !isSameSpan(array, written.array)
        : overlaps(widened(array), widened(written.array)))
    );
    if (clash) {
      throw new RangeError(
        `The arrays ${written.slot.name} and ${clash.slot.name} overlap: an array that is written ` +
          "may share elements only with an input or a table, and then all of them, and no 4-byte word with another that is written",
      );
    }
  }
  return passed;
}
