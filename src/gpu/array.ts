import { checkArity } from "../core/arity.ts";
import { DISPOSE, proxyHint } from "../core/resource.ts";
import {
  checkChoice,
  checkInteger,
  ELEMENT_TYPES,
  type ElementType,
  show,
} from "../core/values.ts";
import type { Context } from "../run/context.ts";
import { partOf, type Span, spanOf, widened } from "../run/spans.ts";
import { copyBytes } from "./copy.ts";
import { wholeWordsOf, writeBytes } from "./bytes.ts";
import { bytesFor, contentsOf } from "./contents.ts";
import { isSmall, repeatedInWord, widen, wordTypeOf } from "./small.ts";
import { binBytes } from "./tally.ts";
import {
  type AnyArrayType,
  type ArrayType,
  bytesOf,
  type GpuArray,
  isSameType,
  nameOf,
  type TypedArrayOf,
} from "./types.ts";

/** The implementation of {@link GpuArray}. */
export class DeviceArray<T extends AnyArrayType = ArrayType> implements GpuArray<T>, Span {
  /** The methods that are elementwise calls. That layer lies above this one, and sets them. */
  static elementwise: {
    fill(x: unknown, value: unknown): void;
    astype(x: unknown, type: unknown): DeviceArray;
  };

  readonly type: T;
  readonly length: number;
  readonly byteOffset: number;
  /** The size of an element. */
  readonly bytesEach: number;
  readonly #context: Context;
  readonly #buffer: GPUBuffer;
  /** The array that it is a view of, or itself. */
  readonly #owner: DeviceArray<T>;
  readonly #isWrapped: boolean;
  #isDisposed = false;

  private constructor(
    context: Context,
    { buffer, byteOffset, byteLength }: Span,
    type: T,
    bytesEach: number,
    source: DeviceArray<T> | "allocated" | "wrapped",
  ) {
    this.type = type;
    this.bytesEach = bytesEach;
    this.length = byteLength / bytesEach;
    this.byteOffset = byteOffset;
    this.#context = context;
    this.#buffer = buffer;
    this.#owner = typeof source === "string" ? context.scopes.adopt(this) : source;
    this.#isWrapped = source === "wrapped";
  }

  /** Whether `value` is an array itself, and not a Proxy of one, which has no private members. */
  static isOwn(value: unknown): value is DeviceArray {
    return typeof value === "object" && value !== null && #owner in value;
  }

  /** A new array. Unless `zeroed`, the caller must write every element. */
  static allocate<T extends AnyArrayType>(
    context: Context,
    type: T,
    length: number,
    { zeroed = false, usage = 0 } = {},
  ): DeviceArray<T> {
    context.checkOpen();
    checkInteger("An array's length", length);
    const bytesEach = type === "tally" ? binBytes(length) : bytesOf(type);
    const bytes = length * bytesEach;
    if (bytes > context.maxBufferBytes) {
      throw new RangeError(
        `Cannot allocate ${length} ${nameOf(type)} values: they need ${bytes} bytes, ` +
          `and this device's limit for a buffer is ${context.maxBufferBytes}`,
      );
    }
    const span = context.recorder.allocate(bytes, { zeroed, usage });
    return new DeviceArray(context, span, type, bytesEach, "allocated");
  }

  static wrap<T extends Exclude<AnyArrayType, "tally">>(
    context: Context,
    buffer: GPUBuffer,
    type: T,
  ): DeviceArray<T> {
    return new DeviceArray(context, spanOf(buffer), type, bytesOf(type), "wrapped");
  }

  /** Reactive frameworks wrap no tagged object in a Proxy. */
  get [Symbol.toStringTag](): string {
    return "GpuArray";
  }

  get context(): Context {
    return own(this).#context;
  }

  get owner(): DeviceArray<T> {
    return own(this).#owner;
  }

  get buffer(): GPUBuffer {
    return own(this).#buffer;
  }

  get byteLength(): number {
    return this.length * this.bytesEach;
  }

  /** Throws if the array or its Gpu has been disposed. */
  checkUsable(what: string): void {
    if (this.owner.#isDisposed) throw new TypeError(`${what} has been disposed`);
    this.#context.checkOpen();
  }

  read(): Promise<TypedArrayOf<T>> {
    checkArity("An array's read", arguments, 0);
    this.checkUsable("The array to read");
    this.#context.checkMayWait("read");
    const words = widened(this);
    const [skip, { byteLength }] = [this.byteOffset - words.byteOffset, this];
    return this.#context.read(words).then((bytes) =>
      contentsOf(
        this.type,
        this.length,
        bytes.byteLength === byteLength ? bytes : bytes.slice(skip, skip + byteLength),
      ) as TypedArrayOf<T>
    );
  }

