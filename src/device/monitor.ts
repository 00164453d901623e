import { GpuError } from "./errors.ts";

/** How some work ends: with its failure, if it has one. */
export type Outcome = Promise<GpuError | undefined>;

interface Failure {
  readonly error: GpuError;
  /** The moment of the work that failed. */
  readonly since: number;
  /** The moment at which a caller first heard of it. */
  until: number;
}

const ALL_ERRORS: readonly GPUErrorFilter[] = ["internal", "validation", "out-of-memory"];
/** Only compiling has internal errors, and a scope costs time at every submit. */
export const QUEUE_ERRORS: readonly GPUErrorFilter[] = ["validation", "out-of-memory"];

/** Runs `work` inside error scopes, and gives what it returns and the first error that it caused. */
export function scoped<T>(
  device: GPUDevice,
  what: string | (() => string),
  work: () => T,
  filters: readonly GPUErrorFilter[] = ALL_ERRORS,
): [T, Outcome] {
  for (const filter of filters) device.pushErrorScope(filter);
  let result: T;
  let errors: Promise<(GPUError | null)[]>;
  try {
    result = work();
  } finally {
    errors = Promise.all(filters.map(() => device.popErrorScope()));
  }
  const outcome = errors.then(([memory, validation, internal]) => {
    const error = memory ?? validation ?? internal;
    if (!error) return undefined;
    const name = typeof what === "string" ? what : what();
    return memory
      ? new GpuError("memory", `${name} ran out of GPU memory: ${error.message}`)
      : new GpuError("validation", `${name} failed: ${error.message}`);
  }, () => undefined);
  return [result, outcome];
}

/**
 * Turns WebGPU's silent failures into a call of `onError`, and a rejection of the promises made
 * after the work that failed, until a caller has heard of it.
 */
export class Monitor {
  readonly #device: GPUDevice;
  readonly #onError: (error: GpuError) => void;
  #now = 0;
  #waiting = 0;
  #failures: Failure[] = [];
  /** Settles once every outcome followed so far is known. */
  #known: Promise<unknown> = Promise.resolve();
  #ended?: GpuError;

  constructor(device: GPUDevice, onError: (error: GpuError) => void) {
    this.#device = device;
    this.#onError = onError;
    device.lost.then(({ reason, message }) => {
      if (this.#ended) return;
      this.#ended = new GpuError("lost", `The GPU device was lost (${reason}): ${message}`);
      onError(this.#ended);
    });
  }

  /** The present moment: how many promises have been made. */
  get now(): number {
    return this.#now;
  }

  /** Runs WebGPU calls, and follows their outcome. */
  guard<T>(what: string, work: () => T): [T, Outcome] {
    const both = scoped(this.#device, what, work);
    this.follow(both[1]);
    return both;
  }

  /** Makes promises wait for `outcome`, of work called for at the moment `since`. */
  follow(outcome: Outcome, since: number = this.#now): void {
    const reported = outcome.then((error) => error && this.report(error, since));
    const next = () => reported;
    this.#known = this.#known.then(next, next);
  }

  report(error: GpuError, since: number): void {
    if (this.#ended) return;
    const last = this.#failures.at(-1);
    if (last?.since !== since || last.until < Infinity) {
      this.#failures.push({ error, since, until: Infinity });
    }
    this.#onError(error);
  }

  /** The result of `work`, unless something called for before now has failed. */
  async settle<T>(work: Promise<T>): Promise<T> {
    const moment = this.#now++;
    this.#waiting++;
    // An open batch is submitted, and its outcome followed, only when the caller's code returns.
    const known = Promise.resolve().then(() => this.#known);
    const [outcome] = await Promise.allSettled([work, known]);
    const failure = this.#hear(moment);
    const isUnexplained = outcome.status === "rejected" && !(outcome.reason instanceof GpuError);
    if (isUnexplained && !failure && !this.#ended) await this.#lossOrPause();
    if (this.#ended) throw this.#ended;
    if (failure) throw failure;
    if (outcome.status === "fulfilled") return outcome.value;
    if (!isUnexplained) throw outcome.reason;
    throw new GpuError("lost", `The GPU did not answer: ${outcome.reason}`, {
      cause: outcome.reason,
    });
  }

  /** Rejects every promise from now on, pending ones included. */
  end(): void {
    this.#ended ??= new GpuError("lost", "The Gpu was disposed before its work was read");
  }

  /** The first failure that the promise made at `moment` must give. Later promises need not. */
  #hear(moment: number): GpuError | undefined {
    const due = this.#failures.filter(({ since, until }) => since <= moment && moment < until);
    for (const failure of due) failure.until = Math.min(failure.until, this.#now);
    if (--this.#waiting === 0) {
      this.#failures = this.#failures.filter(({ until }) => until === Infinity);
    }
    return due[0]?.error;
  }

  /** A lost device rejects a read a moment before it says that it is lost. */
  async #lossOrPause(): Promise<void> {
    let timer;
    await Promise.race([this.#device.lost, new Promise((wake) => timer = setTimeout(wake, 100))]);
    clearTimeout(timer);
  }
}
