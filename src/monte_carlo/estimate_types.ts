/** What is known of one output, or of each cell of an array. Spreads are NaN below two paths. */
export interface OutputEstimate<Value = number> {
  /** The mean over all paths. */
  readonly mean: Value;
  /** The sample variance of one path's value. */
  readonly variance: Value;
  /** The standard error of the mean. Under a sampler it comes from the replicates' or pairs' means. */
  readonly standardError: Value;
}

/** An output's first and second derivatives in a parameter, as central differences. */
export interface Sensitivity<Value = number> {
  /** (up - down) / 2h. */
  readonly first: { readonly mean: Value; readonly standardError: Value };
  /** (up - 2 middle + down) / h^2. */
  readonly second: { readonly mean: Value; readonly standardError: Value };
}

/** A quantile of an output, to within a part in 1024. */
export interface Quantile {
  /** Its probability. */
  readonly p: number;
  /** The value of rank ceil(n p) among the n paths. */
  readonly value: number;
  /** The lower end of a 95% interval for the true quantile; NaN under a sampler. */
  readonly low: number;
  /** The upper end. */
  readonly high: number;
  /** The mean of the largest max(1, round(n (1 - p))) values. */
  readonly tailMean: number;
}

/** Paths from the first number up to, but not including, the second. */
export type PathRange = readonly [begin: number, end: number];

/** The result of a simulation, or of part of one. It is plain data, and survives JSON. */
export interface Estimate<Name extends string = string, Format extends 1 | 2 = 1> {
  /** The version of this layout. */
  readonly format: Format;
  /** A hash of the model, its values and the seed. Only estimates that share it merge. */
  readonly fingerprint: string;
  /** The number of paths. */
  readonly paths: number;
  /** Which paths they are, in order. */
  readonly ranges: readonly PathRange[];
  /** Each output's mean, variance and standard error. */
  readonly outputs: Readonly<Record<Name, OutputEstimate>>;
  /** The sample covariance of one path's values, for each two outputs. */
  readonly covariance: Readonly<Record<Name, Readonly<Record<Name, number>>>>;
  /** The unrounded sums that merging needs. */
  readonly exact: { readonly names: readonly Name[]; readonly totals: readonly string[] };
  /** A hash of what merging reads, which shows damage. */
  readonly checksum: string;
  /** Names each result whose error bar cannot be trusted. JSON has it only if it is not empty. */
  readonly warnings: readonly string[];
  /** Whether the run met its targets, if it had any. JSON has it only if it is false. */
  readonly converged?: boolean;
  /** On the way to a target, the number of paths at which the run next looks at its errors. */
  readonly nextLook?: number;
}

/** An estimate of format 2, with the answers to a run's questions. What was not asked is empty. */
export interface FullEstimate<
  Name extends string = string,
  ArrayName extends string = never,
  TallyName extends string = never,
> extends Estimate<Name, 2> {
  /** Each output's mean, variance and standard error, by cell for an array. */
  readonly outputs: Readonly<
    Record<Name, OutputEstimate> & Record<ArrayName, OutputEstimate<number[]>>
  >;
  /** Each scalar output that is no control, less its best multiple of the controls' errors. */
  readonly controlled: Readonly<Record<Name, OutputEstimate>>;
  /** Each output's derivatives, by the parameter that was bumped. */
  readonly sensitivities: Readonly<
    & Record<Name, Readonly<Record<string, Sensitivity>>>
    & Record<ArrayName, Readonly<Record<string, Sensitivity<number[]>>>>
  >;
  /** An output's quantiles, in the order that they were asked for. */
  readonly quantiles: Readonly<Record<Name, readonly Quantile[]>>;
  /** Each bin's total over all paths, divided by their number. */
  readonly tallies: Readonly<Record<TallyName, number[]>>;
}

/** An estimate of either format. */
export interface AnyEstimate extends
  Pick<
    Estimate,
    "fingerprint" | "paths" | "ranges" | "checksum" | "warnings" | "converged" | "nextLook"
  > {
  /** The version of its layout. */
  readonly format: 1 | 2;
}
