import { type Target, unroll, wgsl } from "../../../wgsl/template.ts";
import { shader } from "../../run/shader.ts";
import type { EngineSpec } from "./fill.ts";
import type { Law } from "../distributions/transform.ts";

/** A dimension's entries in the table: 64 direction vectors, then its constant, each of 64 bits. */
export const DIMENSION_ENTRIES = 65;

export const MAX_GROUP_ROWS = 64;

/**
 * Sobol points in Gray-code order (Antonov and Saleev, 1979). A point is linear in the bits of its
 * index, so with the indexes in rows of 256 it is the xor of a word for its row and one for its
 * column. A workgroup takes a few rows, and a thread one column. Sobol32's words are the high halves
 * of the table's.
 */
export function sobolSpec(target: Target, { isLong }: Law, width: 32 | 64) {
  const word = width === 32 ? "u32" : "vec2u";
  const together = isLong?.(target) ? 1 : 4;
  return {
    label: `sobol${width}`,
    params: {
      first_point: "vec2u",
      points: "u32",
      first_dimension: "u32",
      groups_per_dimension: "u32",
      group_rows: "u32",
    },
    arrays: { entries: { type: "vec2u", access: "read" } },
    declarations: wgsl`
var<workgroup> row_words: array<${word}, ${MAX_GROUP_ROWS + 1}>;

fn entry(at: u32) -> ${word} { return entries[at]${width === 32 ? ".y" : ""}; }

fn sum_of(gray: u32, first: u32) -> ${word} {
  var sum = ${word}();
  for (var left = gray; left != 0u; left &= left - 1u) {
    sum ^= entry(first + countTrailingZeros(left));
  }
  return sum;
}

fn point_at(index: vec2u, table_start: u32) -> ${word} {
#if ${width === 32}
  return sum_of(index.x ^ (index.x >> 1u), table_start);
#else
  let gray = index ^ lw_shr64(index, 1u);
  return sum_of(gray.x, table_start) ^ sum_of(gray.y, table_start + 32u);
#endif
}`,
    main: wgsl`
  let dimension = group / params.groups_per_dimension;
  let table_start = (params.first_dimension + dimension) * ${DIMENSION_ENTRIES}u;
  let first = (group - dimension * params.groups_per_dimension) * params.group_rows * 256u;
  let row_start = vec2u(params.first_point.x & ~255u, params.first_point.y);
  if (local_index <= params.group_rows) {
    let row = lw_add64(row_start, vec2u(first + 256u * local_index, 0u));
    row_words[local_index] = point_at(row, table_start) ^ entry(table_start + 64u);
  }
  // Threads follow the output, so where the first point is not a row's, the last few start a row on.
  let column = (params.first_point.x & 255u) + local_index;
  let gray = (column & 255u) ^ ((column & 255u) >> 1u);
  var column_word = ${word}();
${unroll(8, (bit) => `  column_word ^= entry(table_start + ${bit}u) * ((gray >> ${bit}u) & 1u);`)}
  workgroupBarrier();

  let start = dimension * params.points;
  let end = start + min(params.points, first + params.group_rows * 256u);
  var index = start + first + local_index;
  var row = column >> 8u;
#if ${together > 1}
  for (; index + ${(together - 1) * 256}u < end; index += ${together * 256}u) {
${
      unroll(together, (n) =>
        `    let bits${n} = transform(row_words[min(row, ${
          MAX_GROUP_ROWS + 1 - together
        }u) + ${n}u] ^ column_word);`)
    }
${unroll(together, (n) => `    store(index + ${n * 256}u, bits${n});`)}
    row += ${together}u;
  }
#endif
  for (; index < end; index += 256u) {
    store(index, transform(row_words[row] ^ column_word));
    row++;
  }`,
  } as const satisfies EngineSpec;
}

/**
 * Matoušek's linear scramble, and a digital shift ("On the L2-discrepancy for anchored boxes",
 * 1998). Bit b of a vector adds column b of a random triangular matrix with a unit diagonal, which
 * is the first half of the Philox block (b, dimension) under the seed; block (64, dimension) gives
 * the shift. A workgroup scrambles one dimension.
 */
export const scrambleEntries = shader(() => ({
  label: "the scramble of sobol",
  params: { seed: "vec2u" },
  arrays: { entries: { type: "vec2u", access: "read_write" } },
  workgroupSize: DIMENSION_ENTRIES,
  declarations: "var<workgroup> columns: array<vec2u, 64>;",
  main: `
  let b = local_index;
  let at = group * ${DIMENSION_ENTRIES}u + b;
  let random = lw_philox(vec4u(b, group, 0u, 0u), params.seed).xy;
  if (b < 64u) {
    let diagonal = lw_shl64(vec2u(1u, 0u), b);
    columns[b] = diagonal | (random & lw_sub64(diagonal, vec2u(1u, 0u)));
  }
  workgroupBarrier();
  let vector = entries[at];
  var scrambled = vec2u();
  for (var bit = 0u; bit < 64u; bit++) {
    scrambled ^= columns[bit] * (lw_shr64(vector, bit).x & 1u);
  }
  entries[at] = select(random, scrambled, b < 64u);`,
}));
