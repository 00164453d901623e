import { MRG_WORDS, PLAIN_WORDS } from "../../../wgsl/random/formats.ts";
import { type Jump, jumpOf, jumpOfPower, type LinearEngine } from "../../../wgsl/random/linear.ts";
import { mrg32k3a as mrgSteps } from "../../../wgsl/random/mrg32k3a.wgsl.ts";
import { xorwow as xorwowSteps } from "../../../wgsl/random/xorwow.wgsl.ts";
import type { Context } from "../../run/context.ts";
import { WORKGROUP_SIZE } from "../../run/shader.ts";
import { partOf, type Span } from "../../run/spans.ts";
import {
  type Engine,
  type EngineKind,
  noWords,
  type Progress,
  readWords,
  type Settings,
} from "./engine.ts";
import { drawWidth, launch, partsOf } from "./fill.ts";
import type { Transform } from "../distributions/transform.ts";
import type { Ordering } from "../types.ts";
import { LANE_BITS, lanesSpec, MAX_CHUNKS, startLanes } from "./lanes.wgsl.ts";

const LANE_BYTES = 32;
/** With the seeded ordering, each lane's seed is this much more than the last one's. */
const SEED_STEP = 3133713;
/** Enough threads to fill a large GPU a few times over. */
const MAX_THREADS = 2 ** 20;

interface Design {
  readonly steps: LinearEngine;
  readonly stateType: string;
  /** A chunk of fewer words would spend most of its time on its jump. */
  readonly minChunkWords: number;
  laneCount(ordering: Ordering): number;
}

/** The least of 4, 5, 6 and 7 times a power of two that reaches `steps`: few lengths, little waste. */
function chunkLength(steps: number): number {
  const unit = 2 ** Math.max(0, Math.floor(Math.log2(steps)) - 2);
  return Math.ceil(steps / unit) * unit;
}

/** A jump as two `vec4u`s of a shader's `jumps`. */
const jumpWords = (jump: Jump): number[] => [...jump, 0, 0];

const jumpLists = new WeakMap<LinearEngine, Map<number, number[][]>>();

/** The words of the jumps to the first `chunks` chunks of `words` each. The first needs none. */
function chunkJumps(engine: LinearEngine, words: number, chunks: number): number[] {
  if (chunks === 1) return [];
  if (!jumpLists.has(engine)) jumpLists.set(engine, new Map());
  const lists = jumpLists.get(engine)!;
  if (!lists.has(words)) {
    lists.set(words, [engine.stay, jumpOf(engine, BigInt(words))].map(jumpWords));
  }
  const list = lists.get(words)!;
  while (list.length < chunks) list.push(jumpWords(engine.combine(list.at(-1)!, list[1])));
  return ([] as number[]).concat(...list.slice(0, chunks));
}

/**
 * XORWOW and MRG32k3a: serial lanes that take draws in turn. The buffer has room for the lanes
 * twice, so that one chunk can store a lane's new state while others still read the old.
 *
 * Saved words: none before the first draw, then for each lane its core (6), its kept normal, and
 * whether it has one.
 */
class Lanes implements Engine {
  readonly #context: Context;
  readonly #design: Design;
  #settings!: Settings;
  #laneCount!: number;
  #cursor = 0n;
  #states?: Span;
  /** The index in the buffer of the current lane 0. */
  #current = 0;

  constructor(context: Context, design: Design, settings: Settings) {
    this.#context = context;
    this.#design = design;
    this.restart(settings);
  }

  restart(settings: Settings): void {
    this.release();
    this.#settings = settings;
    this.#laneCount = this.#design.laneCount(settings.ordering);
    this.#cursor = settings.offset;
  }

