import { resource } from "../core/resource.ts";
import { checkChoice, checkInteger64, show } from "../core/values.ts";
import type { Context } from "../run/context.ts";
import { drawsOf } from "./distributions/mod.ts";
import type { Source } from "./distributions/source.ts";
import type { Engine, EngineKind, Settings } from "./engines/engine.ts";
import { encodeSaved } from "./saved.ts";
import type { Ordering, RandomGenerator, SavedGenerator } from "./types.ts";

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

  /** What a draw needs. It throws once the generator is disposed. */
  get source(): Source {
    const { dimensions } = this.#settings;
    return { context: this.#context, kind: this.#kind, stream: this.#open(), dimensions };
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
    ...drawsOf(() => inner.source),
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
