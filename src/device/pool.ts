import type { Monitor } from "./monitor.ts";

const MAX_SPARES = 8;
const SPARE_BYTES = 2 ** 28;

/** The size of the buffer that holds `bytes`: whole words, and at least one. */
export function bufferSize(bytes: number): number {
  return Math.max(4, Math.ceil(bytes / 4) * 4);
}

interface Entry {
  readonly ref: WeakRef<GPUBuffer>;
  /** How many recordings that may not have been submitted use the buffer. */
  holds: number;
  isReleased: boolean;
}

/**
 * Owns a Gpu's buffers. The last few released ones are kept for reuse, because a driver can take
 * far longer to allocate and clear a large buffer than to fill it. Work that is not yet submitted
 * holds its buffers, so nothing that the pool hands out or destroys is part of such work.
 */
export class Pool {
  readonly #device: GPUDevice;
  readonly #monitor: Monitor;
  readonly #spares: GPUBuffer[] = [];
  // Weak, so that an array which nobody disposes can still be collected.
  readonly #owned = new Set<WeakRef<GPUBuffer>>();
  readonly #entries = new WeakMap<GPUBuffer, Entry>();
  readonly #collected = new FinalizationRegistry<WeakRef<GPUBuffer>>((ref) => {
    this.#owned.delete(ref);
  });

  constructor(device: GPUDevice, monitor: Monitor) {
    this.#device = device;
    this.#monitor = monitor;
  }

  /** A buffer whose contents are arbitrary. */
  take(size: number, usage: number): GPUBuffer {
    return this.takeSpare(size, usage) ?? this.create(size, usage);
  }

  takeSpare(size: number, usage: number): GPUBuffer | undefined {
    const at = this.#spares.findLastIndex((spare) => spare.size === size && spare.usage === usage);
    return at < 0 ? undefined : this.#spares.splice(at, 1)[0];
  }

  /** A new buffer, which is zeroed. */
  create(size: number, usage: number): GPUBuffer {
    const [buffer, outcome] = this.#monitor.guard(
      `Allocating ${size} bytes`,
      () => this.#device.createBuffer({ size, usage }),
    );
    const ref = new WeakRef(buffer);
    this.#owned.add(ref);
    this.#entries.set(buffer, { ref, holds: 0, isReleased: false });
    this.#collected.register(buffer, ref, ref);
    outcome.then((error) => {
      if (!error) return;
      this.destroy(buffer);
      this.trim();
    });
    return buffer;
  }

  /** Gives `buffer` back. Work already submitted may still use it: the queue keeps the order. */
  release(buffer: GPUBuffer): void {
    const entry = this.#entries.get(buffer);
    if (!entry) return;
    entry.isReleased = entry.holds > 0;
    if (entry.isReleased) return;
    this.#spares.push(buffer);
    const budget = Math.max(SPARE_BYTES, 2 * Math.max(...this.#spares.map(({ size }) => size)));
    const kept = () => this.#spares.reduce((sum, { size }) => sum + size, 0);
    while (this.#spares.length > MAX_SPARES || kept() > budget) this.destroy(this.#spares.shift()!);
  }

  /** Puts off a release of `buffer` until {@link letGo}. */
  hold(buffer: GPUBuffer): void {
    const entry = this.#entries.get(buffer);
    if (entry) entry.holds++;
  }

  letGo(buffer: GPUBuffer): void {
    const entry = this.#entries.get(buffer);
    if (entry && --entry.holds === 0 && entry.isReleased) this.release(buffer);
  }

  holdsOn(buffer: GPUBuffer): number {
    return this.#entries.get(buffer)?.holds ?? 0;
  }

  destroy(buffer: GPUBuffer): void {
    const entry = this.#entries.get(buffer);
    if (!entry) return;
    this.#entries.delete(buffer);
    this.#owned.delete(entry.ref);
    this.#collected.unregister(entry.ref);
    buffer.destroy();
  }

  /** Frees the buffers kept for reuse. */
  trim(): void {
    for (const spare of this.#spares.splice(0)) this.destroy(spare);
  }

  destroyAll(): void {
    this.trim();
    for (const ref of this.#owned) {
      const buffer = ref.deref();
      if (buffer) this.destroy(buffer);
    }
  }
}
