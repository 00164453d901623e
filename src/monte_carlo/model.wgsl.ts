import { type Target, unroll, wgsl } from "../../wgsl/template.ts";
import type { ArrayUse } from "../kernel/array_uses.ts";
import { type Signature, wgslType } from "../kernel/signature.ts";
import type { Scope, UserCode, UserText } from "../kernel/user_code.ts";
import { recordLength, termCount } from "../parallel/exact_adder.ts";
import { bindingsOf } from "../run/frame.wgsl.ts";
import { type ShaderSpec, WORKGROUP_SIZE } from "../run/shader.ts";
import { MAX_OUTPUTS } from "./layout.ts";
import type { OutputType } from "./types.ts";

/** A checked model. */
export interface Model {
  readonly signature: Signature;
  readonly outputs: readonly { name: string; type: OutputType }[];
  readonly stem: string;
  readonly code: UserCode;
  readonly contract: boolean;
  /** The paths that one workgroup sums. It depends on the model and adapter, never on timing. */
  readonly blockPaths: number;
}

type Index = number | string;

/** Unrolled code keeps the terms in registers, but emulated doubles make it slow to compile. */
function isUnrolled(target: Target, outputs: number): boolean {
  return outputs <= (target.f64 && !target.software ? 6 : 1);
}

/** Statements that bring the path's `values` into the thread's `terms`. */
function accumulation(target: Target, outputs: number): string {
  const upTo = (last: Index, name: string, statements: (index: Index) => string): string =>
    isUnrolled(target, outputs)
      ? unroll(Number(last) + 1, statements)
      : `for (var ${name} = 0; ${name} <= ${last}; ${name}++) {\n${statements(name)}\n}`;
  const product = (a: Index, b: Index): string => {
    const term = `terms[${outputs} + ${a} * (${a} + 1) / 2 + ${b}]`;
    return `${term} = lw_plus_product(${term}, values[${a}], values[${b}]);`;
  };
  return upTo(outputs - 1, "a", (a) => `
      if (!lw_is_fit_output(values[${a}])) { fault = max(fault, ~(offset * ${MAX_OUTPUTS}u + u32(${a}))); }
      values[${a}] = lw_deviation(values[${a}], pivots[${a}]);
      terms[${a}] = lw_plus(terms[${a}], values[${a}]);
      ${upTo(a, "b", (b) => product(a, b))}`);
}

/** `members`, with `stem` before each name, which keeps them apart from the user's. */
export function withStem<T>(stem: string, members: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(members).map(([name, value]) => [stem + name, value]));
}

function interfaceOf(stem: string, signature: Signature, uses?: readonly ArrayUse[]) {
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
export function modelScope(text: UserText, signature: Signature, outputs: Model["outputs"]): Scope {
  const { stem } = text;
  const [name, path] = [`${stem}body`, `${stem}path`];
  const values = outputs.map(({ name, type }) => `lw_output_${type}(${name})`);
  return {
    // A model that has a `path` of its own keeps it.
    body: { name, varying: [path], isRepeated: true, offered: new Map([["path", path]]) },
    open: `fn ${name}(${signature.paramDeclarations()}${path}: ulonglong) -> ${stem}Values {
  var state: curandStatePhilox4_32_10_t = lw_philox_start(lw_ull(${stem}params.${stem}seed), ${path});
  ${outputs.map(({ name, type }) => `var ${name}: ${wgslType(type)};`).join(" ")} {`,
    close: `}
  return array(${values.join(", ")});
}

alias ${stem}Values = array<double, ${outputs.length}>;
${bindingsOf(interfaceOf(stem, signature))}
${signature.paramGetters(text)}`,
  };
}

/**
 * The shader around that code. A workgroup runs one block of paths, a row of 256 at a time, and
 * writes its record. The block's first path is the pivot, which keeps the variance right when the
 * mean is far larger than the spread.
 */
export function modelSpec(target: Target, model: Model, uses: readonly ArrayUse[]): ShaderSpec {
  const { stem, signature, blockPaths } = model;
  const outputs = model.outputs.length;
  const main = wgsl`
  let thread = local_index;
  let begin = max(group * ${blockPaths}u, ${stem}params.${stem}begin);
  let end = min((group + 1u) * ${blockPaths}u, ${stem}params.${stem}end);
  var pivots: ${stem}Values;
  var terms: array<double, ${termCount(outputs)}>;
  var fault = 0u;
  for (var row = begin & ~${WORKGROUP_SIZE - 1}u; row < end; row += ${WORKGROUP_SIZE}u) {
    let offset = row + thread;
    let is_wanted = offset - begin < end - begin;
    var values = ${stem}Values();
    if (is_wanted) {
      let path = lw_ull(lw_add64(${stem}params.${stem}base, vec2u(offset, 0u)));
      values = ${stem}body(${signature.paramArguments(stem)}path);
    }
    if (row <= begin) {
      if (offset == begin) { ${stem}pivots = values; }
      workgroupBarrier();
      pivots = ${stem}pivots;
    }
    if (is_wanted) {
${accumulation(target, outputs)}
    }
  }
  if (fault != 0u) { atomicMax(&${stem}faults[${stem}params.${stem}dispatch], fault); }

  let record = group * ${recordLength(outputs)}u;
  if (thread == 0u) { ${stem}records[record] = double(vec2u(end - begin, 0u)); }
  if (thread < ${outputs}u) { ${stem}records[record + 1u + thread] = ${stem}pivots[thread]; }
#if ${isUnrolled(target, outputs)}
  // A copy, so that indexing it at run time does not move the terms out of registers.
  var copy = terms;
  let own = &copy;
#else
  let own = &terms;
#endif
  for (var term = 0u; term < ${termCount(outputs)}u; term++) {
    let total = lw_block_reduce_add_f64(thread, (*own)[term]);
    if (thread == 0u) { ${stem}records[record + ${1 + outputs}u + term] = total; }
  }`;
  return {
    label: "a model",
    ...interfaceOf(stem, signature, uses),
    declarations: `var<workgroup> ${stem}pivots: ${stem}Values;`,
    main,
  };
}
