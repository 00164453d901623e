// The arrays that users declare.

import { checkChoice, SCALARS } from "../core/values.ts";
import { isStruct, type Layout, layoutOf } from "../gpu/layout.ts";
import { type AnyArrayType, bytesOf, SMALL_TYPES, STATE_TYPES } from "../gpu/types.ts";
import type { AnyKernelBufferType } from "./types.ts";
import { VIEW_KINDS, type ViewKind } from "./views.wgsl.ts";

export type Role = "inputs" | "outputs" | "buffers" | "tables";

export interface ArraySlot {
  readonly name: string;
  readonly role: Role;
  readonly type: AnyKernelBufferType;
  readonly storedAs: AnyArrayType;
  /** How many of the stored array's elements make one of these. */
  readonly width: number;
  /** The WGSL type of an element, as the user's code sees it. */
  readonly element: string;
  /** The size of an item of its binding. */
  readonly itemBytes: number;
  readonly layout?: Layout;
  /** How its elements are reached, if WGSL has no such array. */
  readonly view?: ViewKind;
}

const ARRAYS: readonly AnyKernelBufferType[] = [
  ...SCALARS,
  ...SMALL_TYPES,
  ...["f16", "vec2f", "vec4f", "vec2i", "vec4i", "vec2u", "vec4u"] as const,
  ...["double2", "double3", "double4"] as const,
  ...STATE_TYPES,
];

const BUFFERS: readonly AnyKernelBufferType[] = [
  ...ARRAYS,
  ...["atomic<u32>", "atomic<i32>", "atomic<f32>", "atomic<u64>", "atomic<i64>", "tally"] as const,
];

export const isReadOnly = ({ role }: ArraySlot): boolean => role === "inputs" || role === "tables";

/** The slot for `given`, if that is a type that an array in `role` may have. */
export function slotOf(role: Role, name: string, given: unknown): ArraySlot {
  const what = `The type of ${role}.${name}, unless a struct,`;
  const type = isStruct(given)
    ? given
    : checkChoice(what, given, role === "buffers" ? BUFFERS : ARRAYS);
  const slot = { name, role, type, width: 1 };
  const atomic = typeof type === "string" && /^atomic<(.*)>$/.exec(type)?.[1];
  const storedAs = (atomic || type) as AnyArrayType;
  const view = VIEW_KINDS.get(type);
  if (view) return { ...slot, storedAs, view, element: view.element, itemBytes: 4 };
  if (atomic) return { ...slot, storedAs, element: type as string, itemBytes: 4 };
  const layout = layoutOf(what, type);
  const plain = { ...slot, layout, element: layout.name, itemBytes: layout.size };
  if (layout.kind !== "vector" || layout.element.kind !== "scalar") return { ...plain, storedAs };
  return {
    ...plain,
    storedAs: layout.element.type,
    width: layout.size / bytesOf(layout.element.type),
  };
}
