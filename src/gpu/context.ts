import type { Target } from "../../wgsl/template.ts";
import { linkSource } from "../lang/linker.ts";
import { Buffers } from "./buffers.ts";
import type { GpuError } from "./errors.ts";
import { JOB_BUFFER_BYTES, JOBS_AT_ONCE, JobSlots, MAX_JOB_BYTES } from "./jobs.ts";
import { Monitor } from "./monitor.ts";
import { type Access, Program } from "./program.ts";

/** One of the library's own shaders, before linking. */
export interface ProgramSource {
  readonly source: string;
  readonly access: readonly Access[];
  /** What `lw_workgroup_size` is in the routines that it links. */
  readonly workgroupSize?: number;
}

/** One dispatch of at least `groups` workgroups, with `job` as its uniform words. */
export interface Step {
  readonly program: Program;
  readonly job: ArrayLike<number>;
  readonly bindings: readonly GPUBufferBinding[];
  readonly groups: number;
}

/** Bytes of a buffer. */
export interface Span {
  readonly buffer: GPUBuffer;
  readonly byteOffset: number;
  readonly byteLength: number;
}

/** The workgroup size of the library's own shaders: the most that every device allows. */
export const WORKGROUP_SIZE = 256;

export function storageUsage(): number {
  return GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
}

/** The inside of a `Gpu`: everything that features need to compile, run and read. */
export class Context {
  readonly device: GPUDevice;
  readonly target: Target;
  readonly monitor: Monitor;
  readonly buffers: Buffers;
  readonly maxBufferBytes: number;
  readonly maxBindingBytes: number;
  readonly bindingAlignment: number;
  readonly #queue: GPUQueue;
  readonly #job: GPUBufferBinding;
  readonly #zeros: GPUBufferBinding;
  readonly #jobSlots = new JobSlots((words) => this.#queue.writeBuffer(this.#job.buffer, 0, words));
  readonly #programs = new Map<string, Program>();
  #disposed = false;

  constructor(device: GPUDevice, target: Target, onError: (error: GpuError) => void) {
    this.device = device;
    this.target = target;
    this.monitor = new Monitor(device, onError);
    this.buffers = new Buffers(device, this.monitor);
    this.maxBufferBytes = device.limits.maxBufferSize!;
    // Shaders count a binding's bytes in 32 bits, some of them signed.
    this.maxBindingBytes = Math.min(device.limits.maxStorageBufferBindingSize!, 2 ** 31 - 4);
    this.bindingAlignment = Math.max(16, device.limits.minStorageBufferOffsetAlignment!);
    this.#queue = device.queue;
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#job = { buffer: this.buffers.take(JOB_BUFFER_BYTES, usage, true), size: MAX_JOB_BYTES };
    this.#zeros = { buffer: this.buffers.take(16, usage, true) };
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  checkOpen(): void {
    if (this.#disposed) throw new TypeError("Cannot use a Gpu that has been disposed");
  }

  /** The program called `key`, linked and compiled on first use. Keys must be finitely many. */
  program(key: string, describe: (target: Target) => ProgramSource): Program {
    let program = this.#programs.get(key);
    if (!program) {
      const { source, access, workgroupSize = WORKGROUP_SIZE } = describe(this.target);
      program = this.compile(key, linkSource(source, this.target, workgroupSize).code, access);
      this.#programs.set(key, program);
    }
    return program;
  }

  /** Compiles linked WGSL. A failure rejects the next promise. */
  compile(label: string, code: string, access: readonly Access[]): Program {
    return this.monitor.guard(`Compiling ${label}`, () => {
      const module = this.device.createShaderModule({ label, code });
      return new Program(this.device, label, module, access);
    });
  }

  /** Submits one {@link Step}. */
  dispatch(
    program: Program,
    job: ArrayLike<number>,
    bindings: readonly GPUBufferBinding[],
    groups: number,
  ): void {
    if (groups > 0) this.dispatchAll([{ program, job, bindings, groups }]);
  }

  /** Runs `steps` in turn, in as few submits as can be: a GPU idles far longer between submits. */
  dispatchAll(steps: readonly Step[]): void {
    for (let first = 0; first < steps.length; first += JOBS_AT_ONCE) {
      const together = steps.slice(first, first + JOBS_AT_ONCE);
      this.submit(`Running ${together[0].program.label}`, (encoder) => {
        const offsets = this.#jobSlots.placeAll(together.map(({ job }) => job));
        const pass = encoder.beginComputePass();
        together.forEach(({ program, bindings, groups }, at) =>
          program.encode(pass, [this.#zeros, this.#job, ...bindings], offsets[at], groups)
        );
        pass.end();
      });
    }
  }

  submit(what: string, record: (encoder: GPUCommandEncoder) => void): void {
    this.monitor.guard(what, () => {
      const encoder = this.device.createCommandEncoder();
      record(encoder);
      this.#queue.submit([encoder.finish()]);
    });
  }

  /** A storage buffer for the library's own use. Give it back with `buffers.release`. */
  scratch(bytes: number, zeroed: boolean = false): GPUBuffer {
    return this.buffers.take(bytes, storageUsage(), zeroed);
  }

  /** Copies whole words to another buffer. */
  copy(from: Span, to: GPUBuffer, byteOffset: number = 0): void {
    if (from.byteLength === 0) return;
    this.submit("Copying an array", (encoder) => {
      encoder.copyBufferToBuffer(from.buffer, from.byteOffset, to, byteOffset, from.byteLength);
    });
  }

  /** Writes whole words. */
  write(buffer: GPUBuffer, byteOffset: number, data: ArrayBufferView): void {
    // Deno aborts on an empty write.
    if (data.byteLength === 0) return;
    this.monitor.guard("Writing an array", () => {
      const bytes = data.buffer as ArrayBuffer;
      this.#queue.writeBuffer(buffer, byteOffset, bytes, data.byteOffset, data.byteLength);
      // Until a submit, the write only waits in a staging buffer, which cannot be used again.
      this.#queue.submit([]);
    });
  }

  /** The bytes of `span`, whole words, as they are now in queue order. Rejects on any failure. */
  read(span: Span): Promise<ArrayBuffer> {
    return this.monitor.settle(this.readUnchecked(span));
  }

  /** {@link read} without waiting to hear of earlier failures. */
  async readUnchecked(span: Span): Promise<ArrayBuffer> {
    if (span.byteLength === 0) return new ArrayBuffer(0);
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = this.buffers.take(span.byteLength, usage, false);
    this.copy(span, staging);
    try {
      // Deno blocks in mapAsync until the GPU is idle, so let the caller submit the rest first.
      await undefined;
      await staging.mapAsync(GPUMapMode.READ);
      const bytes = keep(staging.getMappedRange());
      staging.unmap();
      this.buffers.release(staging);
      return bytes;
    } catch (error) {
      this.buffers.destroy(staging);
      throw error;
    }
  }

  dispose(): void {
    this.#disposed = true;
    this.monitor.end();
    this.buffers.destroyAll();
    this.#programs.clear();
  }
}

/** Deno's mapped range is already a copy and can be moved; a browser's must be copied. */
function keep(mapped: ArrayBuffer): ArrayBuffer {
  try {
    return mapped.transfer();
  } catch {
    return mapped.slice(0);
  }
}