  write(data: unknown): void {
    checkArity("An array's write", arguments, 1);
    this.checkUsable("The array to write");
    writeBytes(this.#context, this, bytesFor(this.type, this.length, this.bytesEach, data));
  }

  subarray(begin: number = 0, end: number = this.length): DeviceArray<T> {
    checkArity("An array's subarray", arguments, 2);
    this.checkUsable("The array to view");
    const resolve = (what: string, index: number): number =>
      checkInteger(what, index, -this.length, this.length) + (index < 0 ? this.length : 0);
    const first = resolve("subarray's begin", begin);
    const last = resolve("subarray's end", end);
    if (first > last) throw new RangeError(`subarray's begin ${begin} is past its end ${end}`);
    const span = partOf(this, first * this.bytesEach, last * this.bytesEach);
    return new DeviceArray(this.#context, span, this.type, this.bytesEach, this.#owner);
  }

  copy(): DeviceArray<T> {
    checkArity("An array's copy", arguments, 0);
    this.checkUsable("The array to copy");
    return this.#context.recorder.batch(() => {
      const span = this.#context.recorder.allocate(this.byteLength);
      const copy = new DeviceArray(this.#context, span, this.type, this.bytesEach, "allocated");
      copyBytes(this.#context, this, copy);
      return copy;
    });
  }

  fill(value: number | bigint): this {
    checkArity("An array's fill", arguments, 1);
    if (this.type === "tally" && value !== 0) {
      throw new RangeError(`A tally is filled only with 0, and else written; got ${show(value)}`);
    }
    if (this.type === "tally") this.#fillBytes(0);
    else if (isSmall(this.type)) this.#fillBytes(repeatedInWord(this.type, value));
    else DeviceArray.elementwise.fill(this, value);
    return this;
  }

  astype<To extends ElementType>(type: To): DeviceArray<To> {
    checkArity("An array's astype", arguments, 1);
    const { type: own, context } = this;
    if (!isSmall(own)) return DeviceArray.elementwise.astype(this, type) as DeviceArray<To>;
    this.checkUsable("The array of astype");
    checkChoice("astype's type", type, ELEMENT_TYPES);
    return context.recorder.batch(() => {
      const words = DeviceArray.allocate<ElementType>(context, wordTypeOf(own), this.length);
      widen(context, own, this, words);
      if (type === words.type) return words as DeviceArray<To>;
      try {
        return words.astype(type);
      } finally {
        words.dispose();
      }
    });
  }

  dispose(): void {
    if (this.owner !== this || this.#isDisposed) return;
    this.#isDisposed = true;
    this.#context.scopes.disown(this);
    if (!this.#isWrapped) this.#context.recorder.release(this);
  }

  [DISPOSE](): void {
    this.dispose();
  }

  /** Sets all its bytes as `word` would set a whole buffer. */
  #fillBytes(word: number): void {
    this.checkUsable("The array to fill");
    const context = this.#context;
    const pattern = new Uint8Array(Uint32Array.of(word).buffer);
    const [first, end] = wholeWordsOf(this);
    context.recorder.batch(() => {
      for (const edge of [partOf(this, 0, first), partOf(this, end)]) {
        writeBytes(context, edge, pattern.subarray(0, edge.byteLength));
      }
      const words = new DeviceArray(context, partOf(this, first, end), "u32", 4, "wrapped");
      if (end > first) words.fill(word);
      words.dispose();
    });
  }
}

function own<A>(array: A): A {
  if (DeviceArray.isOwn(array)) return array;
  throw new TypeError(`Cannot use this array${proxyHint(array, "GpuArray")}`);
}

/** `value`, if it is a live array of one of `types`, and on `context` when that is given. */
export function checkArray<T extends AnyArrayType>(
  what: string,
  value: unknown,
  types: readonly T[],
  context?: Context,
): DeviceArray<T> {
  if (!DeviceArray.isOwn(value)) {
    const hint = ArrayBuffer.isView(value)
      ? " (pass it through gpu.upload first)"
      : proxyHint(value, "GpuArray");
    throw new TypeError(`${what} must be a GpuArray; got ${show(value)}${hint}`);
  }
  if (!types.includes(value.type as T) && !types.some((type) => isSameType(type, value.type))) {
    const [wanted, given] = [types.map(nameOf).join(" or "), nameOf(value.type)];
    const note = wanted === given ? ", a struct of that name with other fields" : "";
    throw new TypeError(`${what} must be an array of ${wanted}; got ${given}${note}`);
  }
  value.checkUsable(what);
  if (context && value.context !== context) {
    throw new TypeError(`${what} belongs to another Gpu; a call's arrays must be on one device`);
  }
  return value as DeviceArray<T>;
}
