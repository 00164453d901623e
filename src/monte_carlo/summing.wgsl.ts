import { type Target, unroll, wgsl } from "../../wgsl/template.ts";
import { recordLength, termCount } from "../parallel/exact_adder.ts";
import type { Block } from "./block.ts";
import { sumsFor } from "./sums.wgsl.ts";
import { isF32, isInside, offsetOf, tinyTerms } from "./terms.wgsl.ts";
import type { OutputType } from "./types.ts";

/**
 * Statements in which a workgroup runs its block of paths, from `begin` to `end` and a row at a time,
 * and writes its record. The block's first path is the pivot, which keeps the variance right when the
 * mean is far larger than the spread. `run` gives the outputs of the path at an offset.
 *
 * Asked to store, it writes those outputs instead. They are then the very ones that it would sum.
 */
export function summingMain(
  target: Target,
  stem: string,
  types: readonly OutputType[],
  { threads, together }: Block,
  run: (offset: string) => string,
): string {
  const outputs = types.length;
  const terms = termCount(outputs);
  const sums = sumsFor(target, types, together);
  const given = `${stem}params.${stem}`;
  const runPath = (n: number): string => `values[${n}] = ${run(offsetOf(n))};`;
  const offerPivots = (n: number): string =>
    `if (${offsetOf(n)} == begin) { ${stem}pivots = values[${n}]; }`;
  const store = (n: number): string =>
    `if ${isInside(n)} {\n${
      unroll(outputs, (a) =>
        `${stem}records[${offsetOf(n)} * ${outputs}u + ${a}u] = double(values[${n}][${a}]);`)
    }\n}`;
  return wgsl`
  let thread = local_index;
  let stores = group < ${given}stored_groups;
  let last_special_row = select(begin, end, stores);
  let faults = &${stem}faults;
  let first_fault = ${given}dispatch * ${outputs}u;
  var centres: array<double, ${outputs}>;
  var terms: array<double, ${terms + tinyTerms(types)}>;
  ${sums.start}
  for (var row = begin & ~${together * threads - 1}u; row < end; row += ${together * threads}u) {
    var values = array<${stem}Values, ${together}>();
    ${together > 1 ? unroll(together, runPath) : `if ${isInside(0)} { ${runPath(0)} }`}
    if (row <= last_special_row) {
      if (stores) {
        ${unroll(together, store)}
        continue;
      }
      ${unroll(together, offerPivots)}
      workgroupBarrier();
      ${sums.takePivots(`${stem}pivots`)}
    }
    ${sums.add}
  }

  if (!stores) {
    ${sums.finish}
    let record = group * ${recordLength(outputs)}u;
    let first_term = record + ${1 + outputs}u;
    if (thread == 0u) { ${stem}records[record] = double(vec2u(end - begin, 0u)); }
    if (thread < ${outputs}u) {
      let pivot = lw_output_as_double(${stem}pivots[thread], ${isF32(types, "thread")});
      ${stem}records[record + 1u + thread] = pivot;
    }
    for (var term = 0u; term < ${terms + tinyTerms(types)}u; term++) {
      let total = lw_block_reduce_add_f64(thread, (*totals)[term]);
      if (thread == 0u && term < ${terms}u) { ${stem}records[first_term + term] = total; }
#if ${tinyTerms(types) > 0}
      if (thread == 0u && term >= ${terms}u) {
        let output = term - ${terms}u;
        let squares = &${stem}records[first_term + ${outputs}u + output * (output + 3u) / 2u];
        *squares = lw_recorded_squares(*squares, total);
      }
#endif
    }
  }`;
}
