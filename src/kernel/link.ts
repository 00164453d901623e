import type { Context } from "../gpu/context.ts";
import { contextOf, type Gpu } from "../gpu/gpu.ts";
import { linkSource } from "../lang/linker.ts";
import { checkInteger, checkOptions, show } from "../core/values.ts";

export function maxWorkgroupSize({ device: { limits } }: Context): number {
  return Math.min(limits.maxComputeInvocationsPerWorkgroup!, limits.maxComputeWorkgroupSizeX!);
}

/**
 * `source`, followed by the library routines that it mentions, for the caller's own compute
 * pipeline on `gpu.device`. It adds no bindings, and the source keeps its line numbers.
 *
 * @example
 * ```ts
 * import { link, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * const code = link(
 *   `@group(0) @binding(0) var<storage, read_write> words: array<u32>;
 *    @compute @workgroup_size(1) fn main() { words[0] = umulhi(words[0], words[1]); }`,
 *   gpu,
 * );
 * gpu.device.createShaderModule({ code });
 * ```
 * @param options `workgroupSize` is the size of the (one-dimensional) workgroup. Tiles size their
 * workgroup memory by it; the default, the device's largest, is always enough.
 * @throws {LinkError} If the source replaces a builtin, mixes random engines or would abort Deno.
 */
export function link(source: string, gpu: Gpu, options: { workgroupSize?: number } = {}): string {
  if (typeof source !== "string") {
    throw new TypeError(`link's source must be a string; got ${show(source)}`);
  }
  const context = contextOf(gpu);
  const largest = maxWorkgroupSize(context);
  const { workgroupSize = largest } = checkOptions("link's options", options, ["workgroupSize"]);
  checkInteger("workgroupSize", workgroupSize, 1, largest);
  return linkSource(source, context.target, workgroupSize, false).code;
}
