import { GpuError } from "./errors.ts";

/** Work whose failure has not been handed to a caller yet. */
interface Watch {
  readonly pending: Set<Promise<void>>;
  failure?: GpuError;
}

/** Runs `work` inside error scopes, and gives what it returns and the first error that it caused. */
export function scoped<T>(
  device: GPUDevice,
  what: string,
  work: () => T,
): [T, Promise<GpuError | undefined>] {
  device.pushErrorScope("internal");
  device.pushErrorScope("validation");
  device.pushErrorScope("out-of-memory");
  const pop = () => device.popErrorScope().catch(() => null);
  let result: T;
  let errors: Promise<(GPUError | null)[]>;
  try {
    result = work();
  } finally {
    errors = Promise.all([pop(), pop(), pop()]);
  }
  const failure = errors.then(([memory, validation, internal]) => {
    if (memory) return new GpuError("memory", `${what} ran out of GPU memory: ${memory.message}`);
    const error = validation ?? internal;
    return error ? new GpuError("validation", `${what} failed: ${error.message}`) : undefined;
  });
  return [result, failure];
}

/** Turns WebGPU's silent failures into a call of `onError` and a rejection of the next promise. */
export class Monitor {
  readonly #device: GPUDevice;
  readonly #onError: (error: GpuError) => void;
  readonly #deferred = new Set<() => Promise<GpuError | undefined>>();
  #watch: Watch = { pending: new Set() };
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

  /** Runs WebGPU calls under watch. `onFailure` hears if they fail. */
  guard<T>(what: string, work: () => T, onFailure?: () => void): T {
    const [result, failure] = scoped(this.#device, what, work);
    this.#follow(failure, onFailure);
    return result;
  }

  /** Runs `check` once, when the caller next waits. For checks that must read from the GPU. */
  defer(check: () => Promise<GpuError | undefined>): void {
    this.#deferred.add(check);
  }

  /** The result of `work`, unless something submitted before this call has failed. */
  async settle<T>(work: Promise<T>): Promise<T> {
    for (const check of this.#deferred) this.#follow(check().catch(() => undefined));
    this.#deferred.clear();
    const watch = this.#watch;
    const [outcome] = await Promise.allSettled([work, ...watch.pending]);
    const isUnexplained = outcome.status === "rejected" && !watch.failure && !this.#ended;
    if (isUnexplained) await this.#lossOrPause();
    if (this.#ended) throw this.#ended;
    if (watch.failure) {
      if (this.#watch === watch) this.#watch = { pending: new Set() };
      throw watch.failure;
    }
    if (outcome.status === "fulfilled") return outcome.value;
    if (outcome.reason instanceof GpuError) throw outcome.reason;
    throw new GpuError("lost", `The GPU did not answer: ${outcome.reason}`, {
      cause: outcome.reason,
    });
  }

  /** Rejects every promise from now on, pending ones included. */
  end(): void {
    this.#ended ??= new GpuError("lost", "The Gpu was disposed before its work was read");
  }

  /** A lost device rejects a read a moment before it says that it is lost. */
  async #lossOrPause(): Promise<void> {
    let timer;
    await Promise.race([this.#device.lost, new Promise((wake) => timer = setTimeout(wake, 100))]);
    clearTimeout(timer);
  }

  #follow(failure: Promise<GpuError | undefined>, onFailure?: () => void): void {
    const watch = this.#watch;
    const done = failure.then((error) => {
      watch.pending.delete(done);
      if (!error || this.#ended) return;
      onFailure?.();
      // A failure that arrives after its watch was reported still rejects the next promise.
      this.#watch.failure ??= error;
      watch.failure ??= error;
      this.#onError(error);
    });
    watch.pending.add(done);
  }
}
