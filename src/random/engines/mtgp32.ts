import { SINGLE_WORDS, type WordFormat } from "../../../wgsl/random/formats.ts";
import type { Context } from "../../run/context.ts";
import { partOf, type Span } from "../../run/spans.ts";
import { wordsOf } from "../../core/values.ts";
import { wordsFromBase64 } from "../base64.ts";
import {
  type Engine,
  type EngineKind,
  noWords,
  type Progress,
  readWords,
  type Settings,
} from "./engine.ts";
import { launch, partsOf } from "./fill.ts";
import { MTGP32_PARAMETERS } from "../tables/mtgp32.ts";
import type { Transform } from "../distributions/transform.ts";
import { mtgpSpec, ROUND, STATE_WORDS, STREAM_WORDS } from "./mtgp32.wgsl.ts";

const PARAMETER_WORDS = STREAM_WORDS - STATE_WORDS;

/** The authors' seeding, from a stream's parameters. */
function seedState(state: Uint32Array, seed: number, parameters: Uint32Array): void {
  const hidden = (parameters[5] ^ (parameters[6] << 16)) >>> 0;
  const mixed = (hidden + (hidden >>> 16)) >>> 0;
  state.fill(((mixed + (mixed >>> 8)) & 0xff) * 0x01010101).set([seed, hidden]);
  for (let n = 1; n < STATE_WORDS; n++) {
    state[n] ^= Math.imul(1812433253, state[n - 1] ^ (state[n - 1] >>> 30)) + n;
  }
}

/**
 * MTGP32's streams take 256 elements each in turn. The buffer holds them as they were at the start
 * of the current round, which a call that starts inside it computes again.
 *
 * Saved words: none before the first draw, then each stream's 351 words at the start of the round.
 * The cursor counts from there.
 */
class Mtgp32 implements Engine {
  readonly #context: Context;
  #settings!: Settings;
  #spent = 0;
  #states?: Span;
  /** cuRAND finishes the current round before it takes up a new seed. */
  #nextSettings?: Settings;

  constructor(context: Context, settings: Settings) {
    this.#context = context;
    this.restart(settings);
  }

  get #streams(): number {
    return this.#settings.ordering === "legacy" ? 64 : 192;
  }

  restart(settings: Settings): void {
    this.release();
    this.#settings = settings;
    this.#spent = 0;
    this.#nextSettings = undefined;
  }

  change(settings: Settings): void {
    const isNewSeed = settings.seed !== (this.#nextSettings ?? this.#settings).seed;
    if (isNewSeed && this.#spent > 0) this.#nextSettings = settings;
    else this.restart(settings);
  }

  fill(transform: Transform, out: Span): void {
    const elementBytes = 4 * transform.law.width;
    const perRound = ROUND * this.#streams;
    const restOfRound = (perRound - this.#spent) * elementBytes;
    if (this.#nextSettings && out.byteLength > restOfRound) {
      this.fill(transform, partOf(out, 0, restOfRound));
      return this.fill(transform, partOf(out, restOfRound));
    }
    const streams = this.#states ?? this.#start();
    for (const part of partsOf(this.#context, out, elementBytes)) {
      const elements = part.byteLength / elementBytes;
      launch(this.#context, mtgpSpec, transform, { out: part, groups: this.#streams }, {
        spent: this.#spent,
        elements,
        whole_rounds: Math.floor((this.#spent + elements) / perRound),
        streams,
      });
      this.#spent = (this.#spent + elements) % perRound;
    }
    if (this.#nextSettings && this.#spent === 0) this.restart(this.#nextSettings);
  }

  save(): Progress<Promise<Uint32Array>> {
    const all = this.#states ? readWords(this.#context, this.#states) : noWords();
    const words = all.then((streams) => streams.filter((_, at) => at % STREAM_WORDS < STATE_WORDS));
    return { cursor: BigInt(this.#spent), words };
  }

  restore({ cursor, words }: Progress): boolean {
    if (words.length === 0) return cursor === 0n;
    if (words.length !== STATE_WORDS * this.#streams || cursor >= ROUND * this.#streams) {
      return false;
    }
    this.#spent = Number(cursor);
    this.#start(words);
    return true;
  }

  release(): void {
    if (this.#states) this.#context.recorder.release(this.#states);
    this.#states = undefined;
  }

  #start(saved?: Uint32Array): Span {
    const sets = wordsFromBase64(MTGP32_PARAMETERS);
    const [low, high] = wordsOf(this.#settings.seed);
    const words = new Uint32Array(STREAM_WORDS * this.#streams);
    for (let k = 0; k < this.#streams; k++) {
      const parameters = sets.subarray(k * PARAMETER_WORDS, (k + 1) * PARAMETER_WORDS);
      const state = words.subarray(k * STREAM_WORDS, k * STREAM_WORDS + STATE_WORDS);
      if (saved) state.set(saved.subarray(k * STATE_WORDS, (k + 1) * STATE_WORDS));
      else seedState(state, (low ^ high) + k + 1, parameters);
      words.set(parameters, k * STREAM_WORDS + STATE_WORDS);
    }
    return this.#states = this.#context.recorder.upload(words);
  }
}

const FORMAT: WordFormat = {
  ...SINGLE_WORDS,
  // cuRAND's f64 normals are its f32 ones, widened; its f64 log-normals are not.
  normalDouble: { words: 1, values: 1, of: (word) => `float2double(lw_quantile(${word}))` },
  logNormalDouble: SINGLE_WORDS.normalDouble,
};

export const mtgp32: EngineKind = {
  name: "mtgp32",
  format: FORMAT,
  options: ["seed", "ordering"],
  orderings: ["default", "legacy"],
  bits: "u32",
  poissonMethod: (lambda) => lambda < 32 ? "alias" : lambda <= 8000 ? "inversion" : "normal",
  create: (context, settings) => new Mtgp32(context, settings),
};
