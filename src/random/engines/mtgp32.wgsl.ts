import { unroll } from "../../../wgsl/template.ts";
import { type EngineShader, vectorOf } from "../fill.ts";

export const STATE_WORDS = 351;
/** A stream's words in the buffer: its state, then pos, sh1, sh2, and both tables' four rows. */
export const STREAM_WORDS = STATE_WORDS + 11;
export const ROUND = 256;

/**
 * MTGP32 (Saito and Matsumoto, "Variants of Mersenne Twister suitable for graphic processors",
 * 2013). A workgroup runs one stream, 256 steps a round. There are few streams, so the instructions
 * a round takes bound its speed: rounds come in unrolled laps over a buffer, which makes every
 * address a constant, and the last words of a lap are carried to the buffer's start.
 */
export const mtgpShader: EngineShader = {
  key: "mtgp32",
  access: "read_write",
  source(transform, target) {
    const lap = target.software ? 4 : 8;
    const rounds = (line: (round: number) => string) => unroll(lap, line);
    const emit = transform.isLong(target)
      ? `    for (var n = 0u; n < ${lap}u; n++) {
      emit(index + n * stride, transform(tempered(n * ${ROUND}u + thread, pos)));
    }`
      : `${rounds((n) => `    let bits${n} = transform(tempered(${n * ROUND}u + thread, pos));`)}
${rounds((n) => `    emit(index + ${n}u * stride, bits${n});`)}`;
    return `
// The dispatch starts "spent" elements into a round, and leaves the state after whole_rounds.
struct Work { spent: u32, elements: u32, whole_rounds: u32 }
@group(0) @binding(2) var<storage, read_write> streams: array<u32>;

const LAP = ${lap * ROUND}u;
var<workgroup> x: array<u32, ${(lap + 2) * ROUND}>;
// The recursion's table, then the tempering's.
var<workgroup> lookup: array<u32, 32>;

fn recur(i: u32, pos: u32, shifts: vec2u) {
  let e = (x[i] & 0xfff80000u) ^ x[i + 1u];
  let f = e ^ (e << shifts.x) ^ (x[i + pos] >> shifts.y);
  x[i + ${STATE_WORDS}u] = f ^ lookup[f & 15u];
  workgroupBarrier();
}

fn tempered(i: u32, pos: u32) -> u32 {
  let word = x[i + ((pos - 1u) & 127u)];
  let half = word ^ (word >> 16u);
  return x[i + ${STATE_WORDS}u] ^ lookup[16u + ((half ^ (half >> 8u)) & 15u)];
}

fn emit(index: u32, bits: ${vectorOf(transform.width)}) {
  if (index < job.work.elements) { store(index, bits); }
}

@compute @workgroup_size(${ROUND})
fn main(
  @builtin(workgroup_id) stream: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) local_index: u32,
) {
  // The masks change nothing, but show the compiler that no index needs a bounds check.
  let thread = local_index & 255u;
  let start = stream.x * ${STREAM_WORDS}u;
  let given = start + ${STATE_WORDS}u;
  let pos = streams[given] & 127u;
  let shifts = vec2u(streams[given + 1u], streams[given + 2u]);
  for (var n = thread; n < ${STATE_WORDS}u; n += ${ROUND}u) { x[n] = streams[start + n]; }
  if (thread < 32u) {
    let rows = given + 3u + 4u * (thread >> 4u);
    var entry = 0u;
${
      unroll(4, (bit) =>
        `    entry ^= select(0u, streams[rows + ${bit}u], (thread & ${1 << bit}u) != 0u);`)
    }
    lookup[thread] = entry;
  }

  let stride = grid.x * ${ROUND}u;
  var index = stream.x * ${ROUND}u + thread - job.work.spent;
  for (var laps_left = job.work.whole_rounds / ${lap}u; ; laps_left--) {
    workgroupBarrier();
${rounds((n) => `    recur(${n * ROUND}u + thread, pos, shifts);`)}
${emit}
    if (laps_left == 0u) { break; }
    index += ${lap}u * stride;
    let carried = vec2u(x[LAP + thread], x[LAP + ${ROUND}u + thread]);
    workgroupBarrier();
    x[thread] = carried.x;
    x[${ROUND}u + thread] = carried.y;
  }

  let end = (job.work.whole_rounds % ${lap}u) * ${ROUND}u;
  for (var n = thread; n < ${STATE_WORDS}u; n += ${ROUND}u) { streams[start + n] = x[end + n]; }
}`;
  },
};
