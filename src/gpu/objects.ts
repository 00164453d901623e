// JavaScript's values to the words of a layout, and back.

import { checkInteger, encodeValue, type ScalarType, show } from "../core/values.ts";
import { type Layout, strideOf } from "./layout.ts";

function checkList(what: string, value: unknown, count: number): ArrayLike<unknown> {
  const list = value as ArrayLike<unknown>;
  if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && "length" in list)) {
    throw new TypeError(`${what} must be an array of ${count} values; got ${show(value)}`);
  }
  if (list.length !== count) {
    throw new RangeError(`${what} must have ${count} values; got ${list.length}`);
  }
  return list;
}

/** Writes `value`, which errors call `what`, from `words[at]` on. */
export function encodeAt(
  what: string,
  layout: Layout,
  value: unknown,
  words: Uint32Array,
  at: number,
): void {
  if (layout.kind === "scalar") {
    const [low, high] = encodeValue(what, value, layout.type);
    words[at] = low;
    if (layout.size === 8) words[at + 1] = high;
  } else if (layout.kind === "state") {
    if (value === undefined) return;
    const given = checkList(what, value, layout.size / 4);
    for (let k = 0; k < given.length; k++) {
      words[at + k] = checkInteger(`${what}[${k}]`, given[k], 0, 2 ** 32 - 1);
    }
  } else if (layout.kind === "struct") {
    if (typeof value !== "object" || value === null) {
      throw new TypeError(
        `${what} must be an object with the fields of ${layout.name}; got ${show(value)}`,
      );
    }
    for (const member of layout.members) {
      const field = (value as Record<string, unknown>)[member.key];
      encodeAt(`${what}.${member.key}`, member.layout, field, words, at + member.offset / 4);
    }
  } else encodeList(what, layout.element, checkList(what, value, layout.count), words, at);
}

export function encodeList(
  what: string,
  element: Layout,
  list: ArrayLike<unknown>,
  words: Uint32Array,
  at: number,
): void {
  const stride = strideOf(element) / 4;
  for (let k = 0; k < list.length; k++) {
    encodeAt(`${what}[${k}]`, element, list[k], words, at + k * stride);
  }
}

const READERS: Readonly<Record<ScalarType, (view: DataView, at: number) => number | bigint>> = {
  f32: (view, at) => view.getFloat32(at, true),
  f64: (view, at) => view.getFloat64(at, true),
  i32: (view, at) => view.getInt32(at, true),
  u32: (view, at) => view.getUint32(at, true),
  i64: (view, at) => view.getBigInt64(at, true),
  u64: (view, at) => view.getBigUint64(at, true),
};

function decodeAt(layout: Layout, view: DataView, at: number): unknown {
  if (layout.kind === "scalar") return READERS[layout.type](view, at);
  if (layout.kind === "state") return new Uint32Array(view.buffer, at, layout.size / 4);
  if (layout.kind !== "struct") return decodeList(layout.element, layout.count, view, at);
  const object: Record<string, unknown> = {};
  for (const member of layout.members) {
    object[member.key] = decodeAt(member.layout, view, at + member.offset);
  }
  return object;
}

/** `count` values, from byte `at` of `view`, which spans its whole buffer. */
export function decodeList(
  element: Layout,
  count: number,
  view: DataView,
  at: number = 0,
): unknown[] {
  const [list, stride] = [[] as unknown[], strideOf(element)];
  for (let k = 0; k < count; k++) list.push(decodeAt(element, view, at + k * stride));
  return list;
}
