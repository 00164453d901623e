import { type Target, unroll, wgsl } from "../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../gpu/context.ts";
import type { LoopGuard } from "../kernel/loop_guard.ts";
import { type Signature, wgslType } from "../kernel/signature.ts";
import type { Scope, UserCode, UserText } from "../kernel/user_code.ts";
import { recordLength, termCount } from "../reduce/exact_adder.ts";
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

/** What a model's code sees. Its job is `[seed, base, begin, end, dispatch, 0, ...params]`. */
export function modelScope(text: UserText, signature: Signature, outputs: Model["outputs"]): Scope {
  const { stem } = text;
  const [name, path] = [`${stem}body`, `${stem}path`];
  const values = outputs.map(({ name, type }) => `lw_output_${type}(${name})`);
  return {
    // A model that has a `path` of its own keeps it.
    body: { name, varying: [path], isRepeated: true, offered: new Map([["path", path]]) },
    open: `fn ${name}(${signature.paramDeclarations()}${path}: ulonglong) -> ${stem}Values {
  var state: curandStatePhilox4_32_10_t = lw_philox_start(lw_ull(${stem}job.seed), ${path});
  ${outputs.map(({ name, type }) => `var ${name}: ${wgslType(type)};`).join(" ")} {`,
    close: `}
  return array(${values.join(", ")});
}

alias ${stem}Values = array<double, ${outputs.length}>;
// begin and end count from base, the first path of the first block.
struct ${stem}Job {
  seed: vec2u, base: vec2u, begin: u32, end: u32, dispatch: u32,
  params: array<vec4u, ${Math.max(1, signature.params.length)}>,
}
@group(0) @binding(0) var<uniform> ${stem}job: ${stem}Job;
${signature.arrayDeclarations()}
${signature.paramGetters(text, `${stem}job.params`)}`,
  };
}

function declarations(stem: string, signature: Signature, guard?: LoopGuard): string {
  const firstOwn = signature.arrays.length + 1;
  return `
@group(0) @binding(${firstOwn}) var<storage, read_write> ${stem}records: array<double>;
@group(0) @binding(${firstOwn + 1}) var<storage, read_write> ${stem}faults: array<atomic<u32>>;
${guard?.declarations(stem, firstOwn + 2) ?? ""}
var<workgroup> ${stem}pivots: ${stem}Values;`;
}

/**
 * A model's entry point. A workgroup runs one block of paths, a row of 256 at a time, and
 * writes its record. The block's first path is the pivot, which keeps the variance right when the
 * mean is far larger than the spread.
 */
export function modelFrame(target: Target, model: Model, guard?: LoopGuard): string {
  const { stem, signature, blockPaths } = model;
  const outputs = model.outputs.length;
  return wgsl`${declarations(stem, signature, guard)}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn ${stem}main(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) thread: u32) {
  let begin = max(block.x * ${blockPaths}u, ${stem}job.begin);
  let end = min((block.x + 1u) * ${blockPaths}u, ${stem}job.end);
  var pivots: ${stem}Values;
  var terms: array<double, ${termCount(outputs)}>;
  var fault = 0u;
  for (var row = begin & ~${WORKGROUP_SIZE - 1}u; row < end; row += ${WORKGROUP_SIZE}u) {
    let offset = row + thread;
    let is_wanted = offset - begin < end - begin;
    var values = ${stem}Values();
    if (is_wanted) {
      let path = lw_ull(lw_add64(${stem}job.base, vec2u(offset, 0u)));
      values = ${stem}body(${signature.paramArguments(`${stem}job.params`)}path);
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
  if (fault != 0u) { atomicMax(&${stem}faults[${stem}job.dispatch], fault); }

  let record = block.x * ${recordLength(outputs)}u;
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
    let total = lw_workgroup_add_f64(thread, (*own)[term]);
    if (thread == 0u) { ${stem}records[record + ${1 + outputs}u + term] = total; }
  }
#if ${!!guard}
  ${stem}check_loops();
#endif
}`;
}
