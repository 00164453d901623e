import { PACK_BYTES } from "../../wgsl/packs.ts";
import type { Target } from "../../wgsl/template.ts";
import type { ScalarType } from "../core/values.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ArgumentsOf } from "../run/shader.ts";
import { partOf, type Span } from "../run/spans.ts";
import { BLOCK_LENGTH, blockShader, type BlockSpec, TURN_BYTES } from "./blocks.wgsl.ts";
import { elementsOf } from "./elements.wgsl.ts";

/** Blocks count from a view's first element. */
export function blockCount(length: number): number {
  return Math.ceil(length / BLOCK_LENGTH);
}

/** What lets a visit read `other(index)`, from an array like its own that is passed as `others`. */
export function pairedWith(type: ScalarType) {
  return {
    arrays: { others: elementsOf(bytesOf(type), "read") },
    declarations: `
fn other(index: u32) -> Bits { return others[params.others_start + min(index, params.last)]; }`,
  };
}

/** Visits every element of `x` with the shader that `describe` makes from `variant`. */
export function visitBlocks<Variant, Spec extends BlockSpec>(
  x: Span & Pick<DeviceArray<ScalarType>, "context" | "type" | "length">,
  describe: (target: Target, type: ScalarType, variant: Variant) => Spec,
  variant: Variant,
  args: NoInfer<ArgumentsOf<Spec>>,
): void {
  const { context, type } = x;
  const bytes = bytesOf(type);
  const { others } = args as { others?: Span };
  for (const [begin, end] of context.pieces(x.length, bytes)) {
    const elements = partOf(x, begin * bytes, end * bytes);
    const isPacked = elements.byteOffset % PACK_BYTES === 0 && elements.byteLength >= TURN_BYTES;
    context.dispatch(blockShader(describe, type, variant, isPacked), blockCount(end - begin), {
      ...args,
      last: end - begin - 1,
      first_block: begin / BLOCK_LENGTH,
      elements,
      packs: elements,
      others: others && partOf(others, begin * bytes, end * bytes),
    });
  }
}
