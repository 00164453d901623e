import { unroll, wgsl } from "../../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../../gpu/context.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../../gpu/program.ts";
import type { EngineShader } from "../fill.ts";

/** A dimension's entries in the table: 64 direction vectors, then its constant, each of 64 bits. */
export const DIMENSION_ENTRIES = 65;

/**
 * Sobol points in Gray-code order (Antonov and Saleev, 1979). A thread finds its first point from
 * the bits of its index, then moves 256 points at a time, which changes two bits of the Gray code.
 * Sobol32's words are the high halves of the table's.
 */
export function sobolShader(width: 32 | 64): EngineShader {
  const word = width === 32 ? "u32" : "vec2u";
  return {
    key: `sobol${width}`,
    access: "read",
    source(transform, target) {
      const together = transform.isLong(target) ? 1 : 4;
      return wgsl`
struct Work {
  first_point: vec2u, points: u32, first_dimension: u32,
  groups: u32, groups_per_dimension: u32, points_per_group: u32,
}
@group(0) @binding(2) var<storage> entries: array<vec2u>;

// What a move adds, by the number of trailing ones in the count of moves from point 0.
var<workgroup> moves: array<${word}, ${width - 7}>;

fn entry(at: u32) -> ${word} { return entries[at]${width === 32 ? ".y" : ""}; }

fn sum_of(gray: u32, first: u32) -> ${word} {
  var sum = ${word}();
  for (var left = gray; left != 0u; left &= left - 1u) {
    sum ^= entry(first + countTrailingZeros(left));
  }
  return sum;
}

struct Walk { x: ${word}, count: u32, carry: u32 }

fn advance(walk: ptr<function, Walk>, index: u32) {
  store(index, transform((*walk).x));
  (*walk).count++;
#if ${width === 32}
  (*walk).x ^= moves[firstTrailingBit((*walk).count | 0x1000000u)];
#else
  (*walk).x ^= moves[min(firstTrailingBit((*walk).count), (*walk).carry)];
#endif
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(${THREAD_BUILTINS}) {
  let group = ${GROUP_NUMBER};
  if (group >= job.work.groups) { return; }
  let dimension = group / job.work.groups_per_dimension;
  let table_start = (job.work.first_dimension + dimension) * ${DIMENSION_ENTRIES}u;
  if (local_index < ${width - 7}u) {
    moves[local_index] = entry(table_start + 7u) ^ entry(table_start + min(8u + local_index, ${
        width - 1
      }u));
  }
  workgroupBarrier();

  let first = (group - dimension * job.work.groups_per_dimension) * job.work.points_per_group;
  if (first + local_index >= job.work.points) { return; }
  let point = lw_add64(job.work.first_point, vec2u(first + local_index, 0u));
#if ${width === 32}
  let x = sum_of(point.x ^ (point.x >> 1u), table_start);
  var walk = Walk(x ^ entry(table_start + 64u), point.x >> 8u, 0u);
#else
  let gray = point ^ lw_shr64(point, 1u);
  let x = sum_of(gray.x, table_start) ^ sum_of(gray.y, table_start + 32u);
  // A thread moves too little for the low word of its count to wrap twice.
  let count = lw_shr64(point, 8u);
  var walk = Walk(x ^ entry(table_start + 64u), count.x, 32u + countTrailingZeros(count.y + 1u));
#endif

  let start = dimension * job.work.points;
  var index = start + first + local_index;
  let end = start + min(job.work.points, first + job.work.points_per_group);
#if ${together > 1}
  for (; index + ${(together - 1) * WORKGROUP_SIZE}u < end; index += ${
        together * WORKGROUP_SIZE
      }u) {
${unroll(together, (n) => `    advance(&walk, index + ${n * WORKGROUP_SIZE}u);`)}
  }
#endif
  for (; index < end; index += ${WORKGROUP_SIZE}u) { advance(&walk, index); }
}`;
    },
  };
}

/**
 * Matoušek's linear scramble, and a digital shift ("On the L2-discrepancy for anchored boxes",
 * 1998). Bit b of a vector adds column b of a random triangular matrix with a unit diagonal, which
 * is the first half of the Philox block (b, dimension) under the seed; block (64, dimension) gives
 * the shift. A workgroup scrambles one dimension.
 */
export const SCRAMBLE = `
struct Job { seed: vec2u }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> entries: array<vec2u>;

var<workgroup> columns: array<vec2u, 64>;

@compute @workgroup_size(${DIMENSION_ENTRIES})
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) b: u32) {
  let at = id.x * ${DIMENSION_ENTRIES}u + b;
  let random = lw_philox(vec4u(b, id.x, 0u, 0u), job.seed).xy;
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
  entries[at] = select(random, scrambled, b < 64u);
}`;
