import { type Target, unroll } from "../../wgsl/template.ts";
import { WGSL_TYPES } from "../core/literal.ts";
import type { ArrayUse } from "../kernel/array_uses.ts";
import type { Signature } from "../kernel/signature.ts";
import type { SignatureCode } from "../kernel/signature.wgsl.ts";
import type { Scope, UserCode } from "../kernel/user_code.ts";
import { recordLength, termCount } from "../parallel/exact_adder.ts";
import { bindingsOf } from "../run/frame.wgsl.ts";
import type { ShaderSpec } from "../run/shader.ts";
import type { Block } from "./block.ts";
import { sumsFor } from "./sums.wgsl.ts";
import { isF32, isInside, offsetOf } from "./terms.wgsl.ts";
import type { OutputType } from "./types.ts";

/** A checked model. */
export interface Model {
  readonly signature: Signature;
  readonly signatureCode: SignatureCode;
  readonly outputs: readonly { name: string; type: OutputType }[];
  readonly stem: string;
  readonly code: UserCode;
  readonly contract: boolean;
  readonly block: Block;
}

/** `members`, with `stem` before each name, which keeps them apart from the user's. */
export function withStem<T>(stem: string, members: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(members).map(([name, value]) => [stem + name, value]));
}

function interfaceOf(stem: string, signature: SignatureCode, uses?: readonly ArrayUse[]) {
  // `begin` and `end` count from `base`, the first path of the first block.
  const params = {
    seed: "vec2u",
    base: "vec2u",
    begin: "u32",
    end: "u32",
    dispatch: "u32",
  } as const;
  const arrays = {
    records: { type: "double", access: "read_write" },
    faults: { type: "atomic<u32>", access: "read_write" },
  } as const;
  return {
    prefix: stem,
    params: { ...withStem(stem, params), ...signature.paramTypes() },
    arrays: { ...signature.arraySpecs(uses), ...withStem(stem, arrays) },
  };
}

/** What a model's code sees. */
export function modelScope(
  stem: string,
  signature: SignatureCode,
  outputs: Model["outputs"],
): Scope {
  const [name, path] = [`${stem}body`, `${stem}path`];
  const values = outputs.map(({ name, type }) => `lw_output_${type}(${name})`);
  return {
    // A model that has a `path` of its own keeps it.
    body: { name, varying: [path], isRepeated: true, offered: new Map([["path", path]]) },
    open: `fn ${name}(${signature.paramDeclarations()}${path}: ulonglong) -> ${stem}Values {
  var state: curandStatePhilox4_32_10_t = lw_philox_start(lw_ull(${stem}params.${stem}seed), ${path});
  ${outputs.map(({ name, type }) => `var ${name}: ${WGSL_TYPES[type]};`).join(" ")} {`,
    close: `}
  return array(${values.join(", ")});
}

alias ${stem}Values = array<vec2u, ${outputs.length}>;
${bindingsOf(interfaceOf(stem, signature))}
${signature.declarations()}`,
  };
}

/**
 * The shader around that code. A workgroup runs one block of paths, a row at a time, and
 * writes its record. The block's first path is the pivot, which keeps the variance right when the
 * mean is far larger than the spread.
 */
export function modelSpec(target: Target, model: Model, uses: readonly ArrayUse[]): ShaderSpec {
  const { stem, signatureCode: signature, block: { paths, threads, together } } = model;
  const types = model.outputs.map(({ type }) => type);
  const outputs = types.length;
  const sums = sumsFor(target, types, together);
  const given = `${stem}params.${stem}`;
  const run = (n: number): string => {
    const path = `ulonglong(${given}base.x + ${offsetOf(n)}, high)`;
    return `values[${n}] = ${stem}body(${signature.paramArguments()}${path});`;
  };
  const offerPivots = (n: number): string =>
    `if (${offsetOf(n)} == begin) { ${stem}pivots = values[${n}]; }`;
  const main = `
  let thread = local_index;
  let begin = max(group * ${paths}u, ${given}begin);
  let end = min((group + 1u) * ${paths}u, ${given}end);
  // A block's paths share their high word, so the work that depends only on it is done once.
  let high = lw_add64(${given}base, vec2u(begin, 0u)).y;
  let faults = &${stem}faults;
  let first_fault = ${given}dispatch * ${outputs}u;
  var centres: array<double, ${outputs}>;
  var terms: array<double, ${termCount(outputs)}>;
  ${sums.start}
  for (var row = begin & ~${together * threads - 1}u; row < end; row += ${together * threads}u) {
    var values = array<${stem}Values, ${together}>();
    ${together > 1 ? unroll(together, run) : `if ${isInside(0)} { ${run(0)} }`}
    if (row <= begin) {
      ${unroll(together, offerPivots)}
      workgroupBarrier();
      ${sums.takePivots(`${stem}pivots`)}
    }
    ${sums.add}
  }
  ${sums.finish}

  let record = group * ${recordLength(outputs)}u;
  if (thread == 0u) { ${stem}records[record] = double(vec2u(end - begin, 0u)); }
  if (thread < ${outputs}u) {
    let pivot = lw_output_as_double(${stem}pivots[thread], ${isF32(types, "thread")});
    ${stem}records[record + 1u + thread] = pivot;
  }
  for (var term = 0u; term < ${termCount(outputs)}u; term++) {
    let total = lw_block_reduce_add_f64(thread, (*totals)[term]);
    if (thread == 0u) { ${stem}records[record + ${1 + outputs}u + term] = total; }
  }`;
  return {
    label: "a model",
    workgroupSize: threads,
    ...interfaceOf(stem, signature, uses),
    declarations: `var<workgroup> ${stem}pivots: ${stem}Values;`,
    main,
  };
}
