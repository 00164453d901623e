import { type Context, WORKGROUP_SIZE } from "../gpu/context.ts";
import { contextOf, type Gpu } from "../gpu/gpu.ts";
import type { Access, Program } from "../gpu/program.ts";
import { checkInteger, checkOptions } from "../core/values.ts";
import { checkArrays, withBindings } from "./arrays.ts";
import { kernelFrame, kernelScope } from "./kernel.wgsl.ts";
import { checkContract, maxWorkgroupSize } from "./link.ts";
import { LoopGuard } from "./loop_guard.ts";
import { Signature } from "./signature.ts";
import type {
  ArraysOf,
  KernelArrayType,
  KernelBufferType,
  None,
  ParamsOf,
  ParamType,
} from "./types.ts";
import { checkUserText, UserCode, type UserText } from "./user_code.ts";

/** What {@link kernel} compiles. */
export interface KernelSpec<Inputs, Outputs, Buffers, Params> {
  /** Read-only arrays of at least `count` elements. */
  inputs?: Inputs;
  /** Read-write arrays of at least `count` elements. */
  outputs?: Outputs;
  /** Read-write arrays of any length. */
  buffers?: Buffers;
  /** Values that are the same for every thread. The body and the helpers see them. */
  params?: Params;
  /** Module-scope WGSL: functions, constants, structs and workgroup memory. */
  helpers?: string;
  /** WGSL statements, run once for each `i` below the count. `local_index` is the thread's place. */
  body: string;
  /** Threads in a workgroup. The default is 256. */
  workgroupSize?: number;
  /** Lets operators on doubles fuse, as in a CUDA build: faster, with no promise of the same bits. */
  contract?: boolean;
}

/** A compiled kernel. */
export interface Kernel<Arguments> extends Disposable {
  /** Submits the body for each `i` below `count`, which is at most 2^32 - 1, and returns at once. */
  run(count: number, args: Arguments): void;
}

function checkWholeTiles(what: string, threads: number, tileSize: number): void {
  if (threads % tileSize !== 0) {
    throw new RangeError(
      `${what} must be a multiple of the tile size, ${tileSize}; got ${threads}`,
    );
  }
}

async function build(
  context: Context,
  signature: Signature,
  text: UserText,
  workgroupSize: number,
  contract: boolean,
): Promise<Kernel<Record<string, unknown>>> {
  signature.checkBindingCount(0);
  const code = new UserCode(context.target, text, kernelScope(text, signature), contract);
  const { largestTile: tileSize, cooperates: cooperative, hasLoop } = code.program;
  checkWholeTiles("workgroupSize", workgroupSize, tileSize);
  const loopGuard = LoopGuard.for(context, hasLoop);
  signature.checkBindingCount(loopGuard ? 1 : 0);

  const access = signature.arrays.map(({ role }): Access =>
    role === "inputs" ? "read" : "read_write"
  );
  if (loopGuard) access.push("read_write");
  const linkedFor = (size: number) =>
    code.link(
      kernelFrame(text.stem, signature, { workgroupSize: size, cooperative, loopGuard }),
      workgroupSize,
    );
  const main = await code.compile(context, "a kernel", linkedFor(workgroupSize), access);
  const programs = new Map<number, Program>([[workgroupSize, main]]);
  const programOf = (size: number): Program => {
    if (!programs.has(size)) {
      programs.set(size, context.compile("a kernel", linkedFor(size).code, access));
    }
    return programs.get(size)!;
  };
  const names = [...signature.arrays, ...signature.params].map(({ name }) => name);

  return {
    run(count, args = {}) {
      if (programs.size === 0) throw new TypeError("Cannot run a kernel that has been disposed");
      context.checkOpen();
      checkInteger("A kernel's count", count, 0, 2 ** 32 - 1);
      checkWholeTiles("A kernel's count", count, tileSize);
      checkOptions("A kernel's arguments", args, names);
      const params = signature.encodeParams(args);
      const passed = checkArrays(context, signature.arrays, args, count);
      if (count === 0) return;
      withBindings(context, passed, (bindings) => {
        if (loopGuard) bindings = [...bindings, loopGuard.arm()];
        const launch = (first: number, threads: number, size: number): void => {
          const groups = Math.ceil(threads / size);
          context.dispatch(
            programOf(size),
            [first, threads, groups, 0, ...params],
            bindings,
            groups,
          );
        };
        const remainder = cooperative ? count % workgroupSize : 0;
        launch(0, count - remainder, workgroupSize);
        if (remainder > 0) launch(count - remainder, remainder, remainder);
      });
    },
    [Symbol.dispose]: () => programs.clear(),
  };
}

/**
 * Compiles a compute kernel. Any library routine that its WGSL mentions is linked in.
 *
 * @example
 * ```ts
 * import { kernel, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using scale = await kernel(gpu, {
 *   inputs: { x: "f32" },
 *   outputs: { y: "f32" },
 *   params: { factor: "f32" },
 *   body: "y[i] = factor * x[i];",
 * });
 * using x = gpu.upload(Float32Array.of(1, 2, 3));
 * using y = gpu.alloc("f32", 3);
 * scale.run(3, { x, y, factor: 2 });
 * console.log(await y.read());
 * ```
 * @throws {GpuError} If the WGSL does not compile, with the line and column in the caller's text.
 * @throws {TypeError} If a name or type is not allowed, or the linker refuses the WGSL.
 */
export async function kernel<
  const Inputs extends Record<string, KernelArrayType> = None,
  const Outputs extends Record<string, KernelArrayType> = None,
  const Buffers extends Record<string, KernelBufferType> = None,
  const Params extends Record<string, ParamType> = None,
>(
  gpu: Gpu,
  spec: KernelSpec<Inputs, Outputs, Buffers, Params>,
): Promise<Kernel<ArraysOf<Inputs> & ArraysOf<Outputs> & ArraysOf<Buffers> & ParamsOf<Params>>> {
  const context = contextOf(gpu);
  const roles = ["inputs", "outputs", "buffers"] as const;
  checkOptions("A kernel", spec, [
    ...roles,
    "params",
    "helpers",
    "body",
    "workgroupSize",
    "contract",
  ]);
  const { workgroupSize = WORKGROUP_SIZE } = spec;
  checkInteger("workgroupSize", workgroupSize, 1, maxWorkgroupSize(context));
  const signature = new Signature(context, ["i", "local_index"]);
  for (const role of roles) signature.addArrays(role, spec[role]);
  signature.addParams(spec.params);
  const text = checkUserText(spec.helpers, spec.body, signature.names);
  return await build(context, signature, text, workgroupSize, checkContract(spec.contract));
}
