import { inWidth } from "../../../wgsl/random/laws/widths.ts";
import { shader, WORKGROUP_SIZE } from "../../run/shader.ts";
import type { DrawType } from "../types.ts";
import { valueType } from "./sampler.wgsl.ts";
import { KEY, STREAMS } from "./source.ts";

const resultsOf = (type: DrawType) => (
  { type: valueType(type), access: "write", startUnit: type === "f32" ? 4 : 8 } as const
);

/** mean + F z, an element a thread. `terms` holds the means, and then F a column at a time. */
export const correlate = shader((_, type: DrawType) => ({
  label: "multivariateNormal",
  hasLooseFloats: true,
  params: { count: "u32", columns: "u32", row_step: "u32", column_step: "u32" },
  arrays: {
    results: resultsOf(type),
    normals: { type: valueType(type), access: "read" },
    terms: { type: valueType(type), access: "read" },
  },
  main: inWidth(
    type,
    `
  let k = group * ${WORKGROUP_SIZE}u + local_index;
  if (k >= params.count) { return; }
  let row = k / params.columns;
  let column = k % params.columns;
  var sum = Real();
  for (var j = 0u; j < params.columns; j++) {
    let weight = terms[(j + 1u) * params.columns + column];
    let z = normals[row * params.row_step + j * params.column_step];
    sum = real(weight * z + sum);
  }
  let mean = terms[column];
  results[params.results_start + k] = real(sum + mean);`,
  ),
}));

/**
 * Gammas over their sum, a row a thread. Small shapes' gammas may all underflow, so each shrinks
 * only by how much more than the least it would. The row holds the logarithms meanwhile.
 */
export const dirichletRows = shader((_, type: DrawType) => ({
  label: "dirichlet",
  hasLooseFloats: true,
  params: { first: "u32", rows: "u32", columns: "u32", shrinks: "u32" },
  arrays: { results: resultsOf(type), alpha: { type: valueType(type), access: "read" }, ...KEY },
  declarations: STREAMS + inWidth(
    type,
    `
fn next_log_shrink(state: ptr<function, lw_State>, shape: Real) -> Real {
  return lw_log_shrink_W(lw_word_W(state), lw_core_setup_W(shape));
}`,
  ),
  main: inWidth(
    type,
    `
  let row = group * ${WORKGROUP_SIZE}u + local_index;
  if (row >= params.rows) { return; }
  let start = params.results_start + row * params.columns;
  var state = stream_of(key[0], params.first + row);
  var least_shrink = real(-1e38);
  for (var j = 0u; j < params.shrinks * params.columns; j++) {
    let log_shrink = next_log_shrink(&state, alpha[j]);
    results[start + j] = log_shrink;
    least_shrink = real_max(least_shrink, log_shrink);
  }
  var sum = Real();
  for (var j = 0u; j < params.columns; j++) {
    var value = lw_core_draw_W(&state, lw_core_setup_W(alpha[j]));
    if (params.shrinks != 0u) {
      let log_shrink = results[start + j];
      value = real(value * real_exp(real(log_shrink - least_shrink)));
    }
    results[start + j] = value;
    sum = real(sum + value);
  }
  for (var k = start; k < start + params.columns; k++) {
    let value = results[k];
    results[k] = real_min(real(value / sum), real(1.0));
  }`,
  ),
}));
