import { PLAIN_WORDS } from "../../../wgsl/random/formats.ts";
import type { Context } from "../../run/context.ts";
import { WORKGROUP_SIZE } from "../../run/shader.ts";
import type { Span } from "../../run/spans.ts";
import { wordsOf } from "../../core/values.ts";
import {
  type Engine,
  type EngineKind,
  noWords,
  type Progress,
  readWords,
  type Settings,
} from "./engine.ts";
import { launch, partsOf } from "./fill.ts";
import type { Transform } from "../distributions/transform.ts";
import { closeRun, LANES, philoxSpec } from "./philox.wgsl.ts";

const ROW = BigInt(LANES);
/** Rows a thread takes, once there are enough threads to fill a large GPU. */
const THREAD_ROWS = { light: 2, heavy: 16 };
const WANTED_THREADS = 2 ** 19;

/** What is bound while there are no leads. */
const noLeads = () => ({ words: new Uint32Array(2) });

/**
 * cuRAND deals groups of four elements to 65536 lanes in turn, and a lane spends one block on a
 * 32-bit group and two on a 64-bit one. Within a run of calls of one width, a lane's position
 * follows from the cursor. When the width changes, the run is added to a table of each lane's lead.
 *
 * Saved words: the run's first group (low, high) and width, then the leads as runs of equal lanes,
 * each a count and a lead (low, high).
 */
class Philox implements Engine {
  readonly #context: Context;
  #key: number[] = [];
  #cursor = 0n;
  #runStart = 0n;
  #runWidth = 1;
  /** Where cuRAND goes on with a new seed. It counts groups, where an offset counts elements. */
  #reseedOffset = 0n;
  #leads?: Span;

  constructor(context: Context, settings: Settings) {
    this.#context = context;
    this.restart(settings);
  }

  restart({ seed, offset }: Settings): void {
    this.#key = wordsOf(seed);
    this.#cursor = this.#reseedOffset = offset;
    this.#runStart = 0n;
    this.#runWidth = 1;
    this.release();
  }

  change(settings: Settings): void {
    this.restart({ ...settings, offset: this.#reseedOffset });
  }

  fill(transform: Transform, out: Span): void {
    const context = this.#context;
    const { width, isLight } = transform.law;
    if (width !== this.#runWidth) this.#startRun(width);
    const leads = this.#leads ?? context.table(noLeads).span;
    const row = LANES * width;
    const mostRows = THREAD_ROWS[isLight && context.target.int64 ? "light" : "heavy"];
    const wordsIntoRun = () => (this.#cursor - 4n * this.#runStart) * BigInt(width);
    const firstGroup = this.#cursor / 4n;

    for (const part of partsOf(context, out, 16, 4 * Number(wordsIntoRun() % 4n))) {
      const lead = Number(wordsIntoRun() % 4n);
      const blocks = Math.ceil((lead + part.byteLength / 4) / 4);
      const threadRows = Math.min(mostRows, Math.ceil(blocks / WANTED_THREADS));
      const threads = Math.ceil(blocks / (threadRows * row)) * Math.min(blocks, row);
      const groups = Math.ceil(threads / WORKGROUP_SIZE);
      launch(context, philoxSpec, transform, { out: part, unit: 4, lead, groups }, {
        key: this.#key,
        first_block: wordsIntoRun() / 4n,
        first_lane: Number(this.#runStart % ROW),
        blocks,
        thread_rows: threadRows,
        has_leads: this.#leads ? 1 : 0,
        leads,
      });
      this.#cursor += BigInt(part.byteLength / (4 * width));
    }
    this.#reseedOffset += this.#cursor / 4n - firstGroup;
  }

  save(): Progress<Promise<Uint32Array>> {
    const run = [...wordsOf(this.#runStart), this.#runWidth];
    const leads = this.#leads ? readWords(this.#context, this.#leads) : noWords();
    return {
      cursor: this.#cursor,
      words: leads.then((all) => Uint32Array.from([...run, ...runsOf(all)])),
    };
  }

  restore({ cursor, words }: Progress): boolean {
    const leads = leadsOf(words.subarray(3));
    if (!leads || ![1, 2].includes(words[2])) return false;
    this.#cursor = cursor;
    this.#runStart = BigInt(words[0]) | (BigInt(words[1]) << 32n);
    this.#runWidth = words[2];
    if (leads.length > 0) this.#leads = this.#context.recorder.upload(leads);
    return 4n * this.#runStart <= cursor;
  }

  release(): void {
    if (this.#leads) this.#context.recorder.release(this.#leads);
    this.#leads = undefined;
  }

  #startRun(width: number): void {
    const context = this.#context;
    const groups = this.#cursor / 4n - this.#runStart;
    if (groups > 0n) {
      context.dispatch(closeRun(), LANES / WORKGROUP_SIZE, {
        blocks: groups / ROW * BigInt(this.#runWidth),
        first_lane: Number(this.#runStart % ROW),
        longer_lanes: Number(groups % ROW),
        width: this.#runWidth,
        leads: this.#leads ??= context.recorder.allocate(8 * LANES, { zeroed: true }),
      });
    }
    this.#runStart += groups;
    this.#runWidth = width;
  }
}

function runsOf(leads: Uint32Array): number[] {
  const runs: number[] = [];
  for (let at = 0; at < leads.length; at += 2) {
    if (leads[at] === runs.at(-2) && leads[at + 1] === runs.at(-1)) runs[runs.length - 3]++;
    else runs.push(1, leads[at], leads[at + 1]);
  }
  return runs;
}

/** The reverse of {@link runsOf}, if the runs cover every lane or none. */
function leadsOf(runs: Uint32Array): Uint32Array | undefined {
  const lanes = runs.reduce((sum, word, at) => at % 3 === 0 ? sum + word : sum, 0);
  if (runs.length % 3 !== 0 || (lanes !== LANES && runs.length > 0)) return undefined;
  const leads = new BigUint64Array(lanes);
  for (let at = 0, lane = 0; at < runs.length; lane += runs[at], at += 3) {
    leads.fill(BigInt(runs[at + 1]) | (BigInt(runs[at + 2]) << 32n), lane, lane + runs[at]);
  }
  return new Uint32Array(leads.buffer);
}

export const philox: EngineKind = {
  name: "philox",
  format: PLAIN_WORDS,
  options: ["seed", "offset", "ordering"],
  orderings: ["default", "legacy"],
  bits: "u32",
  poissonMethod: (lambda) => lambda < 2000 ? "alias" : "normal",
  create: (context, settings) => new Philox(context, settings),
};
