import { roundUp } from "./spans.ts";

/** Up to this many words are compared with the last ones. */
const COMPARED_WORDS = 2 ** 10;
/** 256 bytes, the coarsest alignment that a device may ask of a uniform's offset. */
const SLOT_ALIGNMENT = 64;

const forecastWords = new Uint32Array(4 * COMPARED_WORDS);

/**
 * Sends one submit's words after another's to the start of a buffer, in few writes: a write can cost
 * more than the dispatch, on the host and on the GPU. Loops tend to repeat a call or to count up in
 * it. So once three submits' words lie on a line, one write holds the next few too, each in a slot.
 */
export class Forecast {
  readonly #buffer: GPUBuffer;
  readonly #last = new Uint32Array(COMPARED_WORDS);
  readonly #step = new Uint32Array(COMPARED_WORDS);
  #length = 0;
  /** The slot of the last words, and how many slots the buffer holds. */
  #slot = 0;
  #slots = 0;

  constructor(buffer: GPUBuffer) {
    this.#buffer = buffer;
  }

  /** Makes sure that the buffer holds the first `length` of `words`, and gives their offset in bytes. */
  place(queue: GPUQueue, words: Uint32Array<ArrayBuffer>, length: number): number {
    const [last, step] = [this.#last, this.#step];
    const isComparable = length === this.#length && length <= COMPARED_WORDS;
    const stride = roundUp(length, SLOT_ALIGNMENT);
    let [isRepeat, isOnLine] = [isComparable, isComparable];
    for (let at = 0; at < length && (isRepeat || isOnLine); at++) {
      const change = (words[at] - last[at]) >>> 0;
      isRepeat &&= change === 0;
      isOnLine &&= change === step[at];
    }
    if (isRepeat) return 4 * stride * this.#slot;

    for (let at = Math.min(length, COMPARED_WORDS) - 1; at >= 0; at--) {
      step[at] = isComparable ? words[at] - last[at] : 0;
      last[at] = words[at];
    }
    if (isOnLine && ++this.#slot < this.#slots) return 4 * stride * this.#slot;

    this.#length = length;
    this.#slot = 0;
    this.#slots = isOnLine ? Math.floor(forecastWords.length / stride) : 1;
    const { buffer } = isOnLine ? this.#extrapolate(stride) : words;
    queue.writeBuffer(this.#buffer, 0, buffer, 0, 4 * (stride * (this.#slots - 1) + length));
    return 0;
  }

  #extrapolate(stride: number): Uint32Array<ArrayBuffer> {
    for (let slot = 0; slot < this.#slots; slot++) {
      for (let at = 0; at < this.#length; at++) {
        forecastWords[slot * stride + at] = this.#last[at] + slot * this.#step[at];
      }
    }
    return forecastWords;
  }
}
