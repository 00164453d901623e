import type { Feature, Gpu } from "../mod.ts";

/** A row's work, ready to repeat. */
export interface Workload {
  /** What one `run` handles, in the row's unit: values, bytes or steps. */
  readonly amount: number;
  /** One `run` is timed whole, with its waits for the GPU. */
  readonly isTimedWhole?: boolean;
  /** Submits the work once. If it returns a promise, the clock runs until that settles. */
  run(): unknown;
  /** Throws unless the output of the last `run` is real. */
  check(): Promise<void> | void;
}

/** One line of the table. */
export interface Row {
  readonly name: string;
  /** The name under which a program in bench/cuda prints the peer's rate. */
  readonly peer?: string;
  /** The ratio to the peer that the project aims for. */
  readonly target?: number;
  readonly without?: readonly Feature[];
  readonly reproducible?: boolean;
  /** Sets up about `bytes` of output. `cleanup` disposes what is added to it. */
  prepare(gpu: Gpu, bytes: number, cleanup: DisposableStack): Workload | Promise<Workload>;
}

/** A table of rows. */
export interface Area {
  readonly name: string;
  /** What the rates count, such as "G values/s". */
  readonly unit: string;
  /** The programs in bench/cuda, without `.cu` but with `.py`, that measure its peers. */
  readonly peers: readonly string[];
  /** A second peer for a column of its own: this word follows the first peer's name. */
  readonly alsoBeside?: string;
  readonly rows: readonly Row[];
  /** Lines to print under the table, from our rates by row name and the peers' by theirs. */
  summary?(ours: ReadonlyMap<string, number>, peers: ReadonlyMap<string, number>): string[];
}

/** The features that only Deno has. A row without them still runs in Deno, on its compiler. */
export const PORTABLE: readonly Feature[] = ["f64", "int64"];

/** `row` without those features, and with a target of its own or none. */
export const portably = (row: Row, target?: number): Row => (
  { ...row, name: `${row.name}, portable`, without: PORTABLE, target }
);

export const BATCH_RUNS = 8;

/** `row`, with several of its runs in a batch. */
export function batched(row: Row): Row {
  return {
    ...row,
    async prepare(gpu, bytes, cleanup) {
      const { amount, run, check } = await row.prepare(gpu, bytes, cleanup);
      const runAll = () => Array.from({ length: BATCH_RUNS }, run);
      return { amount: BATCH_RUNS * amount, run: () => void gpu.batch(runAll), check };
    },
  };
}

/** Whether all of `rows` were measured, each beside its peer if it has one. */
export function isComplete(
  rows: readonly Row[],
  ours: ReadonlyMap<string, number>,
  peers: ReadonlyMap<string, number>,
): boolean {
  return rows.every(({ name, peer }) => ours.has(name) && (!peer || peers.has(peer)));
}

/** The geometric mean of our ratios to the peers, over those of `rows` that both sides measured. */
export function meanRatio(
  rows: readonly Row[],
  ours: ReadonlyMap<string, number>,
  peers: ReadonlyMap<string, number>,
  peerSuffix: string = "",
): string {
  const logs = rows.map(({ name, peer }) =>
    Math.log(ours.get(name)! / peers.get(peer + peerSuffix)!)
  )
    .filter(Number.isFinite);
  const mean = Math.exp(logs.reduce((sum, log) => sum + log, 0) / logs.length);
  return `${mean.toFixed(2)} over ${logs.length} rows`;
}
