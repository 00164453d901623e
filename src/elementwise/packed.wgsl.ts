// The shader for long, aligned arrays. It moves packs of neighbouring elements, up to 16 bytes in
// one access, which takes fewer instructions and more of the memory bus than single elements do.

import { PACK_BYTES, packSwizzles } from "../../wgsl/packs.ts";
import { type Target, unroll, wgsl } from "../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../gpu/context.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../gpu/program.ts";
import { bytesOf } from "../gpu/types.ts";
import { fromBits } from "../core/literal.ts";
import type { ElementType } from "../core/values.ts";
import {
  applyOf,
  arrayName,
  bindingsOf,
  OPERAND_NAMES,
  type Operation,
  type Source,
} from "./operation.ts";

/** The elements in a pack, or 1 if `operation` must have a thread to each element. */
export function packLength(operation: Operation, target: Target): number {
  const isAcrossThreads = operation.expression.includes("local_index");
  if (isAcrossThreads ? !operation.onPacks : operation.isLong?.(target)) return 1;
  return PACK_BYTES / Math.max(...[operation.output, ...operation.inputs].map(bytesOf));
}

/** Memory is fastest with one pack a thread, but a heavy operation needs a second to hide its loads. */
export function packsPerThread({ isHeavy }: Operation, target: Target): number {
  return isHeavy && !target.software ? 2 : 1;
}

/** The bits of element `lane` of a pack. */
function unpacked(pack: string, type: ElementType, lane: number): string {
  if (type === "f16") return `((${pack}[${lane >> 1}] >> ${16 * (lane & 1)}u) & 0xffffu)`;
  return `${pack}.${packSwizzles(bytesOf(type))[lane]}`;
}

/** The shader that applies `operation` to whole packs of `length` elements. */
export function packedSource(
  operation: Operation,
  sources: readonly Source[],
  length: number,
  target: Target,
): string {
  const { inputs, output, onPacks } = operation;
  const packs = packsPerThread(operation, target);
  const packType = (type: ElementType) => `vec${length * bytesOf(type) / 4}u`;
  const index = (pack: number) => `first + ${pack * WORKGROUP_SIZE}u`;

  const load = (pack: number) =>
    unroll(inputs.length, (k) => {
      if (sources[k] === "scalar") return "";
      const at = `job.operands[${k}].x + min(${index(pack)}, job.last)`;
      return `  let ${OPERAND_NAMES[k]}${pack} = ${arrayName(sources[k], k)}[${at}];`;
    });
  const operand = (k: number, pack: number, lane: number) =>
    sources[k] === "scalar"
      ? `job.operands[${k}].${["xy", "zw"][lane & 1].slice(0, bytesOf(inputs[k]) === 8 ? 2 : 1)}`
      : unpacked(OPERAND_NAMES[k] + pack, inputs[k], lane);
  const applied = (pack: number) => {
    const lanes = Array.from({ length }, (_, lane) => {
      const operands = inputs.map((type, k) => fromBits(type, operand(k, pack, lane)));
      return `apply(${operands.join(", ")}, local_index)`;
    });
    const words = output === "f16"
      ? [0, 2].map((lane) => `${lanes[lane]} | (${lanes[lane + 1]} << 16u)`)
      : lanes;
    return `${packType(output)}(\n      ${words.join(",\n      ")})`;
  };
  const store = (pack: number) =>
    wgsl`
#if ${!!onPacks}
  let joint${pack} = apply_pack(a${pack}, local_index);
#endif
  if (${index(pack)} <= job.last) {
    results[job.skip + ${index(pack)}] = ${onPacks ? `joint${pack}` : applied(pack)};
  }`;

  return `${bindingsOf(operation, sources, packType)}
${onPacks?.(target) ?? applyOf(operation)}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(${THREAD_BUILTINS}) {
  let first = ${GROUP_NUMBER} * ${packs * WORKGROUP_SIZE}u + local_index;
${unroll(packs, load)}
${unroll(packs, store)}
}`;
}
