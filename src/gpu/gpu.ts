import { checkArity } from "../core/arity.ts";
import { proxyHint, type Resource, resource } from "../core/resource.ts";
import { checkInteger, type ElementType, optionsOf, show } from "../core/values.ts";
import { STORAGE_USAGE, USAGE } from "../device/constants.ts";
import { isSoftware } from "../device/device.ts";
import type { Context } from "../run/context.ts";
import { DeviceArray } from "./array.ts";
import { bytesFor } from "./contents.ts";
import { writeBytes } from "./bytes.ts";
import { isStruct } from "./layout.ts";
import type { FieldInput, Struct } from "./struct.ts";
import { batch, record, type Recording, scope } from "./recording.ts";
import {
  type AnyArrayType,
  bytesOf,
  checkArrayType,
  type ElementTypeOf,
  type GpuArray,
  nameOf,
  type SmallType,
  type SmallTypeOf,
  storedTypeOf,
  type TypedArrayOf,
} from "./types.ts";

/** The adapter, and the features that the probe found sound. */
export interface GpuInfo {
  /** The adapter's name. */
  readonly adapter: string;
  /** Whether it runs on the CPU. */
  readonly software: boolean;
  /** Whether doubles are native. They work either way. */
  readonly f64: boolean;
  /** Whether 64-bit integers are native. They work either way. */
  readonly int64: boolean;
  /** Whether tiles can use subgroup instructions. They work either way. */
  readonly subgroups: boolean;
  /** True if it was opened to give the same bits as every other adapter, and else absent. */
  readonly reproducible?: boolean;
}

/** An open device. Disposing it frees everything made on it. */
export interface Gpu extends Resource {
  /** The WebGPU device, for the caller's own pipelines. */
  readonly device: GPUDevice;
  /** What the device is and can do. */
  readonly info: GpuInfo;
  /** A zeroed array. `usage` adds buffer flags such as `GPUBufferUsage.VERTEX`. */
  alloc<T extends AnyArrayType>(type: T, length: number, options?: { usage?: number }): GpuArray<T>;
  /** A new array of a struct, from objects that have its fields. */
  upload<S extends Struct>(type: S, objects: readonly NoInfer<FieldInput<S>>[]): GpuArray<S>;
  /** A new array of 8- or 16-bit integers. */
  upload<A extends TypedArrayOf<SmallType> | Uint8ClampedArray>(data: A): GpuArray<SmallTypeOf<A>>;
  /** A new array with the type and contents of `data`. */
  upload<A extends TypedArrayOf<ElementType>>(data: A): GpuArray<ElementTypeOf<A>>;
  /** The caller's buffer as an array, with no copy. It needs STORAGE, COPY_SRC and COPY_DST. */
  wrap<T extends Exclude<AnyArrayType, "tally">>(buffer: GPUBuffer, type: T): GpuArray<T>;
  /**
   * Runs `work`, and submits all of its calls together. Each has the result that it would have
   * outside, and a promise sees the data as of its place. Batches nest.
   *
   * @example
   * ```ts
   * import { math, openGpu } from "@lanewise/lanewise";
   * using gpu = await openGpu();
   * using x = gpu.alloc("f32", 1024);
   * gpu.batch(() => {
   *   for (let step = 0; step < 1000; step++) math.add(x, step, x);
   * });
   * ```
   * @throws {TypeError} If `work` is async. If it throws, the calls that it had made still run.
   */
  batch<T>(work: () => T): T;
  /**
   * Runs `work` with its calls going into `encoder`, and not to the queue. Submit the encoder once,
   * before any other call uses the same arrays or generators, and then dispose the recording.
   *
   * @example
   * ```ts
   * import { math, openGpu } from "@lanewise/lanewise";
   * using gpu = await openGpu();
   * using x = gpu.alloc("f32", 1024);
   * const encoder = gpu.device.createCommandEncoder();
   * using _work = gpu.record(encoder, () => math.add(x, 1, x));
   * gpu.device.queue.submit([encoder.finish()]);
   * ```
   * @throws {TypeError} Inside a batch or another recording, or if `work` is async or makes a promise.
   */
  record<T>(encoder: GPUCommandEncoder, work: () => T): Recording<T>;
  /**
   * Runs `work`, then disposes the arrays, generators and recordings that it made, but for those
   * that it returns, alone or in arrays and plain objects.
   *
   * @example
   * ```ts
   * import { math, openGpu } from "@lanewise/lanewise";
   * using gpu = await openGpu();
   * using y = gpu.scope(() => math.exp(math.mul(gpu.upload(Float32Array.of(1, 2)), 2)));
   * ```
   * @throws {TypeError} If `work` is async.
   */
  scope<T>(work: () => T): T;
  /** Waits for all submitted work, and rejects if any of it failed. */
  done(): Promise<void>;
  /** Frees the few buffers of disposed arrays that are kept for reuse. */
  trim(): void;
}

