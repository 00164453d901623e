import { PACK_BYTES, packSwizzles } from "../../wgsl/packs.ts";
import { type Target, unroll, wgsl } from "../../wgsl/template.ts";
import type { ScalarType } from "../core/values.ts";
import { bytesOf } from "../gpu/types.ts";
import { shader, type ShaderSpec, WORKGROUP_SIZE } from "../run/shader.ts";
import { bitsOf, elementsOf } from "./elements.wgsl.ts";

/** The elements that one workgroup takes. */
export const BLOCK_LENGTH = 2 ** 15;

/** The packs of 16 bytes that a thread loads before it uses any, to fill the memory bus. */
export const PACKS_PER_TURN = 4;
export const TURN_BYTES = PACK_BYTES * PACKS_PER_TURN * WORKGROUP_SIZE;

/** A shader that visits every element. Its parts see `local_index`, and `Bits`, an element's bits. */
export interface BlockSpec extends Pick<ShaderSpec, "label" | "params" | "arrays"> {
  /** Module-scope WGSL, with `fn visit(bits: Bits, index: u32)`. The index is that of `load`. */
  readonly declarations: string;
  /** Whether `visit` is too long to inline for each element of a turn. */
  readonly isLong: boolean;
  /** Statements before the visits. They may `load` from `start`, the block's first element. */
  readonly before?: string;
  /** Statements that stand in for a turn's `visits`. Unless FXC has a long one, they see `pack0`, at index `at`, and so on. */
  readonly turn?: (visits: string, isLong: boolean) => string;
  /** Statements after the visits. `block` is the block's number in the whole array. */
  readonly after: string;
}

/** Statements that visit a turn, whose packs have these `elements`. */
export function visitsOf(elements: readonly string[], isLong: boolean): string {
  if (!isLong) {
    const ofPack = (k: number) =>
      elements.map((element, e) =>
        `visit(pack${k}.${element}, at + ${k * WORKGROUP_SIZE * elements.length + e}u);`
      );
    return unroll(PACKS_PER_TURN, (k) => `    ${ofPack(k).join("\n    ")}`);
  }
  return `    for (var k = 0u; k < ${PACKS_PER_TURN * elements.length}u; k++) {
      let pack = k / ${elements.length}u;
      let index = at + pack * ${WORKGROUP_SIZE * elements.length}u + k % ${elements.length}u;
      visit(load(index), index);
    }`;
}

const BOUNDS = `
  let block = params.first_block + group;
  let start = group * ${BLOCK_LENGTH}u;
  let end = min(start + ${BLOCK_LENGTH}u, params.last + 1u);`;

/**
 * A workgroup takes one block, 16 KiB at a turn, in which its thread t takes packs t, t + 256 and so
 * on. Of what is left after the last whole turn, it takes elements t, t + 256 and so on. The order is
 * the same whether or not the array is aligned for `isPacked` loads.
 */
function mainOf(type: ScalarType, spec: BlockSpec, isPacked: boolean): string {
  const { isLong, before = "", turn, after } = spec;
  const elements = packSwizzles(bytesOf(type));
  const turnLength = TURN_BYTES / bytesOf(type);
  const visits = visitsOf(elements, isLong);
  const loadPack = (k: number) =>
    isPacked
      ? `packs[first_pack + ${k * WORKGROUP_SIZE}u]`
      : `load_pack(params.elements_start + at + ${k * WORKGROUP_SIZE * elements.length}u)`;
  return wgsl`${BOUNDS}
  ${before}
  var row = start;
  for (; row + ${turnLength}u <= end; row += ${turnLength}u) {
    let at = row + ${elements.length}u * local_index;
#if ${isPacked}
    let first_pack = params.packs_start + at / ${elements.length}u;
#endif
#if ${!isLong || !!turn}
${unroll(PACKS_PER_TURN, (k) => `    let pack${k} = ${loadPack(k)};`)}
#endif
${turn?.(visits, isLong) ?? visits}
  }
  for (; row < end; row += ${WORKGROUP_SIZE}u) {
    if (row + local_index < end) { visit(load(row + local_index), row + local_index); }
  }
  ${after}`;
}

/** The same order with one call of `visit`, which FXC needs. The elements left over are turns of one. */
function shortestMainOf(type: ScalarType, { before = "", turn, after }: BlockSpec): string {
  const each = packSwizzles(bytesOf(type)).length;
  const turnLength = TURN_BYTES / bytesOf(type);
  const visits = `    for (var k = 0u; k < count; k++) {
      let index = at + k / ${each}u * ${WORKGROUP_SIZE * each}u + k % ${each}u;
      visit(load(index), index);
    }`;
  return `${BOUNDS}
  ${before}
  for (var row = start; row < end;) {
    let is_whole = row + ${turnLength}u <= end;
    let at = row + select(1u, ${each}u, is_whole) * local_index;
    let count = select(u32(at < end), ${PACKS_PER_TURN * each}u, is_whole);
${turn?.(visits, true) ?? visits}
    row += select(${WORKGROUP_SIZE}u, ${turnLength}u, is_whole);
  }
  ${after}`;
}

/** The whole shader around what `describe` makes from `variant`. */
export const blockShader = shader((
  target,
  describe: (target: Target, type: ScalarType, variant: never) => BlockSpec,
  type: ScalarType,
  variant: unknown,
  isPacked: boolean,
): ShaderSpec => {
  const spec = describe(target, type, variant as never);
  const bytes = bytesOf(type);
  const packs = { type: "vec4u", access: "read", startUnit: PACK_BYTES } as const;
  return {
    label: `${spec.label} of ${type}`,
    params: { last: "u32", first_block: "u32", ...spec.params },
    arrays: {
      elements: elementsOf(bytes, "read"),
      ...isPacked && { packs },
      ...spec.arrays,
    },
    declarations: wgsl`
alias Bits = ${bitsOf(bytes)};

fn load(index: u32) -> Bits { return elements[params.elements_start + min(index, params.last)]; }
#if ${!isPacked}
fn load_pack(at: u32) -> vec4u {
  return vec4u(${packSwizzles(bytes).map((_, k) => `elements[at + ${k}u]`).join(", ")});
}
#endif

${spec.declarations}`,
    main: target.fxc && spec.isLong ? shortestMainOf(type, spec) : mainOf(type, spec, isPacked),
  };
});
