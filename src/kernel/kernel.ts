import { checkArity } from "../core/arity.ts";
import type { Resource } from "../core/resource.ts";
import { checkChoice, checkOptions } from "../core/values.ts";
import { maxWorkgroupSize } from "../device/device.ts";
import { contextOf, type Gpu } from "../gpu/gpu.ts";
import { WORKGROUP_SIZE } from "../run/shader.ts";
import { checkBlock } from "./grid.ts";
import { launcherOf } from "./launcher.ts";
import { checkContract } from "./link.ts";
import { Signature } from "./signature.ts";
import type {
  AnyKernelArrayType,
  AnyKernelBufferType,
  AnyParamType,
  ArraysOf,
  Dimensions,
  None,
  ParamsOf,
} from "./types.ts";
import { checkUserText } from "./user_code.ts";

/** What {@link kernel} compiles. */
export interface KernelSpec<Inputs, Outputs, Buffers, Params, Tables = None, Size = number> {
  /** Read-only arrays of at least `count` elements, under `run`. */
  inputs?: Inputs;
  /** Read-write arrays of at least `count` elements, under `run`. */
  outputs?: Outputs;
  /** Read-write arrays of any length. */
  buffers?: Buffers;
  /** Read-only arrays of any length. */
  tables?: Tables;
  /** Values that are the same for every thread. The body and the helpers see them. */
  params?: Params;
  /** Module-scope WGSL: functions, constants, structs and workgroup memory. */
  helpers?: string;
  /** WGSL statements for each thread. They see its number `i`, its `local_index` and CUDA's `threadIdx`. */
  body: string;
  /** Threads in a workgroup, CUDA's block: a number, or up to three. The default is 256. */
  workgroupSize?: Size;
  /** Lets operators on doubles fuse, as in a CUDA build: faster, with no promise of the same bits. */
  contract?: boolean;
  /** Makes an index that is out of range fail the work, with its line, its value and its thread. */
  checked?: boolean;
}

/** A compiled kernel. */
export interface Kernel<Arguments> extends Resource {
  /** Submits the body for each `i` below `count`, which is at most 2^32 - 1, and returns at once. */
  run(count: number, args: Arguments): void;
  /** Submits whole blocks, as CUDA's `<<<grid, block>>>`, on arrays of any length, and returns at once. */
  launch(grid: Dimensions, args: Arguments): void;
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
  const Inputs extends Record<string, AnyKernelArrayType> = None,
  const Outputs extends Record<string, AnyKernelArrayType> = None,
  const Buffers extends Record<string, AnyKernelBufferType> = None,
  const Params extends Record<string, AnyParamType> = None,
  const Tables extends Record<string, AnyKernelArrayType> = None,
>(
  gpu: Gpu,
  spec: KernelSpec<Inputs, Outputs, Buffers, Params, Tables, Dimensions>,
): Promise<
  Kernel<
    ArraysOf<Inputs> & ArraysOf<Outputs> & ArraysOf<Buffers> & ArraysOf<Tables> & ParamsOf<Params>
  >
> {
  checkArity("kernel", arguments, 2);
  const context = contextOf(gpu);
  const roles = ["inputs", "outputs", "buffers", "tables"] as const;
  const others = ["params", "helpers", "body", "workgroupSize", "contract", "checked"];
  checkOptions("A kernel", spec, [...roles, ...others]);
  const { workgroupSize = WORKGROUP_SIZE, checked = false } = spec;
  const settings = {
    block: checkBlock(workgroupSize, maxWorkgroupSize(context.device)),
    contract: checkContract(context, spec.contract),
    checked: checkChoice("checked", checked, [true, false]),
  };
  const signature = new Signature(context, ["i", "local_index"]);
  for (const role of roles) signature.addArrays(role, spec[role]);
  signature.addParams(spec.params);
  const text = checkUserText(spec.helpers, spec.body, signature.names);
  return await launcherOf(context, signature, text, settings);
}
