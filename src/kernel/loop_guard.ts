import type { Context } from "../gpu/context.ts";
import { GpuError } from "../gpu/errors.ts";

/**
 * Detects a driver that has cut a thread's loops short. Once its budget of iterations is spent,
 * every loop runs once, so one more loop of two steps at the end of the thread shows it.
 */
export class LoopGuard {
  readonly #context: Context;
  readonly #flag: GPUBuffer;

  static readonly #guards = new WeakMap<Context, LoopGuard>();

  /** The guard that a shader needs on `context`, if any. */
  static for(context: Context, hasLoop: boolean): LoopGuard | undefined {
    if (!context.target.cutsLoopsShort || !hasLoop) return undefined;
    if (!LoopGuard.#guards.has(context)) LoopGuard.#guards.set(context, new LoopGuard(context));
    return LoopGuard.#guards.get(context);
  }

  private constructor(context: Context) {
    this.#context = context;
    this.#flag = context.scratch(8, true);
  }

  /** Declares `<stem>check_loops()`, which each thread calls last. */
  declarations(stem: string, binding: number): string {
    return `
@group(0) @binding(${binding}) var<storage, read_write> ${stem}loops: array<atomic<u32>, 2>;

fn ${stem}check_loops() {
  // The second word is always 0, which keeps the compiler from unrolling the loop.
  let wanted = 2u + atomicLoad(&${stem}loops[1]);
  var steps = 0u;
  for (var noise = wanted | 1u; steps < wanted && noise != 0u; noise *= noise + 2u) { steps++; }
  if (steps != wanted) { atomicStore(&${stem}loops[0], 1u); }
}`;
  }

  /** The binding for a dispatch. The caller's next promise rejects if that dispatch is cut short. */
  arm(): GPUBufferBinding {
    this.#context.monitor.defer(this.#check);
    return { buffer: this.#flag };
  }

  readonly #check = async (): Promise<GpuError | undefined> => {
    const flag = this.#context.readUnchecked({ buffer: this.#flag, byteOffset: 0, byteLength: 4 });
    this.#context.write(this.#flag, 0, Uint32Array.of(0));
    if (new Uint32Array(await flag)[0] === 0) return undefined;
    return new GpuError(
      "loop",
      "A thread ran 65535 loop iterations, after which this driver silently cuts loops short, so " +
        "its results are wrong. Split the work over more threads or runs, or use a newer driver " +
        "(Mesa 22.3 does this; Mesa 26 does not).",
    );
  };
}
