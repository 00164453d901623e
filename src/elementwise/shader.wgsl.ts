// The shader for any length and alignment. Neighbouring elements lie on neighbouring threads.

import { type Target, unroll, wgsl } from "../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../gpu/context.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../gpu/program.ts";
import { bytesOf } from "../gpu/types.ts";
import { fromBits, WGSL_TYPES } from "../core/literal.ts";
import type { ElementType } from "../core/values.ts";
import {
  applyOf,
  arrayName,
  bindingsOf,
  bitsType,
  OPERAND_NAMES,
  type Operation,
  type Source,
} from "./operation.ts";

/** How many stores a thread makes. Several keep enough bytes in flight to fill the memory bus. */
export function storesPerThread(operation: Operation, target: Target): number {
  if (operation.isLong?.(target)) return 1;
  return operation.inputs.every((type) => bytesOf(type) === 8) ? 2 : 4;
}

function loader(type: ElementType, source: Source, k: number): string {
  const name = OPERAND_NAMES[k];
  const from = arrayName(source, k);
  return wgsl`
fn load_${name}(index: u32) -> ${WGSL_TYPES[type]} {
#if ${source === "scalar"}
  let pair = select(job.operands[${k}].xy, job.operands[${k}].zw, (index & 1u) == 1u);
  let bits = pair${bytesOf(type) === 8 ? "" : ".x"};
#else
  let at = job.operands[${k}].x + min(index, job.last);
#if ${type === "f16"}
  let bits = (${from}[at >> 1u] >> (16u * (at & 1u))) & 0xffffu;
#else
  let bits = ${from}[at];
#endif
#endif
  return ${fromBits(type, "bits")};
}`;
}

/** A thread stores whole words, so it makes two halves, and keeps what lies outside the array. */
const STORE_HALVES = `
fn store(index: u32, low: u32, high: u32) {
  let keep = select(0u, 0xffffu, index > job.last) | select(0u, 0xffff0000u, index + 1u > job.last);
  let at = (job.skip + index) >> 1u;
  let word = low | (high << 16u);
  if (keep == 0u) {
    results[at] = word;
  } else if (keep != 0xffffffffu) {
    results[at] = (results[at] & keep) | (word & ~keep);
  }
}`;

/** The shader that applies `operation` to every element of one piece of its arrays. */
export function elementwiseSource(
  operation: Operation,
  sources: readonly Source[],
  target: Target,
): string {
  const { inputs, output } = operation;
  const stores = storesPerThread(operation, target);
  const width = output === "f16" ? 2 : 1;
  const names = OPERAND_NAMES.slice(0, inputs.length);
  const index = (e: number) =>
    `first + ${Math.floor(e / width) * width * WORKGROUP_SIZE + e % width}u`;

  const load = (e: number) =>
    names.map((name) => `  let ${name}${e} = load_${name}(${index(e)});`).join("\n");
  const apply = (e: number) => `apply(${names.map((name) => name + e).join(", ")}, local_index)`;
  const store = (s: number) =>
    `  store(${index(s * width)}, ${apply(s * width)}${width > 1 ? `, ${apply(2 * s + 1)}` : ""});`;

  return wgsl`
${bindingsOf(operation, sources, bitsType)}
${applyOf(operation)}
${unroll(inputs.length, (k) => loader(inputs[k], sources[k], k))}

#if ${output === "f16"}
${STORE_HALVES}
#else
fn store(index: u32, bits: ${bitsType(output)}) {
  if (index <= job.last) { results[job.skip + index] = bits; }
}
#endif

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(${THREAD_BUILTINS}) {
  let slot = ${GROUP_NUMBER} * ${stores * WORKGROUP_SIZE}u + local_index;
  let first = ${output === "f16" ? "2u * slot - (job.skip & 1u)" : "slot"};
${unroll(stores * width, load)}
${unroll(stores, store)}
}`;
}
