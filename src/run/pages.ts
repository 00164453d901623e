import { USAGE } from "../device/constants.ts";
import type { Pool } from "../device/pool.ts";
import { Forecast } from "./forecast.ts";
import type { ParamMemory } from "./params.ts";
import { roundUp, type Span } from "./spans.ts";
import type { Step } from "./steps.ts";

const PAGE_BYTES = 2 ** 18;

/** A buffer of parameters and small writes, which is filled on the host and sent in one write. */
export class Page implements ParamMemory {
  readonly buffer: GPUBuffer;
  readonly words = new Uint32Array(PAGE_BYTES / 4);
  readonly floats = new Float32Array(this.words.buffer);
  readonly #forecast: Forecast;
  #shift = 0;
  #sent = 0;
  #used = 0;

  constructor(pool: Pool) {
    const usage = USAGE.UNIFORM | USAGE.COPY_SRC | USAGE.COPY_DST;
    this.buffer = pool.take(PAGE_BYTES, usage);
    this.#forecast = new Forecast(this.buffer);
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

  /** Where in the buffer the words at `offset` are, once they have been sent. */
  placeOf(offset: number): number {
    return this.#shift + offset;
  }

  /** Keeps `bytes`, which are whole words, and gives the step that copies them to `to`. */
  keep(label: string, bytes: Uint8Array, to: Span): Step {
    const offset = this.reserve(bytes.length, 4);
    new Uint8Array(this.words.buffer).set(bytes, offset);
    return {
      label,
      spans: [to],
      access: ["write"],
      encode: (commands) =>
        commands.outsidePass()
          .copyBufferToBuffer(
            this.buffer,
            this.placeOf(offset),
            to.buffer,
            to.byteOffset,
            to.byteLength,
          ),
    };
  }

  /** Writes what was reserved since the last call. */
  send(queue: GPUQueue): void {
    const [begin, end] = [this.#sent, this.#used];
    this.#sent = end;
    if (begin === end) return;
    if (begin === 0) this.#shift = this.#forecast.place(queue, this.words, end / 4);
    // Only a recording goes on with a page, and its pages are new, so nothing was forecast.
    else queue.writeBuffer(this.buffer, begin, this.words.buffer, begin, end - begin);
  }

  /** Starts again, once all that used the page has been submitted. */
  rewind(): void {
    this.#sent = this.#used = 0;
  }
}
