import { USAGE } from "../device/constants.ts";
import type { Pool } from "../device/pool.ts";
import type { ParamMemory } from "./params.ts";
import { roundUp } from "./spans.ts";

const PAGE_BYTES = 2 ** 18;
/** Up to this many words are compared with what the buffer holds, to save writing them again. */
const COMPARED_WORDS = 2 ** 10;

/** A buffer of parameters and small writes, which is filled on the host and sent in one write. */
export class Page implements ParamMemory {
  readonly buffer: GPUBuffer;
  readonly words = new Uint32Array(PAGE_BYTES / 4);
  readonly floats = new Float32Array(this.words.buffer);
  readonly #lastSent = new Uint32Array(COMPARED_WORDS);
  #lastLength = 0;
  #sent = 0;
  #used = 0;

  constructor(pool: Pool) {
    const usage = USAGE.UNIFORM | USAGE.COPY_SRC | USAGE.COPY_DST;
    this.buffer = pool.take(PAGE_BYTES, usage);
  }

  hasRoom(bytes: number, alignment: number): boolean {
    return roundUp(this.#used, alignment) + bytes <= PAGE_BYTES;
  }

  /** Takes room for whole words, and gives its offset in bytes. */
  reserve(bytes: number, alignment: number): number {
    const offset = roundUp(this.#used, alignment);
    this.#used = offset + bytes;
    return offset;
  }

  /** Writes what was reserved since the last call. */
  send(queue: GPUQueue): void {
    const [begin, end] = [this.#sent, this.#used];
    this.#sent = end;
    // A write costs nearly as much as a dispatch, and loops often repeat a call.
    if (begin === end || (begin === 0 && this.#isRepeat(end / 4))) return;
    queue.writeBuffer(this.buffer, begin, this.words.buffer, begin, end - begin);
  }

  /** Starts again, once all that used the page has been submitted. */
  rewind(): void {
    this.#sent = this.#used = 0;
  }

  /** Whether the buffer holds the first `length` words already. It will from now on. */
  #isRepeat(length: number): boolean {
    let isRepeat = length <= this.#lastLength;
    this.#lastLength = length > COMPARED_WORDS ? 0 : length;
    for (let at = 0; at < this.#lastLength; at++) {
      isRepeat &&= this.#lastSent[at] === this.words[at];
      this.#lastSent[at] = this.words[at];
    }
    return isRepeat;
  }
}
