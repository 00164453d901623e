// The shader of every elementwise call. Its items are packs of neighbouring elements, up to 16 bytes
// in one access, which take fewer instructions and more of the memory bus than single elements do.
// A pack of one element serves any length and alignment. Neighbouring threads have neighbouring items.

import { PACK_BYTES, packSwizzles } from "../../wgsl/packs.ts";
import { type Target, unroll } from "../../wgsl/template.ts";
import { fromBits, toBits, WGSL_TYPES } from "../core/literal.ts";
import type { ElementType } from "../core/values.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ParamType } from "../run/params.ts";
import { type ArraySpec, shader, type ShaderSpec, WORKGROUP_SIZE } from "../run/shader.ts";
import { operandName, type Operation, type Source } from "./operation.ts";

/** The most elements in a pack for `operation`. */
export function packLength(operation: Operation, target: Target): number {
  const { inputs, output, tileSize, onPacks, isLong } = operation;
  if (tileSize ? !onPacks : isLong?.(target, operation)) return 1;
  return PACK_BYTES / Math.max(bytesOf(output), ...inputs.map(bytesOf));
}

/** How many stores a thread makes. It must keep enough bytes in flight to fill the memory bus. */
export function storesPerThread(operation: Operation, pack: number, target: Target): number {
  // Memory is fastest with one full pack a thread, but heavy work needs a second to hide its loads.
  if (pack > 1) return operation.isHeavy && !target.software ? 2 : 1;
  if (operation.isLong?.(target, operation)) return 1;
  return operation.inputs.every((type) => bytesOf(type) === 8) ? 2 : 4;
}

/** Whether an item is half a word, so that a store takes two. */
export function isHalfWord(type: ElementType, pack: number): boolean {
  return type === "f16" && pack === 1;
}

/** The WGSL type of an item's bits. */
export function itemType(type: ElementType, pack: number): string {
  const words = pack * bytesOf(type) / 4;
  return words <= 1 ? "u32" : `vec${words}u`;
}

/** An array that is bound as items. */
export function arrayOf(type: ElementType, pack: number, access: ArraySpec["access"]): ArraySpec {
  return { type: itemType(type, pack), access, startUnit: pack * bytesOf(type) };
}

/** The bits of element `lane` of an item. */
export function elementOf(item: string, type: ElementType, pack: number, lane: number): string {
  if (pack === 1) return item;
  if (type === "f16") return `((${item}[${lane >> 1}] >> ${16 * (lane & 1)}u) & 0xffffu)`;
  return `${item}.${packSwizzles(bytesOf(type))[lane]}`;
}

/** Statements that return item `index` of an operand. A scalar is a pack of even and odd values. */
function loading(name: string, type: ElementType, source: Source, pack: number): string {
  if (source === "scalar") {
    const words = "xyzw".slice(0, pack * bytesOf(type) / 4);
    if (pack > 1) return `return params.${name}.${words};`;
    const odd = packSwizzles(bytesOf(type))[1];
    return `return select(params.${name}.${words}, params.${name}.${odd}, (index & 1u) == 1u);`;
  }
  const array = source === "out" ? "results" : `${name}_values`;
  if (source === "single") {
    const elements = Array(pack).fill(`${array}[params.${array}_start]`);
    return `return ${itemType(type, pack)}(${elements.join(", ")});`;
  }
  const item = isHalfWord(type, pack)
    ? `(${array}[at >> 1u] >> (16u * (at & 1u))) & 0xffffu`
    : `${array}[at]`;
  return `let at = params.${array}_start + min(index, params.last);\n  return ${item};`;
}

/** A thread stores whole words, so it makes two halves, and keeps what lies outside the array. */
const STORE_HALVES = `
fn store(index: u32, low: u32, high: u32) {
  let keep = select(0u, 0xffffu, index > params.last) |
    select(0u, 0xffff0000u, index + 1u > params.last);
  let at = (params.results_start + index) >> 1u;
  let word = low | (high << 16u);
  if (keep == 0u) {
    results[at] = word;
  } else if (keep != 0xffffffffu) {
    results[at] = (results[at] & keep) | (word & ~keep);
  }
}`;

