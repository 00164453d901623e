/** The largest job: the uniform data of one dispatch. */
export const MAX_JOB_BYTES = 8192;

const SLOT_WORDS = 64;
const SLOTS = 64;
export const JOBS_AT_ONCE = SLOTS;
export const JOB_BUFFER_BYTES = MAX_JOB_BYTES + 4 * SLOT_WORDS * (SLOTS - 1);

/**
 * Decides what to write to the job buffer. A write costs nearly as much as the dispatch itself, on
 * the host and on the GPU. Loops tend to repeat a job or to count up in it, so once three jobs lie
 * on a line, one write holds the next 64 too, and they need only an offset.
 */
export class JobSlots {
  readonly #write: (words: Uint32Array<ArrayBuffer>) => void;
  #last = new Uint32Array();
  #step = new Uint32Array();
  /** The slot of the last job, and how many the buffer holds. */
  #slot = 0;
  #held = 0;

  constructor(write: (words: Uint32Array<ArrayBuffer>) => void) {
    this.#write = write;
  }

  /** {@link place} for the jobs of one submit. If there are several, each has 64 words at most. */
  placeAll(jobs: readonly ArrayLike<number>[]): number[] {
    if (jobs.length === 1) return [this.place(jobs[0])];
    const words = new Uint32Array(jobs.length * SLOT_WORDS);
    jobs.forEach((job, slot) => words.set(job, slot * SLOT_WORDS));
    const first = this.place(words);
    return jobs.map((_, slot) => first + 4 * SLOT_WORDS * slot);
  }

  /** Makes sure that the buffer holds `words`, and gives their offset in bytes. */
  place(words: ArrayLike<number>): number {
    const { length } = words;
    if (length === 0) return 0;
    if (length !== this.#last.length) {
      [this.#last, this.#step] = [new Uint32Array(words), new Uint32Array(length)];
      return this.#hold(1);
    }
    // Plain loops in place: a new typed array costs as much as a WebGPU call.
    let [isRepeat, isOnLine] = [true, true];
    for (let at = 0; at < length; at++) {
      const step = (words[at] - this.#last[at]) >>> 0;
      isRepeat &&= step === 0;
      isOnLine &&= step === this.#step[at];
    }
    if (isRepeat) return 4 * SLOT_WORDS * this.#slot;
    for (let at = 0; at < length; at++) this.#step[at] = words[at] - this.#last[at];
    this.#last.set(words);
    if (isOnLine && ++this.#slot < this.#held) return 4 * SLOT_WORDS * this.#slot;
    return this.#hold(isOnLine && length <= SLOT_WORDS ? SLOTS : 1);
  }

  /** Writes the last job, and the ones that would follow it, to the first `slots`. */
  #hold(slots: number): number {
    [this.#slot, this.#held] = [0, slots];
    this.#write(slots === 1 ? this.#last : extrapolate(this.#last, this.#step));
    return 0;
  }
}

function extrapolate(job: Uint32Array, step: Uint32Array): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(SLOTS * SLOT_WORDS);
  for (let slot = 0; slot < SLOTS; slot++) {
    for (let at = 0; at < job.length; at++) {
      words[slot * SLOT_WORDS + at] = job[at] + slot * step[at];
    }
  }
  return words;
}
