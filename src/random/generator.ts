import { checkArray, DeviceArray } from "../gpu/array.ts";
import type { Context } from "../run/context.ts";
import { resource } from "../core/resource.ts";
import type { GpuArray } from "../gpu/types.ts";
import {
  checkChoice,
  checkFinite,
  checkInteger,
  checkInteger64,
  checkNumber,
  checkOptions,
  type ElementType,
  show,
} from "../core/values.ts";
import type { Engine, EngineKind, Settings } from "./engines/engine.ts";
import { isPoissonRate, poissonTransform } from "./distributions/poisson.ts";
import { encodeSaved } from "./saved.ts";
import {
  bitsTransform,
  normalTransform,
  type Transform,
  uniformTransform,
} from "./distributions/transform.ts";
import type {
  DrawType,
  NormalOptions,
  Ordering,
  RandomGenerator,
  SavedGenerator,
  UniformOptions,
} from "./types.ts";

const DRAW_TYPES: readonly DrawType[] = ["f32", "f64"];

function drawTypeOf<T extends DrawType>(call: string, n: unknown, given: unknown): T {
  if (given !== undefined) return checkChoice(`The type of ${call}`, given, DRAW_TYPES) as T;
  return (n instanceof DeviceArray
    ? checkArray(`The array of ${call}`, n, DRAW_TYPES).type
    : "f32") as T;
}

function checkParameter(name: string, value: unknown, type: DrawType): number {
  const number = checkFinite(name, value);
  if (type === "f64" || Number.isFinite(Math.fround(number))) return number;
  throw new RangeError(`${name} must be finite as an f32; got ${number}`);
}

/** The typed API over an engine: it checks arguments, and only then lets the engine move. */
class Generator {
  readonly #context: Context;
  readonly #kind: EngineKind;
  #settings: Settings;
  #stream?: Engine;

  constructor(context: Context, kind: EngineKind, settings: Settings, stream: Engine) {
    this.#context = context;
    this.#kind = kind;
    this.#settings = settings;
    this.#stream = stream;
  }

  bits<T extends "u32" | "u64">(call: string, n: unknown, type: T): GpuArray<T> {
    if (type !== this.#kind.bits) {
      throw new TypeError(
        `${this.#kind.name} has no ${call}: call ${type === "u32" ? "bits64" : "bits"}`,
      );
    }
    return this.#fill(call, n, type, () => bitsTransform(this.#kind.format, type));
  }

  normal<T extends DrawType>(
    call: "normal" | "logNormal",
    n: unknown,
    options: NormalOptions<T> = {},
  ): GpuArray<T> {
    const { mean = 0, stddev = 1 } = checkOptions(`${call}'s options`, options, [
      "mean",
      "stddev",
      "type",
    ]);
    const type = drawTypeOf<T>(call, n, options.type);
    checkParameter("mean", mean, type);
    if (checkParameter("stddev", stddev, type) < 0) {
      throw new RangeError(`stddev must not be negative; got ${stddev}`);
    }
    return this.#fill(
      call,
      n,
      type,
      () => normalTransform(this.#kind.format, call, type, mean, stddev),
    );
  }

  uniform<T extends DrawType>(
    n: number | GpuArray<T>,
    options: UniformOptions<T> = {},
  ): GpuArray<T> {
    const type = drawTypeOf<T>(
      "uniform",
      n,
      checkOptions("uniform's options", options, ["type"]).type,
    );
    return this.#fill("uniform", n, type, () => uniformTransform(this.#kind.format, type));
  }

  poisson(n: number | GpuArray<"u32">, options: { lambda: number }): GpuArray<"u32"> {
    const lambda = checkNumber(
      "lambda",
      checkOptions("poisson's options", options, ["lambda"]).lambda,
    );
    if (!isPoissonRate(lambda)) {
      throw new RangeError(`lambda must be above 0 and at most 400000; got ${lambda}`);
    }
    return this.#fill(
      "poisson",
      n,
      "u32",
      () => poissonTransform(this.#context, this.#kind, lambda),
    );
  }

  setSeed(seed: bigint | number): void {
    this.#checkHas("seed", seed);
    this.#restart({ seed: checkInteger64("A seed", seed) });
  }

  setOffset(offset: bigint | number): void {
    this.#checkHas("offset", offset);
    this.#restart({ offset: checkInteger64("An offset", offset) });
  }

  setOrdering(ordering: Ordering): void {
    checkChoice(`The ordering of ${this.#kind.name}`, ordering, this.#kind.orderings);
    this.#restart({ ordering });
  }

  async save(): Promise<SavedGenerator> {
    const settings = this.#settings;
    const { cursor, words } = this.#open().save();
    return encodeSaved(this.#kind, settings, {
      cursor,
      words: await this.#context.wait(words),
    });
  }

  release(): void {
    this.#stream?.release();
    this.#stream = undefined;
  }

  #open(): Engine {
    if (!this.#stream) throw new TypeError("Cannot use a generator that has been disposed");
    this.#context.checkOpen();
    return this.#stream;
  }

  #checkHas(option: keyof Settings, value: unknown): void {
    if (this.#kind.options.includes(option)) return;
    throw new TypeError(
      `Cannot set the ${option} to ${show(value)}: ${this.#kind.name} has no ${option}`,
    );
  }

  #restart(changes: Partial<Settings>): void {
    const stream = this.#open();
    this.#settings = { ...this.#settings, ...changes };
    stream.restart(this.#settings);
  }

  #fill<T extends ElementType>(
    call: string,
    n: unknown,
    type: T,
    transform: () => Transform,
  ): GpuArray<T> {
    const stream = this.#open();
    const given = typeof n === "object"
      ? checkArray(`The array of ${call}`, n, [type], this.#context)
      : undefined;
    const count = given?.length ?? checkInteger(`The count of ${call}`, n);
    const { dimensions } = this.#settings;
    if (count % dimensions !== 0) {
      throw new RangeError(
        `The count of ${call} must be a multiple of the ${dimensions} dimensions; got ${count}`,
      );
    }
    return this.#context.recorder.batch(() => {
      const out = given ?? DeviceArray.allocate(this.#context, type, count);
      if (count > 0) stream.fill(transform(), out);
      return out;
    });
  }
}

/** The public generator of `kind`, which starts from `settings` unless it is given a `stream`. */
export function generatorOf(
  context: Context,
  kind: EngineKind,
  settings: Settings,
  stream: Engine = kind.create(context, settings),
): RandomGenerator {
  const inner = new Generator(context, kind, settings, stream);
  const generator = resource<RandomGenerator>("RandomGenerator", {
    engine: kind.name,
    bits: (n) => inner.bits("bits", n, "u32"),
    bits64: (n) => inner.bits("bits64", n, "u64"),
    uniform: (n, options) => inner.uniform(n, options),
    normal: (n, options) => inner.normal("normal", n, options),
    logNormal: (n, options) => inner.normal("logNormal", n, options),
    poisson: (n, options) => inner.poisson(n, options),
    setSeed: (seed) => inner.setSeed(seed),
    setOffset: (offset) => inner.setOffset(offset),
    setOrdering: (ordering) => inner.setOrdering(ordering),
    save() {
      context.checkMayWait("a generator's save");
      return inner.save();
    },
  }, () => {
    context.scopes.disown(generator);
    inner.release();
  });
  return context.scopes.adopt(generator);
}
