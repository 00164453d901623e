import { checkArity } from "../core/arity.ts";
import { checkChoice, checkInteger, checkOptions, show } from "../core/values.ts";
import { maxWorkgroupSize } from "../device/device.ts";
import type { Context } from "../run/context.ts";
import { contextOf, type Gpu } from "../gpu/gpu.ts";
import type { ZerosBinding } from "../lang/linker.ts";
import { unusedStem } from "../lang/names.ts";
import { Program } from "../lang/program.ts";
import { Fault, Source } from "../lang/source.ts";

/** Options of {@link link}. */
export interface LinkOptions {
  /**
   * The size of the (one-dimensional) workgroup. Tiles size their workgroup memory by it; the
   * default, the device's largest, is always enough.
   */
  workgroupSize?: number;
  /** Lets operators on doubles fuse, as in a CUDA build: faster, with no promise of the same bits. */
  contract?: boolean;
  /** Where the caller binds 16 zero bytes as a uniform. Vertex and fragment shaders need it for math. */
  zeros?: ZerosBinding;
}

export function checkContract({ target }: Context, contract: unknown = false): boolean {
  if (contract === true && target.reproducible) {
    throw new TypeError(
      "contract: true lets each adapter round in its own way, so a reproducible Gpu refuses it; leave it out",
    );
  }
  return checkChoice("contract", contract, [true, false]);
}

function checkZeros(zeros: ZerosBinding, { device: { limits } }: Context): ZerosBinding {
  checkOptions("zeros", zeros, ["group", "binding"]);
  return {
    group: checkInteger("zeros.group", zeros.group, 0, limits.maxBindGroups! - 1),
    binding: checkInteger("zeros.binding", zeros.binding, 0, limits.maxBindingsPerBindGroup! - 1),
  };
}

/**
 * `source` as plain WGSL, followed by the library routines that it uses, for the caller's own
 * pipeline on `gpu.device`. It adds no binding but `zeros`, and the source keeps its line numbers.
 *
 * @example
 * ```ts
 * import { link, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * const code = link(
 *   `@group(0) @binding(0) var<storage, read_write> x: array<double>;
 *    @compute @workgroup_size(1) fn main() { x[0] = exp(x[0] - 0.1); }`,
 *   gpu,
 * );
 * gpu.device.createShaderModule({ code });
 * ```
 * @throws {LinkError} If the source does not parse, misuses the library, or could not run rightly.
 */
export function link(source: string, gpu: Gpu, options: LinkOptions = {}): string {
  checkArity("link", arguments, 3);
  if (typeof source !== "string") {
    throw new TypeError(`link's source must be a string; got ${show(source)}`);
  }
  const context = contextOf(gpu);
  const largest = maxWorkgroupSize(context.device);
  checkOptions("link's options", options, ["workgroupSize", "contract", "zeros"]);
  const { workgroupSize = largest } = options;
  checkInteger("workgroupSize", workgroupSize, 1, largest);
  const contract = checkContract(context, options.contract);
  const zeros = options.zeros === undefined ? undefined : checkZeros(options.zeros, context);

  const text = new Source([{ name: "source", text: source.replace(/^\ufeff|\u00a0/g, " ") }]);
  try {
    const stem = unusedStem("lanewise_", source);
    const program = new Program(text, {
      target: context.target,
      stem,
      contract,
      zeros,
      workgroupSize,
    });
    text.warn(program.warnings);
    return program.link("", { workgroupSize, zeros }).code;
  } catch (error) {
    throw error instanceof Fault ? text.linkError(error) : error;
  }
}