  change(settings: Settings): void {
    this.restart({ ...settings, offset: this.#cursor });
  }

  fill(transform: Transform, out: Span): void {
    const context = this.#context;
    const lanes = this.#laneCount;
    const states = this.#states ?? this.#start();
    const { keepsPairs, draw: { words } } = transform.law;
    const unit = keepsPairs ? 1 : drawWidth(transform.law);
    const drawBytes = 4 * unit;
    const variant = { stateType: this.#design.stateType, laneCount: lanes };
    // A CPU has few threads, so it takes chunks only to keep its loops short.
    const minSteps = (context.target.software ? 1024 : this.#design.minChunkWords) / words;
    const maxChunks = Math.min(MAX_CHUNKS, Math.floor(MAX_THREADS / lanes));

    for (const part of partsOf(context, out, drawBytes)) {
      const draws = Math.ceil(part.byteLength / drawBytes);
      const steps = Math.ceil(draws / lanes / (keepsPairs ? 2 : 1));
      const chunkSteps = chunkLength(Math.max(minSteps, steps / maxChunks));
      const chunks = Math.ceil(steps / chunkSteps);
      const next = chunks === 1 ? this.#current : lanes - this.#current;
      const groups = chunks * Math.ceil(Math.min(draws, lanes) / WORKGROUP_SIZE);
      launch(context, lanesSpec, transform, { variant, out: part, unit, groups }, {
        first_lane: Number(this.#cursor % BigInt(lanes)),
        full_rows: Math.floor(draws / lanes),
        longer_lanes: draws % lanes,
        chunk_steps: chunkSteps,
        read_from: this.#current,
        write_to: next,
        jumps: chunkJumps(this.#design.steps, chunkSteps * words, chunks),
        lanes: states,
      });
      this.#current = next;
      this.#cursor += BigInt(draws);
    }
  }

  save(): Progress<Promise<Uint32Array>> {
    const states = this.#states;
    return {
      cursor: this.#cursor,
      words: states ? readWords(this.#context, this.#currentOf(states)) : noWords(),
    };
  }

  restore({ cursor, words }: Progress): boolean {
    this.#cursor = cursor;
    if (words.length === 0) return true;
    if (words.byteLength !== LANE_BYTES * this.#laneCount) return false;
    if (words.some((word, at) => at % 8 === 7 && word > 1)) return false;
    this.#context.recorder.write(this.#currentOf(this.#allocate()), words);
    return true;
  }

  release(): void {
    if (this.#states) this.#context.recorder.release(this.#states);
    this.#states = undefined;
  }

  #currentOf(states: Span): Span {
    return partOf(
      states,
      LANE_BYTES * this.#current,
      LANE_BYTES * (this.#current + this.#laneCount),
    );
  }

  #allocate(): Span {
    this.#current = 0;
    return this.#states = this.#context.recorder.allocate(2 * LANE_BYTES * this.#laneCount);
  }

  #start(): Span {
    const { stateType, steps } = this.#design;
    const { seed, ordering } = this.#settings;
    const lanes = BigInt(this.#laneCount);
    const subsequences = Array.from(
      { length: LANE_BITS },
      (_, bit) => jumpOfPower(steps, steps.subsequencePower + bit),
    );
    const states = this.#allocate();
    this.#context.dispatch(startLanes(stateType), this.#laneCount / WORKGROUP_SIZE, {
      seed,
      longer_lanes: Number(this.#cursor % lanes),
      seed_step: ordering === "seeded" ? SEED_STEP : 0,
      jumps: [jumpOf(steps, this.#cursor / lanes), ...subsequences].flatMap(jumpWords),
      lanes: this.#currentOf(states),
    });
    return states;
  }
}

function lanesKind(design: Design): Omit<EngineKind, "name" | "format" | "orderings"> {
  return {
    options: ["seed", "offset", "ordering"],
    bits: "u32",
    wantsPairs: true,
    poissonMethod: (lambda) => lambda < 2000 ? "alias" : "normal",
    create: (context, settings) => new Lanes(context, design, settings),
  };
}

export const xorwow: EngineKind = {
  name: "xorwow",
  format: PLAIN_WORDS,
  orderings: ["default", "legacy", "seeded"],
  ...lanesKind({
    steps: xorwowSteps,
    stateType: "curandStateXORWOW_t",
    minChunkWords: 128,
    laneCount: () => 4096,
  }),
};

export const mrg32k3a: EngineKind = {
  name: "mrg32k3a",
  format: MRG_WORDS,
  orderings: ["default", "legacy"],
  ...lanesKind({
    steps: mrgSteps,
    stateType: "curandStateMRG32k3a_t",
    minChunkWords: 64,
    laneCount: (ordering) => ordering === "legacy" ? 4096 : 81920,
  }),
};
