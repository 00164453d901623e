import type { Context } from "../../run/context.ts";
import type { Span } from "../../run/spans.ts";
import { wordsFromBase64 } from "../base64.ts";
import { MT19937_EXPONENTS, MT19937_JUMPS } from "../tables/mt19937.ts";
import { placesOfRow, ROW, ROWS, STATE_WORDS, STREAMS } from "./mt19937_layout.ts";
import { extend, FAN, jump, SEQUENCE_WORDS, TILE, tilesPerGroup } from "./mt19937_jumps.wgsl.ts";
import { squared, tabledJumps } from "./mt19937_polynomials.ts";

/** At each level, the distance in streams between the ones that a source leads to. */
const SPACINGS = [FAN * FAN, FAN, 1];
const LAST_LEVEL = 2;
const SOURCES = STREAMS / FAN;
const TILES = STATE_WORDS / TILE;

let polynomials: Uint32Array | undefined;

/** The jumps of every level, laid out for the shader. */
function allPolynomials(): Uint32Array {
  const table = wordsFromBase64(MT19937_JUMPS);
  const known = new Map<number, Uint32Array>([[0, Uint32Array.of(1)]]);
  tabledJumps().forEach((streams, n) =>
    known.set(streams, table.subarray(n * STATE_WORDS, (n + 1) * STATE_WORDS))
  );
  const jumpBy = (streams: number): Uint32Array => {
    if (!known.has(streams)) known.set(streams, squared(jumpBy(streams / 2), MT19937_EXPONENTS));
    return known.get(streams)!;
  };
  const words = new Uint32Array(SPACINGS.length * STATE_WORDS * FAN);
  SPACINGS.forEach((spacing, level) => {
    for (let n = 0; n < FAN && n * spacing < STREAMS; n++) {
      jumpBy(n * spacing).forEach((word, at) => words[(level * STATE_WORDS + at) * FAN + n] = word);
    }
  });
  return words;
}

/**
 * Derives the first block of all 8192 streams from stream 0's, which are 2^2048 steps apart. Every
 * word costs 20000 xors, so only the streams and tiles that calls reach are computed.
 */
export class StreamJumps {
  readonly #context: Context;
  readonly #streams: Span;
  readonly #sequences: Span;
  readonly #polynomials: Span;
  /** For each tile, how many sources' streams have it. */
  readonly #reached: number[] = Array(TILES).fill(0);
  /** How many of the last level's sources have their sequences. */
  #prepared = 0;
  /** How many of the block's first elements have their words. */
  #covered = 0;

  /** `streams` holds stream 0. */
  constructor(context: Context, streams: Span) {
    this.#context = context;
    this.#streams = streams;
    this.#sequences = context.recorder.allocate(4 * SOURCES * SEQUENCE_WORDS);
    polynomials ??= allPolynomials();
    this.#polynomials = context.recorder.upload(polynomials);
  }

  get isComplete(): boolean {
    return this.#reached.every((sources) => sources === SOURCES);
  }

  /** Computes the words that the block's first `elements` come from. */
  reach(elements: number): void {
    if (elements <= this.#covered) return;
    const sources = Math.min(SOURCES, Math.ceil(elements / (8 * FAN)));
    const rows = Array.from(
      { length: Math.min(ROWS, Math.ceil(elements / ROW)) },
      (_, row) => row,
    );
    this.#covered = (rows.length - 1) * ROW + sources * 8 * FAN;
    const needed = new Set(rows.flatMap(placesOfRow).map((place) => Math.floor(place / TILE)));
    const tiles = [...needed].filter((tile) => this.#reached[tile] < sources);
    if (tiles.length === 0) return;
    if (sources > this.#prepared) this.#prepare(sources <= FAN ? FAN : SOURCES);
    this.#jump(LAST_LEVEL, Math.min(...tiles.map((tile) => this.#reached[tile])), sources, tiles);
    for (const tile of tiles) this.#reached[tile] = sources;
  }

  release(): void {
    this.#context.recorder.release(this.#sequences);
    this.#context.recorder.release(this.#polynomials);
  }

  /** Makes the sequences of the last level's first `count` sources. */
  #prepare(count: number): void {
    const arrays = { streams: this.#streams, sequences: this.#sequences };
    SPACINGS.forEach((spacing, level) => {
      if (spacing >= count * FAN) return;
      const sources = Math.ceil(count / spacing);
      this.#context.dispatch(extend(), sources, { spacing: FAN * spacing, ...arrays });
      if (level < LAST_LEVEL) this.#jump(level, 0, sources, [...this.#reached.keys()]);
    });
    this.#prepared = count;
  }

  #jump(level: number, firstSource: number, endSource: number, tiles: number[]): void {
    const teams = (endSource - firstSource) * tiles.length;
    const groups = Math.ceil(teams / tilesPerGroup(this.#context.target));
    this.#context.dispatch(jump(), groups, {
      spacing: SPACINGS[level],
      level,
      first_source: firstSource,
      end_source: endSource,
      tile_count: tiles.length,
      tiles,
      sequences: this.#sequences,
      polynomials: this.#polynomials,
      streams: this.#streams,
    });
  }
}
