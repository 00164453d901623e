import { LONG_WORDS, SINGLE_WORDS } from "../../../wgsl/random/formats.ts";
import type { Context } from "../../run/context.ts";
import { WORKGROUP_SIZE } from "../../run/shader.ts";
import { partOf, type Span } from "../../run/spans.ts";
import { type Engine, type EngineKind, noWords, type Progress, type Settings } from "./engine.ts";
import { launch, partsOf } from "./fill.ts";
import type { Transform } from "../distributions/transform.ts";
import { MAX_GROUP_ROWS, scrambleEntries, sobolSpec } from "./sobol.wgsl.ts";
import { givenEntries, plainEntries } from "./sobol_directions.ts";

const WANTED_GROUPS = 1024;
const LIGHT_GROUP_ROWS = 16;

/** Sobol points, each dimension's in turn. The cursor is the next point, and there are no saved words. */
class Sobol implements Engine {
  readonly #context: Context;
  readonly #width: 32 | 64;
  #settings: Settings;
  #cursor: bigint;
  #entries?: Span;

  constructor(context: Context, width: 32 | 64, settings: Settings) {
    this.#context = context;
    this.#width = width;
    this.#settings = settings;
    this.#cursor = settings.offset;
  }

  restart(settings: Settings): void {
    this.change(settings);
    this.#cursor = settings.offset;
  }

  change(settings: Settings): void {
    if (settings.dimensions !== this.#settings.dimensions) this.release();
    this.#settings = settings;
  }

  fill(transform: Transform, out: Span): void {
    const context = this.#context;
    const entries = this.#entries ?? this.#start();
    const { dimensions } = this.#settings;
    const elementBytes = 4 * transform.law.width;
    const dimensionBytes = out.byteLength / dimensions;
    const together = Math.max(1, Math.floor((context.maxBindingBytes / 2) / dimensionBytes));
    const perThread = out.byteLength / elementBytes / (WANTED_GROUPS * WORKGROUP_SIZE);
    const mostRows = transform.law.isLight ? LIGHT_GROUP_ROWS : MAX_GROUP_ROWS;
    const groupRows = Math.min(mostRows, 4 * Math.ceil(perThread / 4));

    // Several whole dimensions fit a binding, or one dimension is cut into parts.
    for (let first = 0; first < dimensions; first += together) {
      const count = Math.min(together, dimensions - first);
      const whole = partOf(out, first * dimensionBytes, (first + count) * dimensionBytes);
      for (const part of partsOf(context, whole, elementBytes)) {
        const skipped = BigInt((part.byteOffset - whole.byteOffset) / elementBytes);
        const points = part.byteLength / count / elementBytes;
        const perDimension = Math.ceil(points / (groupRows * WORKGROUP_SIZE));
        const groups = count * perDimension;
        launch(context, sobolSpec, transform, { variant: this.#width, out: part, groups }, {
          first_point: this.#cursor + skipped,
          points,
          first_dimension: first,
          groups_per_dimension: perDimension,
          group_rows: groupRows,
          entries,
        });
      }
    }
    this.#cursor += BigInt(dimensionBytes / elementBytes);
  }

  save(): Progress<Promise<Uint32Array>> {
    return { cursor: this.#cursor, words: noWords() };
  }

  restore({ cursor, words }: Progress): boolean {
    this.#cursor = cursor;
    return words.length === 0;
  }

  release(): void {
    if (this.#entries) this.#context.recorder.release(this.#entries);
    this.#entries = undefined;
  }

  #start(): Span {
    const context = this.#context;
    const { dimensions, scramble } = this.#settings;
    const words = scramble && "directions" in scramble
      ? givenEntries(scramble, dimensions)
      : plainEntries(dimensions);
    const entries = this.#entries = context.recorder.upload(words);
    if (scramble && "seed" in scramble) {
      context.dispatch(scrambleEntries(), dimensions, { seed: scramble.seed, entries });
    }
    return entries;
  }
}

export const sobol32: EngineKind = {
  name: "sobol32",
  format: SINGLE_WORDS,
  options: ["dimensions", "offset", "scramble"],
  orderings: ["default"],
  bits: "u32",
  poissonMethod: (lambda) => lambda < 10 ? "alias" : lambda <= 8000 ? "inversion" : "normal",
  create: (context, settings) => new Sobol(context, 32, settings),
};

export const sobol64: EngineKind = {
  name: "sobol64",
  format: LONG_WORDS,
  options: ["dimensions", "offset", "scramble"],
  orderings: ["default"],
  bits: "u64",
  poissonMethod: (lambda) => lambda < 2000 ? "inversion" : "normal",
  create: (context, settings) => new Sobol(context, 64, settings),
};
