import { PACK_BYTES } from "../../../wgsl/packs.ts";
import { draw, SINGLE_WORDS, type WordFormat } from "../../../wgsl/random/formats.ts";
import type { Context } from "../../run/context.ts";
import { partOf, type Span } from "../../run/spans.ts";
import { wordsOf } from "../../core/values.ts";
import { type Engine, type EngineKind, type Progress, readWords, type Settings } from "./engine.ts";
import { launch, partsOf } from "./fill.ts";
import type { Transform } from "../distributions/transform.ts";
import { GROUP_ROW, mtSpec, STREAMS_PER_GROUP } from "./mt19937.wgsl.ts";
import { allPlaces, BLOCK, STATE_WORDS, STREAMS } from "./mt19937_layout.ts";
import { firstBlock } from "./mt19937_blocks.ts";
import { StreamJumps } from "./mt19937_jumps.ts";

const GROUPS = STREAMS / STREAMS_PER_GROUP;

/**
 * 8192 streams of MT19937, which move on together a block at a time.
 *
 * Saved words: stream 0's current block, from which the other
 * streams follow. The cursor counts from that block's start.
 */
class Mt19937 implements Engine {
  readonly #context: Context;
  #firstBlock!: Uint32Array;
  #spent = 0;
  #streams?: Span;
  #jumps?: StreamJumps;

  constructor(context: Context, settings: Settings) {
    this.#context = context;
    this.restart(settings);
  }

  restart({ seed }: Settings): void {
    this.release();
    this.#firstBlock = firstBlock(wordsOf(seed)[0]);
    this.#spent = 0;
  }

  change(settings: Settings): void {
    this.restart(settings);
  }

  fill(transform: Transform, out: Span): void {
    const streams = this.#streams ?? this.#start();
    const elementBytes = 4 * transform.law.width;
    this.#jumps?.reach(this.#spent + out.byteLength / elementBytes);
    if (this.#jumps?.isComplete) this.#dropJumps();

    const leadBytes = this.#spent * elementBytes % PACK_BYTES;
    for (const part of partsOf(this.#context, out, PACK_BYTES, leadBytes)) {
      const { byteOffset, byteLength } = part;
      const isPacked = [this.#spent * elementBytes, byteOffset, byteLength]
        .every((bytes) => bytes % PACK_BYTES === 0);
      const perStore = isPacked ? PACK_BYTES / elementBytes : 1;
      const elements = byteLength / elementBytes;
      const end = this.#spent + elements;
      const twists = Math.floor(end / BLOCK);
      const firstGroup = Math.floor(this.#spent / GROUP_ROW);
      const reached = Math.ceil(end / GROUP_ROW) - firstGroup;
      const groups = twists > 0 ? GROUPS : Math.min(GROUPS, reached);
      const unit = perStore * transform.law.width;
      launch(this.#context, mtSpec, transform, { variant: isPacked, out: part, unit, groups }, {
        spent: this.#spent / perStore,
        stores: elements / perStore,
        twists,
        first_group: firstGroup,
        streams,
      });
      this.#spent = end % BLOCK;
    }
  }

  save(): Progress<Promise<Uint32Array>> {
    const words = this.#streams
      ? readWords(this.#context, partOf(this.#streams, 0, 4 * STATE_WORDS))
      : Promise.resolve(this.#firstBlock);
    return { cursor: BigInt(this.#spent), words };
  }

  restore({ cursor, words }: Progress): boolean {
    this.#firstBlock = words;
    this.#spent = Number(cursor);
    return words.length === STATE_WORDS && cursor < BLOCK;
  }

  release(): void {
    this.#dropJumps();
    if (this.#streams) this.#context.recorder.release(this.#streams);
    this.#streams = undefined;
  }

  #dropJumps(): void {
    this.#jumps?.release();
    this.#jumps = undefined;
  }

  #start(): Span {
    const { recorder } = this.#context;
    const places = allPlaces();
    const streams = this.#streams = recorder.allocate(4 * BLOCK + places.byteLength);
    recorder.write(partOf(streams, 4 * BLOCK), places);
    recorder.write(partOf(streams, 0, 4 * STATE_WORDS), this.#firstBlock);
    this.#jumps = new StreamJumps(this.#context, streams);
    return streams;
  }
}

const FORMAT: WordFormat = {
  ...SINGLE_WORDS,
  uniform: draw("lw_uniform_middle"),
  uniformDouble: draw("lw_uniform_middle_double"),
};

export const mt19937: EngineKind = {
  name: "mt19937",
  format: FORMAT,
  options: ["seed", "ordering"],
  orderings: ["default", "legacy"],
  bits: "u32",
  poissonMethod: (lambda) => lambda < 2000 ? "alias" : "normal in f32",
  create: (context, settings) => new Mt19937(context, settings),
};