const contexts = new WeakMap<Gpu, Context>();

/** The inside of `gpu`, if it is an open Gpu. */
export function contextOf(gpu: Gpu): Context {
  const context = contexts.get(gpu);
  if (!context) {
    throw new TypeError(
      `Expected a Gpu from \`await openGpu()\`; got ${show(gpu)}${proxyHint(gpu, "Gpu")}`,
    );
  }
  context.checkOpen();
  return context;
}

function checkUsage(usage: unknown): number {
  const flags = checkInteger("usage", usage, 0, USAGE.ALL);
  if (flags & (USAGE.MAP_READ | USAGE.MAP_WRITE)) {
    throw new RangeError(`usage cannot hold MAP_READ or MAP_WRITE; got ${flags}`);
  }
  return flags;
}

function checkWrappable(buffer: GPUBuffer, type: AnyArrayType): void {
  if (type === "tally") throw new TypeError("Cannot wrap a buffer as a tally: make one with alloc");
  if (typeof buffer?.mapAsync !== "function") {
    throw new TypeError(`wrap needs a GPUBuffer; got ${show(buffer)}`);
  }
  if ((buffer.usage & STORAGE_USAGE) !== STORAGE_USAGE) {
    throw new TypeError(
      `wrap needs a buffer with STORAGE, COPY_SRC and COPY_DST usage; got usage ${buffer.usage}`,
    );
  }
  const unit = Math.max(4, bytesOf(type));
  if (buffer.size % unit !== 0) {
    throw new RangeError(
      `Cannot wrap ${buffer.size} bytes as ${nameOf(type)}: the size must be a multiple of ${unit}`,
    );
  }
}

function upload(context: Context, first: unknown, objects: unknown): DeviceArray<AnyArrayType> {
  const [type, data] = isStruct(first) ? [first, objects] : [storedTypeOf(first), first];
  if (!type) {
    throw new TypeError(
      `upload needs a typed array, such as a Float32Array, or a struct and objects; got ${
        show(data)
      }`,
    );
  }
  const { length } = Object(data);
  const bytes = bytesFor(type, length, bytesOf(type), data);
  const array = DeviceArray.allocate(context, type, length);
  writeBytes(context, array, bytes);
  return array;
}

export function createGpu(context: Context, ownsDevice: boolean): Gpu {
  const { device, target } = context;
  const { description, vendor, architecture } = device.adapterInfo;
  const gpu = resource<Gpu>("Gpu", {
    device,
    info: Object.freeze({
      adapter: description || `${vendor} ${architecture}`.trim() || "unnamed adapter",
      software: isSoftware(device),
      f64: target.f64,
      int64: target.int64,
      subgroups: target.subgroupMinSize > 0,
      ...target.reproducible && { reproducible: true },
    }),
    alloc(type, length, options) {
      checkArrayType(type);
      const usage = checkUsage(optionsOf("alloc", options, ["usage"]).usage ?? 0);
      return DeviceArray.allocate(context, type, length, { zeroed: true, usage });
    },
    upload(data: unknown, objects?: unknown) {
      if (!isStruct(data)) checkArity("Gpu.upload", arguments, 1);
      return upload(context, data, objects) as never;
    },
    wrap(buffer, type) {
      context.checkOpen();
      checkWrappable(buffer, checkArrayType(type));
      return DeviceArray.wrap(context, buffer, type);
    },
    batch: (work) => batch(context, work),
    record: (encoder, work) => record(context, encoder, work),
    scope: (work) => scope(context, work),
    done() {
      context.checkOpen();
      context.checkMayWait("gpu.done");
      return context.wait(context.recorder.finished());
    },
    trim: () => context.pool.trim(),
  }, () => {
    context.dispose();
    if (ownsDevice) device.destroy();
  });
  contexts.set(gpu, context);
  return gpu;
}
