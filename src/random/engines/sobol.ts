import { draw, SINGLE_WORDS, type WordFormat } from "../../../wgsl/random/formats.ts";
import { type Context, type Span, WORKGROUP_SIZE } from "../../gpu/context.ts";
import { wordsOf } from "../../core/values.ts";
import { type Engine, type EngineKind, noWords, type Progress, type Settings } from "../engine.ts";
import { type EngineShader, launch, partOf, partsOf } from "../fill.ts";
import type { Transform } from "../transform.ts";
import { MAX_GROUP_ROWS, SCRAMBLE, sobolShader } from "./sobol.wgsl.ts";
import { givenEntries, plainEntries } from "./sobol_directions.ts";

const WANTED_GROUPS = 1024;
const LIGHT_GROUP_ROWS = 16;

/** Sobol points, each dimension's in turn. The cursor is the next point, and there are no saved words. */
class Sobol implements Engine {
  readonly #context: Context;
  readonly #shader: EngineShader;
  #settings: Settings;
  #cursor: bigint;
  #entries?: GPUBuffer;

  constructor(context: Context, width: 32 | 64, settings: Settings) {
    this.#context = context;
    this.#shader = sobolShader(width);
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
    const buffer = this.#entries ?? this.#start();
    const { dimensions } = this.#settings;
    const elementBytes = 4 * transform.width;
    const dimensionBytes = out.byteLength / dimensions;
    const together = Math.max(1, Math.floor((context.maxBindingBytes / 2) / dimensionBytes));
    const perThread = out.byteLength / elementBytes / (WANTED_GROUPS * WORKGROUP_SIZE);
    const mostRows = transform.isLight ? LIGHT_GROUP_ROWS : MAX_GROUP_ROWS;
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
        const work = [
          ...wordsOf(this.#cursor + skipped),
          points,
          first,
          groups,
          perDimension,
          groupRows,
        ];
        launch(context, this.#shader, transform, { out: part, work, buffer, groups });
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
    if (this.#entries) this.#context.buffers.release(this.#entries);
    this.#entries = undefined;
  }

  #start(): GPUBuffer {
    const context = this.#context;
    const { dimensions, scramble } = this.#settings;
    const entries = scramble && "directions" in scramble
      ? givenEntries(scramble, dimensions)
      : plainEntries(dimensions);
    const buffer = this.#entries = context.scratch(entries.byteLength);
    context.write(buffer, 0, entries);
    if (scramble && "seed" in scramble) {
      const program = context.program(
        "sobol scramble",
        () => ({ source: SCRAMBLE, access: ["read_write"] }),
      );
      context.dispatch(program, wordsOf(scramble.seed), [{ buffer }], dimensions);
    }
    return buffer;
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

// One of its words is two of WGSL's.
const LONG_WORDS: WordFormat = {
  bits: draw("", 2),
  uniform: { words: 2, values: 1, of: (words) => `lw_uniform(${words}.y)` },
  uniformDouble: draw("lw_uniform_of_long", 2),
  normal: { words: 2, values: 1, of: (words) => `lw_quantile(${words}.y)` },
  normalDouble: draw("lw_quantile_of_long", 2),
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
