import { checkInteger, show } from "../core/values.ts";
import { type Context, type Span, storageUsage } from "./context.ts";
import { writeHalves } from "./halves.ts";
import {
  type ArrayType,
  bytesOf,
  elementTypeOf,
  type GpuArray,
  typedArrayName,
  type TypedArrayOf,
  viewAs,
} from "./types.ts";

/** A buffer shared by an array and its views. */
interface Storage {
  readonly buffer: GPUBuffer;
  readonly owned: boolean;
  disposed: boolean;
}

/** The implementation of {@link GpuArray}. */
export class DeviceArray<T extends ArrayType = ArrayType> implements GpuArray<T>, Span {
  readonly type: T;
  readonly length: number;
  readonly byteOffset: number;
  readonly #context: Context;
  readonly #storage: Storage;
  readonly #isView: boolean;

  private constructor(context: Context, storage: Storage, type: T, length: number, start?: number) {
    this.type = type;
    this.length = length;
    this.byteOffset = start ?? 0;
    this.#context = context;
    this.#storage = storage;
    this.#isView = start !== undefined;
  }

  /** A new array. Unless `zeroed`, the caller must write every element. */
  static allocate<T extends ArrayType>(
    context: Context,
    type: T,
    length: number,
    { zeroed = false, usage = 0 } = {},
  ): DeviceArray<T> {
    context.checkOpen();
    const bytes = checkInteger("An array's length", length) * bytesOf(type);
    if (bytes > context.maxBufferBytes) {
      throw new RangeError(
        `Cannot allocate ${length} ${type} values: they need ${bytes} bytes, ` +
          `and this device's limit for a buffer is ${context.maxBufferBytes}`,
      );
    }
    const buffer = context.buffers.take(bytes, storageUsage() | usage, zeroed);
    return new DeviceArray(context, { buffer, owned: true, disposed: false }, type, length + 0);
  }

  static wrap<T extends ArrayType>(context: Context, buffer: GPUBuffer, type: T): DeviceArray<T> {
    const storage = { buffer, owned: false, disposed: false };
    return new DeviceArray(context, storage, type, buffer.size / bytesOf(type));
  }

  get context(): Context {
    return this.#context;
  }

  get buffer(): GPUBuffer {
    return this.#storage.buffer;
  }

  get byteLength(): number {
    return this.length * bytesOf(this.type);
  }

  /** Throws if the array or its Gpu has been disposed. */
  checkUsable(what: string): void {
    if (this.#storage.disposed) throw new TypeError(`${what} has been disposed`);
    this.#context.checkOpen();
  }

  read(): Promise<TypedArrayOf<T>> {
    this.checkUsable("The array to read");
    const { buffer, byteOffset, byteLength } = this;
    const skip = byteOffset % 4;
    const wholeWords = Math.ceil((skip + byteLength) / 4) * 4;
    return this.#context.read({ buffer, byteOffset: byteOffset - skip, byteLength: wholeWords })
      .then((bytes) =>
        viewAs(this.type, wholeWords === byteLength ? bytes : bytes.slice(skip, skip + byteLength))
      );
  }

  write(data: TypedArrayOf<T>): void {
    this.checkUsable("The array to write");
    const given = elementTypeOf(data);
    if (!given || typedArrayName(given) !== typedArrayName(this.type)) {
      throw new TypeError(
        `An array of ${this.type} is written from a ${typedArrayName(this.type)}; got ${
          show(data)
        }`,
      );
    }
    if (data.byteLength !== this.byteLength) {
      throw new RangeError(
        `Cannot write ${data.length} values to an array that needs ` +
          `${this.byteLength / data.BYTES_PER_ELEMENT}: the lengths must be equal`,
      );
    }
    if (this.type === "f16") writeHalves(this.#context, this, data);
    else this.#context.write(this.buffer, this.byteOffset, data);
  }

  subarray(begin: number = 0, end: number = this.length): DeviceArray<T> {
    this.checkUsable("The array to view");
    const resolve = (what: string, index: number): number =>
      checkInteger(what, index, -this.length, this.length) + (index < 0 ? this.length : 0);
    const first = resolve("subarray's begin", begin);
    const last = resolve("subarray's end", end);
    if (first > last) throw new RangeError(`subarray's begin ${begin} is past its end ${end}`);
    const start = this.byteOffset + first * bytesOf(this.type);
    return new DeviceArray(this.#context, this.#storage, this.type, last - first, start);
  }

  [Symbol.dispose](): void {
    if (this.#isView || this.#storage.disposed) return;
    this.#storage.disposed = true;
    if (this.#storage.owned) this.#context.buffers.release(this.buffer);
  }
}

/** `value`, if it is a live array of one of `types`, and on `context` when that is given. */
export function checkArray<T extends ArrayType>(
  what: string,
  value: unknown,
  types: readonly T[],
  context?: Context,
): DeviceArray<T> {
  if (!(value instanceof DeviceArray)) {
    const hint = ArrayBuffer.isView(value) ? " (pass it through gpu.upload first)" : "";
    throw new TypeError(`${what} must be a GpuArray; got ${show(value)}${hint}`);
  }
  if (!types.includes(value.type)) {
    throw new TypeError(`${what} must be an array of ${types.join(" or ")}; got ${value.type}`);
  }
  value.checkUsable(what);
  if (context && value.context !== context) {
    throw new TypeError(`${what} belongs to another Gpu; a call's arrays must be on one device`);
  }
  return value;
}
