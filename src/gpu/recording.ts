// The calls of a Gpu that take a function: batch, record and scope.

import { type Resource, resource } from "../core/resource.ts";
import { show } from "../core/values.ts";
import type { Context } from "../run/context.ts";
import { DeviceArray } from "./array.ts";

/** Work in a caller's encoder, with the memory that it needs. Dispose it once that is submitted. */
export interface Recording<T> extends Resource {
  /** What the recorded function returned. */
  readonly value: T;
}

const RECORDING = "Recording";

function tagOf(value: unknown): unknown {
  return Object(value)[Symbol.toStringTag];
}

function checkWork(context: Context, call: string, work: unknown): void {
  context.checkOpen();
  if (typeof work !== "function") {
    throw new TypeError(`${call} needs a function; got ${show(work)}`);
  }
  if (tagOf(work) !== undefined) {
    throw new TypeError(
      `${call} needs a function that runs to its end at once; got an async function or a ` +
        `generator, whose later calls would be outside it. Await what ${call} returns instead`,
    );
  }
}

export function batch<T>(context: Context, work: () => T): T {
  checkWork(context, "gpu.batch", work);
  return context.recorder.batch(work);
}

export function record<T>(
  context: Context,
  encoder: GPUCommandEncoder,
  work: () => T,
): Recording<T> {
  if (typeof encoder?.beginComputePass !== "function") {
    throw new TypeError(`gpu.record needs a GPUCommandEncoder; got ${show(encoder)}`);
  }
  checkWork(context, "gpu.record", work);
  const [value, tape] = context.recorder.record(encoder, work);
  const recording = resource<Recording<T>>(RECORDING, { value: undefined as T }, () => {
    context.scopes.disown(recording);
    tape.close();
  });
  // Apart from the members, which are wrapped if they are functions.
  return context.scopes.adopt(Object.assign(recording, { value }));
}

function partsOf(value: object): Iterable<unknown> {
  if (value instanceof DeviceArray) return [value.owner];
  if (Array.isArray(value)) return value;
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return isPlain || tagOf(value) === RECORDING ? Object.values(value) : [];
}

export function scope<T>(context: Context, work: () => T): T {
  checkWork(context, "gpu.scope", work);
  return context.scopes.run(work, partsOf);
}