/** Declares `apply`, from one element of each operand to the result's bits. */
function applying({ inputs, output, expression }: Operation): string {
  const parameters = inputs.map((type, k) => `${operandName(k)}: ${WGSL_TYPES[type]}, `);
  return `
fn apply(${parameters.join("")}i: u32, local_index: u32) -> ${itemType(output, 1)} {
  let result = ${expression};
  return ${toBits(output, "result")};
}`;
}

/** The result's item, from the operands' that end in the number `n` and have this `index`. */
function resultOf(operation: Operation, pack: number, n: number, index: string): string {
  const { inputs, output, onPacks } = operation;
  if (onPacks && pack > 1) return `apply_pack(a${n}, local_index)`;
  const lanes = Array.from({ length: pack }, (_, lane) => {
    const operands = inputs.map((type, k) =>
      fromBits(type, elementOf(operandName(k) + n, type, pack, lane))
    );
    const i = `params.first + ${pack}u * (${index}) + ${lane}u`;
    return `apply(${[...operands, i].join(", ")}, local_index)`;
  });
  if (pack === 1) return lanes[0];
  const words = output === "f16"
    ? [0, 2].slice(0, pack / 2).map((lane) => `${lanes[lane]} | (${lanes[lane + 1]} << 16u)`)
    : lanes;
  return `${itemType(output, pack)}(\n    ${words.join(",\n    ")})`;
}

/** A thread loads all of its items before it stores any. */
function mainOf(operation: Operation, pack: number, target: Target): string {
  const stores = storesPerThread(operation, pack, target);
  const width = isHalfWord(operation.output, pack) ? 2 : 1;
  const names = operation.inputs.map((_, k) => operandName(k));
  const index = (n: number) => `first + ${(n - n % width) * WORKGROUP_SIZE + n % width}u`;
  const load = (n: number) =>
    names.map((name) => `  let ${name}${n} = load_${name}(${index(n)});`).join("\n");
  const store = (s: number) => {
    const items = Array.from({ length: width }, (_, k) => s * width + k)
      .map((n) => resultOf(operation, pack, n, index(n)));
    return `  store(${index(s * width)}, ${items.join(", ")});`;
  };
  return `
  let slot = group * ${stores * WORKGROUP_SIZE}u + local_index;
  let first = ${width === 2 ? "2u * slot - (params.results_start & 1u)" : "slot"};
${unroll(stores * width, load)}
${unroll(stores, store)}`;
}

/** Applies an operation to items 0 to `last` of its arrays, which are packs of `pack` elements. */
export function elementwiseSpec(
  target: Target,
  operation: Operation,
  sources: readonly Source[],
  pack: number,
): ShaderSpec {
  const { inputs, output, expression, onPacks, numbers } = operation;
  const params: Record<string, ParamType> = { first: "u32", last: "u32" };
  if (numbers) params.numbers = ["vec4u", numbers];
  const arrays: Record<string, ArraySpec> = {
    results: arrayOf(output, pack, sources.includes("out") ? "read_write" : "write"),
  };
  const loaders = inputs.map((type, k) => {
    const name = operandName(k);
    if (sources[k] === "scalar") params[name] = "vec4u";
    if (sources[k] === "array") arrays[`${name}_values`] = arrayOf(type, pack, "read");
    if (sources[k] === "single") arrays[`${name}_values`] = arrayOf(type, 1, "read");
    return `
fn load_${name}(index: u32) -> ${itemType(type, pack)} {
  ${loading(name, type, sources[k], pack)}
}`;
  });
  const storing = isHalfWord(output, pack) ? STORE_HALVES : `
fn store(index: u32, item: ${itemType(output, pack)}) {
  if (index <= params.last) { results[params.results_start + index] = item; }
}`;
  const applier = onPacks && pack > 1 ? onPacks(target, operation) : applying(operation);
  return {
    label: `${expression} on ${inputs.join(", ")}`,
    params,
    arrays,
    declarations: [...loaders, applier, storing].join("\n"),
    main: mainOf(operation, pack, target),
    checksOwnEnd: true,
  };
}

export const elementwise = shader(elementwiseSpec);
