import { checkChoice, checkInteger, type ElementType } from "../../core/values.ts";
import { checkArray, DeviceArray } from "../../gpu/array.ts";
import type { Context } from "../../run/context.ts";
import type { Span } from "../../run/spans.ts";
import type { Engine, EngineKind } from "../engines/engine.ts";
import type { DrawType } from "../types.ts";
import { bitsTransform } from "./transform.ts";

/** An open generator, as a draw sees it. */
export interface Source {
  readonly context: Context;
  readonly kind: EngineKind;
  readonly stream: Engine;
  readonly dimensions: number;
}

/** What a call is to fill. Nothing has been allocated yet. */
export interface Destination<T extends ElementType = ElementType> {
  readonly call: string;
  readonly type: T;
  readonly length: number;
  readonly given?: DeviceArray<T>;
}

export const DRAW_TYPES: readonly DrawType[] = ["f32", "f64"];

/** The type that a call's option or array names, or the first of `types`. */
export function typeOf<T extends ElementType>(
  call: string,
  n: unknown,
  given: unknown,
  types: readonly T[],
): T {
  if (given !== undefined) return checkChoice(`The type of ${call}`, given, types);
  return n instanceof DeviceArray ? checkArray(`The array of ${call}`, n, types).type : types[0];
}

function checkMultiple(call: string, length: number, unit: number, units: string): void {
  if (length % unit === 0) return;
  throw new RangeError(
    `The count of ${call} must be a multiple of the ${unit} ${units}; got ${length}`,
  );
}

/** Checks `n`: an array, or a count of rows of `columns`. */
export function destinationOf<T extends ElementType>(
  { context, dimensions }: Source,
  call: string,
  n: unknown,
  type: T,
  columns: number = 1,
): Destination<T> {
  const given = typeof n === "object"
    ? checkArray(`The array of ${call}`, n, [type], context)
    : undefined;
  const length = given?.length ?? columns * checkInteger(`The count of ${call}`, n);
  checkMultiple(call, length, columns, "columns");
  checkMultiple(call, length, dimensions, "dimensions");
  return { call, type, length, given };
}

/** The destination's array, which `fill` is given in a batch unless it is empty. */
export function filled<T extends ElementType>(
  { context }: Source,
  { type, length, given }: Destination<T>,
  fill: (out: DeviceArray<T>) => void,
): DeviceArray<T> {
  return context.recorder.batch(() => {
    const out = given ?? DeviceArray.allocate(context, type, length);
    try {
      if (length > 0) fill(out);
    } catch (error) {
      if (!given) out.dispose();
      throw error;
    }
    return out;
  });
}

export const isQuasi = ({ kind }: Source): boolean => kind.options.includes("dimensions");

/** Throws for a Sobol generator, whose points `call` cannot use one to an element. */
export function checkPseudo(source: Source, call: string): void {
  if (!isQuasi(source)) return;
  throw new TypeError(
    `${source.kind.name} has no ${call}, which is not drawn by inversion: use a pseudo-random engine`,
  );
}

/** The engine's next `count` raw values, until the batch ends. */
export function nextValues({ context, kind, stream }: Source, count: number): Span {
  const bytes = count * (kind.bits === "u32" ? 4 : 8);
  if (bytes > context.maxBufferBytes) {
    throw new RangeError(
      `Cannot draw ${count} values from ${kind.name} at once: its points need ${bytes} bytes, ` +
        `and this device's limit for a buffer is ${context.maxBufferBytes}`,
    );
  }
  const values = context.recorder.temporary(bytes);
  stream.fill(bitsTransform(kind.format, kind.bits), values);
  return values;
}

/**
 * A call's key: four of the engine's words. A rejection method takes no fixed number of words, so
 * each few elements get a Philox stream of their own under the key, and the engine moves on by four.
 */
export const nextKey = (source: Source): Span => nextValues(source, 4);

/** The array `key` of a shader, and WGSL for the streams under it. */
export const KEY = { key: { type: "vec4u", access: "read" } } as const;
export const STREAMS = `
fn stream_of(secret: vec4u, index: u32) -> curandStatePhilox4_32_10_t {
  var state = curandStatePhilox4_32_10_t();
  state.key = secret.xy;
  state.counter = vec4u(0u, index, secret.zw);
  return state;
}`;

/** `data` on the GPU, until the batch ends. */
export function temporaryOf({ context: { recorder } }: Source, data: ArrayBufferView): Span {
  const span = recorder.temporary(data.byteLength);
  recorder.write(span, data);
  return span;
}
