import { STORAGE_USAGE } from "../device/constants.ts";
import { type Monitor, type Outcome, QUEUE_ERRORS, scoped } from "../device/monitor.ts";
import { bufferSize, type Pool } from "../device/pool.ts";
import type { Ledger } from "./ledger.ts";
import { type Span, spanOf } from "./spans.ts";
import { clearStep, copyStep, discardStep, type Step } from "./steps.ts";
import { Tape } from "./tape.ts";

/** A write of up to this many bytes waits among the parameters, and a larger one in a buffer. */
const SMALL_WRITE_BYTES = 2 ** 12;
const WRITING = "Writing an array";

/** Deno refuses a bare `SharedArrayBuffer`, and takes a view of one. */
function bytesIn({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array<ArrayBuffer> {
  return new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);
}

function labelOf(commands: readonly Step[]): string {
  const labels = [...new Set(commands.map(({ label }) => label))];
  if (labels.length === 1) return labels[0];
  return `A submit of ${commands.length} steps (${labels.slice(0, 8).join("; ")})`;
}

/**
 * The queue's one owner. Steps gather on a tape until the outermost batch ends, and then go in one
 * submit, or to the caller's encoder. A step outside any batch is a batch of one.
 */
export class Recorder {
  /** Once set, every step is dropped. */
  isEnded = false;
  readonly #device: GPUDevice;
  readonly #queue: GPUQueue;
  readonly #monitor: Monitor;
  readonly #pool: Pool;
  readonly #ledger: Ledger;
  readonly #temporaries: Span[] = [];
  #tape: Tape;
  #depth = 0;
  /** The monitor's moment when the outermost batch began. */
  #since = 0;

  constructor(device: GPUDevice, monitor: Monitor, pool: Pool, ledger: Ledger) {
    this.#device = device;
    this.#queue = device.queue;
    this.#monitor = monitor;
    this.#pool = pool;
    this.#ledger = ledger;
    this.#tape = new Tape(pool);
  }

  get tape(): Tape {
    return this.#tape;
  }

  /** Runs `work`, and sends its steps together even if it throws. Frees its temporaries. */
  batch<T>(work: () => T): T {
    if (this.#depth++ === 0) this.#since = this.#monitor.now;
    const temporaries = this.#temporaries.length;
    try {
      return work();
    } finally {
      while (this.#temporaries.length > temporaries) this.release(this.#temporaries.pop()!);
      if (--this.#depth === 0) this.#flush();
    }
  }

  /** Runs `work` with its steps going to `encoder`. Close the tape once that has been submitted. */
  record<T>(encoder: GPUCommandEncoder, work: () => T): [T, Tape] {
    const own = this.#tape;
    if (!this.#isIdle) {
      const outer = own.encoder ? "another gpu.record" : "gpu.batch, whose work would run too late";
      throw new TypeError(`Cannot call gpu.record inside ${outer}`);
    }
    this.#tape = new Tape(this.#pool, encoder);
    try {
      return [work(), this.#tape];
    } catch (error) {
      // The caller may still submit the encoder, but cannot say when: the collector frees the rest.
      this.#tape.isClosed = true;
      throw error;
    } finally {
      this.#tape = own;
    }
  }

  add(step: Step): void {
    if (this.#depth > 0) this.#tape.add(step);
    else this.batch(() => this.#tape.add(step));
  }

  /** Storage whose contents are arbitrary unless `zeroed`. `usage` adds buffer flags. */
  allocate(bytes: number, { zeroed = false, usage = 0 } = {}): Span {
    const [size, flags] = [bufferSize(bytes), STORAGE_USAGE | usage];
    const used = this.#tape.takeFreed(size, flags) ?? this.#pool.takeSpare(size, flags);
    if (used) this.add((zeroed ? clearStep : discardStep)(spanOf(used)));
    return spanOf(used ?? this.#pool.create(size, flags), bytes);
  }

  /** {@link allocate}, until the innermost batch ends. */
  temporary(bytes: number, options?: { zeroed: boolean }): Span {
    return this.untilBatchEnds(this.allocate(bytes, options));
  }

  untilBatchEnds(span: Span): Span {
    if (this.#depth === 0) throw new Error("A temporary needs a batch");
    this.#temporaries.push(span);
    return span;
  }

  /** Storage that holds `data`, which is whole words, at once: whatever becomes of the open tape. */
  upload(data: ArrayBufferView): Span {
    const buffer = this.#pool.take(bufferSize(data.byteLength), STORAGE_USAGE);
    this.#writeNow(spanOf(buffer, data.byteLength), data);
    return spanOf(buffer, data.byteLength);
  }

  /** Frees what {@link allocate} or {@link upload} gave. Steps so far may still use it. */
  release({ buffer }: Span): void {
    this.#tape.release(buffer);
  }

  /** Copies whole words to another buffer. */
  copy(from: Span, to: Span): void {
    if (to.byteLength > 0) this.add(copyStep("Copying an array", from, to));
  }

  /** Writes whole words, as `data` holds them now. */
  write(to: Span, data: ArrayBufferView): void {
    // Deno aborts on an empty write.
    if (data.byteLength === 0) return;
    if (this.#isIdle) return this.#writeNow(to, data);
    // The queue would write ahead of the steps before this one.
    this.batch(() => this.add(this.#writeLater(to, data)));
  }

  /** Settles when the GPU has done all steps so far. */
  async finished(): Promise<void> {
    if (this.#depth > 0) await undefined;
    await this.#queue.onSubmittedWorkDone();
  }

  get #isIdle(): boolean {
    return this.#depth === 0 && !this.#tape.encoder;
  }

  /** A step that writes `data`, as it is now. */
  #writeLater(to: Span, data: ArrayBufferView): Step {
    const { byteLength } = data;
    return byteLength > SMALL_WRITE_BYTES
      ? copyStep(WRITING, this.untilBatchEnds(this.upload(data)), to)
      : this.#tape.pageWithRoom(byteLength, 4).keep(WRITING, bytesIn(data), to);
  }

  #writeNow(to: Span, data: ArrayBufferView): void {
    const [, outcome] = this.#monitor.guard(WRITING, () => {
      this.#queue.writeBuffer(to.buffer, to.byteOffset, bytesIn(data));
      // Until a submit, the write only waits in a staging buffer, which cannot be used again.
      if (this.#isIdle) this.#queue.submit([]);
    });
    this.#ledger.add([discardStep(to)], outcome);
  }

  #flush(): void {
    const tape = this.#tape;
    const steps = tape.takeSteps();
    if (steps.length === 0 || this.isEnded) return;
    if (tape.encoder) {
      this.#ledger.add(steps);
      return tape.encode(steps, this.#queue, tape.encoder);
    }
    const commands = steps.filter(({ encode }) => encode);
    try {
      this.#ledger.add(steps, commands.length > 0 ? this.#submit(commands) : undefined);
    } finally {
      tape.rewind();
    }
  }

  #submit(commands: readonly Step[]): Outcome {
    const [, outcome] = scoped(this.#device, () => labelOf(commands), () => {
      const encoder = this.#device.createCommandEncoder();
      this.#tape.encode(commands, this.#queue, encoder);
      this.#queue.submit([encoder.finish()]);
    }, QUEUE_ERRORS);
    this.#monitor.follow(outcome, this.#since);
    return outcome;
  }
}
