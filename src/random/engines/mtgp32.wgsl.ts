import { unroll } from "../../../wgsl/template.ts";
import type { EngineShader } from "../fill.ts";

export const STATE_WORDS = 351;
/** A stream's words in the buffer: its state, then pos, sh1, sh2, and both tables' four rows. */
export const STREAM_WORDS = STATE_WORDS + 11;
export const ROUND = 256;

/**
 * MTGP32 (Saito and Matsumoto, "Variants of Mersenne Twister suitable for graphic processors",
 * 2013). A workgroup runs one stream, 256 steps a round. Rounds are taken a few at a time, so that
 * their transforms overlap instead of each waiting behind a barrier.
 */
export const mtgpShader: EngineShader = {
  key: "mtgp32",
  access: "read_write",
  source(transform, target) {
    const together = transform.isLong(target) ? 1 : 4;
    return `
// The dispatch starts "spent" elements into a round, and leaves the state after whole_rounds.
struct Work { spent: u32, elements: u32, rounds: u32, whole_rounds: u32 }
@group(0) @binding(2) var<storage, read_write> streams: array<u32>;

const WRAP = 2047u;
var<workgroup> ring: array<u32, 2048>;
// The recursion's table, then the tempering's.
var<workgroup> lookup: array<u32, 32>;

struct Shape { pos: u32, left: u32, right: u32 }

// Takes step i, and returns its word before tempering and the word that tempers it.
fn recur(i: u32, shape: Shape) -> vec2u {
  let e = (ring[i & WRAP] & 0xfff80000u) ^ ring[(i + 1u) & WRAP];
  let f = e ^ (e << shape.left) ^ (ring[(i + shape.pos) & WRAP] >> shape.right);
  let x = f ^ lookup[f & 15u];
  ring[(i + ${STATE_WORDS}u) & WRAP] = x;
  let temper = ring[(i + shape.pos - 1u) & WRAP];
  workgroupBarrier();
  return vec2u(x, temper);
}

fn tempered(words: vec2u) -> u32 {
  let half = words.y ^ (words.y >> 16u);
  return words.x ^ lookup[16u + ((half ^ (half >> 8u)) & 15u)];
}

@compute @workgroup_size(${ROUND})
fn main(
  @builtin(workgroup_id) stream: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) local_index: u32,
) {
  let start = stream.x * ${STREAM_WORDS}u;
  let given = start + ${STATE_WORDS}u;
  let shape = Shape(streams[given], streams[given + 1u], streams[given + 2u]);
  for (var n = local_index; n < ${STATE_WORDS}u; n += ${ROUND}u) { ring[n] = streams[start + n]; }
  if (local_index < 32u) {
    let rows = given + 3u + 4u * (local_index >> 4u);
    var entry = 0u;
${
      unroll(4, (bit) =>
        `    entry ^= select(0u, streams[rows + ${bit}u], (local_index & ${1 << bit}u) != 0u);`)
    }
    lookup[local_index] = entry;
  }
  workgroupBarrier();

  let stride = grid.x * ${ROUND}u;
  var index = stream.x * ${ROUND}u + local_index - job.work.spent;
  for (var done = 0u; done < job.work.rounds; done += ${together}u) {
    let i = done * ${ROUND}u + local_index;
${unroll(together, (n) => `    let words${n} = recur(i + ${n * ROUND}u, shape);`)}
${unroll(together, (n) => `    let bits${n} = transform(tempered(words${n}));`)}
${
      unroll(together, (n) =>
        `    if (index < job.work.elements) { store(index, bits${n}); }\n    index += stride;`)
    }
  }

  for (var n = local_index; n < ${STATE_WORDS}u; n += ${ROUND}u) {
    streams[start + n] = ring[(job.work.whole_rounds * ${ROUND}u + n) & WRAP];
  }
}`;
  },
};
