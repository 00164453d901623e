import { checkArity } from "../core/arity.ts";
import { type Resource, resource } from "../core/resource.ts";
import { checkInteger, checkOptions } from "../core/values.ts";
import { contextOf, type Gpu } from "../gpu/gpu.ts";
import type { Context } from "../run/context.ts";
import type { Pipeline } from "../run/pipeline.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { partOf } from "../run/spans.ts";
import { discardStep } from "../run/steps.ts";
import { useOf } from "./array_uses.ts";
import { checkArrays } from "./arrays.ts";
import { kernelScope, kernelSpec } from "./kernel.wgsl.ts";
import { checkContract, maxWorkgroupSize } from "./link.ts";
import { guardingLoops } from "../run/loop_guard.ts";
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
export interface Kernel<Arguments> extends Resource {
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
  const isGuarded = hasLoop && context.target.cutsLoopsShort;
  signature.checkBindingCount(isGuarded ? 1 : 0);

  const { stem } = text;
  const uses = signature.arrays.map(({ name }) => useOf(code.program, name, "i"));
  const ofSize = shader((_, size: number) => {
    // The group of threads that are left over replaces only the end of an array.
    const own = size === workgroupSize ? uses : uses.map((use) => use === "replaced" ? "own" : use);
    const spec = kernelSpec(stem, signature, { workgroupSize: size, cooperative, uses: own });
    return { ...isGuarded ? guardingLoops(spec) : spec, link: code.linker(size) };
  });
  let pipeline: Pipeline | undefined = await code.compile(context, ofSize(workgroupSize));
  const names = [...signature.arrays, ...signature.params].map(({ name }) => name);
  const [firstName, countName] = [`${stem}first`, `${stem}count`];

  function launch(whole: Pipeline, count: number, values: Record<string, unknown>): void {
    const remainder = cooperative ? count % workgroupSize : 0;
    values[firstName] = 0;
    values[countName] = count - remainder;
    const groups = Math.ceil((count - remainder) / workgroupSize);
    if (remainder === 0) return context.dispatch(whole, groups, values);
    context.withBindable(whole, values, (arrays) => {
      for (const { name, access } of whole.arrays) {
        if (access === "write") context.recorder.add(discardStep(arrays[name]));
      }
      context.dispatch(whole, groups, { ...values, ...arrays });
      const rest = { [firstName]: count - remainder, [countName]: remainder };
      context.dispatch(ofSize(remainder), 1, { ...values, ...arrays, ...rest });
    });
  }

  function run(count: number, args: Record<string, unknown> = {}): void {
    if (!pipeline) throw new TypeError("Cannot run a kernel that has been disposed");
    context.checkOpen();
    checkInteger("A kernel's count", count, 0, 2 ** 32 - 1);
    checkWholeTiles("A kernel's count", count, tileSize);
    checkOptions("A kernel's arguments", args, names);
    const values: Record<string, unknown> = signature.encodeParams(args);
    checkArrays(context, signature.arrays, args, count).forEach(({ slot, array }, at) => {
      const isOwn = uses[at] === "replaced" || uses[at] === "own";
      const reach = Math.min(array.byteLength, isOwn ? count * slot.elementBytes : Infinity);
      values[slot.name] = partOf(array, 0, reach);
    });
    launch(pipeline, count, values);
  }

  return resource("Kernel", { run: (count, args) => run(count, args) }, () => {
    pipeline = undefined;
    context.pipelines.release(ofSize(workgroupSize));
  });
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
  checkArity("kernel", arguments, 2);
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
