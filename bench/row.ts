import type { Feature, Gpu } from "../mod.ts";

/** A row's work, ready to repeat. */
export interface Workload {
  /** What one `run` handles, in the row's unit: values, bytes or steps. */
  readonly amount: number;
  /** Submits the work once. If it returns a promise, the clock runs until that settles. */
  run(): unknown;
  /** Throws unless the output of the last `run` is real. */
  check(): Promise<void>;
}

/** One line of the table. */
export interface Row {
  readonly name: string;
  /** The name under which a program in bench/cuda prints the peer's rate. */
  readonly peer?: string;
  /** The ratio to the peer that the project aims for. */
  readonly target?: number;
  readonly without?: readonly Feature[];
  /** Sets up about `bytes` of output. `cleanup` disposes what is added to it. */
  prepare(gpu: Gpu, bytes: number, cleanup: DisposableStack): Workload | Promise<Workload>;
}

/** A table of rows. */
export interface Area {
  readonly name: string;
  /** What the rates count, such as "G values/s". */
  readonly unit: string;
  /** The programs in bench/cuda, without `.cu`, that measure its peers. */
  readonly peers: readonly string[];
  /** A second peer for a column of its own: this word follows the first peer's name. */
  readonly alsoBeside?: string;
  readonly rows: readonly Row[];
  /** Lines to print under the table, from our rates by row name and the peers' by theirs. */
  summary?(ours: ReadonlyMap<string, number>, peers: ReadonlyMap<string, number>): string[];
}

/** What a browser gets. */
export const PORTABLE: readonly Feature[] = ["f64", "int64"];
