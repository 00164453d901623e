import { Regression } from "./controls.ts";
import type { OutputEstimate, Sensitivity } from "./estimate_types.ts";
import { type Job, seriesOf } from "./job.ts";
import { Moments } from "./moments.ts";
import { pathsIn } from "./ranges.ts";
import type { Totals } from "./totals.ts";

/** An output's name and columns. */
export interface Output {
  readonly name: string;
  readonly columns: readonly number[];
  readonly isArray: boolean;
}

function outputsOf({ names, arrays }: Job): Output[] {
  let next = 0;
  const take = (length: number) => Array.from({ length }, () => next++);
  return [
    ...names.map((name) => ({ name, columns: take(1), isArray: false })),
    ...arrays.map(([name, length]) => ({ name, columns: take(length), isArray: true })),
  ];
}

/** What a job's totals say of each column, worked out when asked for. */
export class Figures {
  readonly job: Job;
  readonly paths: number;
  readonly outputs: readonly Output[];
  /** The moments of single paths. */
  readonly values: Moments;
  /** Those that the outputs' error bars come from. */
  readonly errors: Moments;
  readonly regression?: Regression;
  readonly #differences: readonly Moments[];

  constructor({ job, ranges, totals }: Totals) {
    [this.job, this.paths, this.outputs] = [job, pathsIn(ranges), outputsOf(job)];
    const moments = seriesOf(job).map((series) => new Moments(series, totals, this.paths));
    const last = Number(job.isPaired);
    [this.values, this.errors, this.#differences] = [
      moments[0],
      moments[last],
      moments.slice(last + 1),
    ];
    if (job.controls.length === 0) return;
    const controls = job.controls.map(([name, mean]) => [job.names.indexOf(name), mean] as const);
    this.regression = new Regression(this.values, this.errors.independent, controls);
  }

  plain(column: number): OutputEstimate {
    return {
      mean: this.values.mean(column),
      variance: this.values.covariance(column, column),
      standardError: this.errors.standardError(column),
    };
  }

  /** The controlled estimate of a scalar output that is no control, if the job has controls. */
  controlled(column: number): OutputEstimate | undefined {
    const { names, controls } = this.job;
    const isControlled = column < names.length &&
      !controls.some(([name]) => name === names[column]);
    return isControlled ? this.regression?.controlled(column) : undefined;
  }

  differences(bump: number, order: keyof Sensitivity): Moments {
    return this.#differences[2 * bump + Number(order === "second")];
  }

  derivative(column: number, bump: number, order: keyof Sensitivity): Sensitivity["first"] {
    const [[, step], moments] = [this.job.bumps[bump], this.differences(bump, order)];
    const divided = (value: number) => value / step / (order === "first" ? 2 : step);
    return {
      mean: divided(moments.mean(column)),
      standardError: divided(moments.standardError(column)),
    };
  }
}
