import { MAP_MODE_READ, USAGE } from "../device/constants.ts";
import type { Pool } from "../device/pool.ts";
import type { Recorder } from "./recorder.ts";
import type { Span } from "./spans.ts";
import { copyStep } from "./steps.ts";

const SHARED_BYTES = 2 ** 18;
/** Reads of up to this many bytes share a staging buffer, since a map costs far more than a copy. */
const SMALL_READ_BYTES = 2 ** 16;

/** A buffer that takes copies until the caller's code next yields, and is then mapped. */
interface Staging {
  readonly buffer: GPUBuffer;
  readonly contents: Promise<ArrayBuffer>;
  used: number;
}

/** Deno's mapped range is already a copy and can be moved; a browser's must be copied. */
function keep(mapped: ArrayBuffer): ArrayBuffer {
  try {
    return mapped.transfer();
  } catch {
    return mapped.slice(0);
  }
}

/** Brings bytes back from the GPU. */
export class Reader {
  readonly #pool: Pool;
  readonly #recorder: Recorder;
  #shared?: Staging;

  constructor(pool: Pool, recorder: Recorder) {
    this.#pool = pool;
    this.#recorder = recorder;
  }

  /** The bytes of `span`, whole words, at this step, whatever has failed. */
  read(span: Span): Promise<ArrayBuffer> {
    if (this.#recorder.isEnded) return Promise.reject(new Error("The queue is closed"));
    const { byteLength } = span;
    const isSmall = byteLength <= SMALL_READ_BYTES;
    const staging = isSmall ? this.#sharedWithRoom(byteLength) : this.#open(byteLength);
    const byteOffset = staging.used;
    staging.used += byteLength;
    const to = { buffer: staging.buffer, byteOffset, byteLength };
    this.#recorder.add({ ...copyStep("Reading an array", span, to), access: [] });
    if (!isSmall) return staging.contents;
    return staging.contents.then((all) => all.slice(byteOffset, byteOffset + byteLength));
  }

  /** `bytes`, unless `span` is spoilt at this step. Call it in the batch that reads them. */
  async ifSound(span: Span, bytes: Promise<ArrayBuffer>): Promise<ArrayBuffer> {
    const verdict = new Promise<void>((resolve, reject) => {
      const onVerdict = (failure?: Error) => failure ? reject(failure) : resolve();
      this.#recorder.add({
        label: "Checking an array",
        spans: [span],
        access: ["read"],
        onVerdict,
      });
    });
    return (await Promise.all([bytes, verdict]))[0];
  }

  #sharedWithRoom(bytes: number): Staging {
    if (this.#shared && this.#shared.used + bytes <= SHARED_BYTES) return this.#shared;
    return this.#shared = this.#open(SHARED_BYTES);
  }

  #open(size: number): Staging {
    const buffer = this.#pool.take(size, USAGE.MAP_READ | USAGE.COPY_DST);
    // By then any batch has been submitted. Deno blocks in mapAsync until the GPU is idle, so the
    // caller gets to submit the rest of its work too.
    const contents = Promise.resolve().then(() => this.#map(staging));
    const staging: Staging = { buffer, contents, used: 0 };
    return staging;
  }

  async #map(staging: Staging): Promise<ArrayBuffer> {
    const { buffer, used } = staging;
    if (this.#shared === staging) this.#shared = undefined;
    try {
      await buffer.mapAsync(MAP_MODE_READ, 0, used);
      const bytes = keep(buffer.getMappedRange(0, used));
      buffer.unmap();
      this.#pool.release(buffer);
      return bytes;
    } catch (error) {
      this.#pool.destroy(buffer);
      throw error;
    }
  }
}
