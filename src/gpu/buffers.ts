import type { Monitor } from "./monitor.ts";

const MAX_SPARES = 8;
const SPARE_BYTES = 2 ** 28;

/**
 * Owns a Gpu's buffers. The last few released ones are kept for reuse, because a driver can take
 * far longer to allocate and clear a large buffer than to fill it.
 */
export class Buffers {
  readonly #device: GPUDevice;
  readonly #monitor: Monitor;
  readonly #spares: GPUBuffer[] = [];
  // Weak, so that an array which nobody disposes can still be collected.
  readonly #owned = new Set<WeakRef<GPUBuffer>>();
  readonly #refs = new WeakMap<GPUBuffer, WeakRef<GPUBuffer>>();
  readonly #collected = new FinalizationRegistry<WeakRef<GPUBuffer>>((ref) => {
    this.#owned.delete(ref);
  });

  constructor(device: GPUDevice, monitor: Monitor) {
    this.#device = device;
    this.#monitor = monitor;
  }

  /** A buffer of at least one word. Its contents are arbitrary unless `zeroed`. */
  take(bytes: number, usage: number, zeroed: boolean): GPUBuffer {
    const size = Math.max(4, Math.ceil(bytes / 4) * 4);
    const at = this.#spares.findLastIndex((spare) => spare.size === size && spare.usage === usage);
    if (at < 0) return this.#create(size, usage);
    const [buffer] = this.#spares.splice(at, 1);
    if (zeroed) {
      this.#monitor.guard("Clearing an array", () => {
        const encoder = this.#device.createCommandEncoder();
        encoder.clearBuffer(buffer);
        this.#device.queue.submit([encoder.finish()]);
      });
    }
    return buffer;
  }

  /** Gives `buffer` back. Work already submitted may still use it: the queue keeps the order. */
  release(buffer: GPUBuffer): void {
    if (!this.#refs.has(buffer)) return;
    this.#spares.push(buffer);
    const budget = Math.max(SPARE_BYTES, 2 * Math.max(...this.#spares.map(({ size }) => size)));
    const held = () => this.#spares.reduce((sum, { size }) => sum + size, 0);
    while (this.#spares.length > MAX_SPARES || held() > budget) this.destroy(this.#spares.shift()!);
  }

  destroy(buffer: GPUBuffer): void {
    const ref = this.#refs.get(buffer);
    if (!ref) return;
    this.#refs.delete(buffer);
    this.#owned.delete(ref);
    this.#collected.unregister(ref);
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

  #create(size: number, usage: number): GPUBuffer {
    const buffer: GPUBuffer = this.#monitor.guard(
      `Allocating ${size} bytes`,
      () => this.#device.createBuffer({ size, usage }),
      () => {
        this.destroy(buffer);
        this.trim();
      },
    );
    const ref = new WeakRef(buffer);
    this.#owned.add(ref);
    this.#refs.set(buffer, ref);
    this.#collected.register(buffer, ref, ref);
    return buffer;
  }
}
