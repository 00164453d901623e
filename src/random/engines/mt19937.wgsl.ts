import { unroll } from "../../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../../gpu/context.ts";
import type { EngineShader } from "../fill.ts";

export const STREAMS = 8192;
export const STATE_WORDS = 624;
/** A row of output holds eight words of each stream, and a block of state lasts 78 rows. */
export const ROW = 8 * STREAMS;
export const BLOCK = STATE_WORDS * STREAMS;
export const STREAMS_PER_GROUP = 4;

const FIRST_ROW = [0, 113, 170, 283, 340, 397, 510, 567];

/** The places in a state of the eight words that cuRAND puts in `row`. */
export function placesOfRow(row: number): number[] {
  const first = Math.max(1, (227 * Math.floor((row - 1) / 7) + 3) >> 2) + (row - 1) % 7;
  return row === 0 ? FIRST_ROW : FIRST_ROW.map((_, t) => first + 7 * t);
}

/** States lie this far apart in workgroup memory, so that a row's 32 words are in 32 banks. */
const PITCH = STATE_WORDS + 8;

/** The recurrence of MT19937 (Matsumoto and Nishimura, 1998): x[k + 624] = x[k + 397] ^ this. */
export const TWIST = `
fn twist(word: u32, next: u32) -> u32 {
  let joined = (word & 0x80000000u) | (next & 0x7fffffffu);
  return (joined >> 1u) ^ ((next & 1u) * 0x9908b0dfu);
}`;

/** A workgroup holds four neighbouring streams, so that it writes 32 neighbouring elements a row. */
export const mtShader: EngineShader = {
  key: "mt19937",
  access: "read_write",
  source(transform, target) {
    const each = (line: (stream: number) => string) => unroll(STREAMS_PER_GROUP, line);
    const words = STREAMS_PER_GROUP * STATE_WORDS;
    const emit = transform.isLong(target)
      ? "    for (var row = thread >> 5u; row < 78u; row += 8u) { emit(row, first, thread); }"
      : `${unroll(9, (n) => `    emit((thread >> 5u) + ${8 * n}u, first, thread);`)}
    if (thread < 192u) { emit((thread >> 5u) + 72u, first, thread); }`;
    return `
// The dispatch starts "spent" elements into the block that the states hold, and twists them after each.
struct Work { spent: u32, elements: u32, twists: u32, first_group: u32 }
@group(0) @binding(2) var<storage, read_write> streams: array<u32>;

// With room for the spare threads to read past the last state.
var<workgroup> states: array<u32, ${STREAMS_PER_GROUP * PITCH + 96}>;
${TWIST}

fn tempered(word: u32) -> u32 {
  var y = word ^ (word >> 11u);
  y ^= (y << 7u) & 0x9d2c5680u;
  y ^= (y << 15u) & 0xefc60000u;
  return y ^ (y >> 18u);
}

// The new words k, k + 227 and k + 454, each of which needs the one before.
fn twisted(at: u32) -> vec3u {
  let first = states[at + 397u] ^ twist(states[at], states[at + 1u]);
  let second = first ^ twist(states[at + 227u], states[at + 228u]);
  return vec3u(first, second, second ^ twist(states[at + 454u], states[at + 455u]));
}

// The last word of all needs the new word 0, so that is put just after each state.
fn extend(thread: u32) {
  let start = (thread & 3u) * ${PITCH}u;
  if (thread >= 252u) {
    states[start + 624u] = states[start + 397u] ^ twist(states[start], states[start + 1u]);
  }
}

// Where a thread's word of a row lies. It is the same in every block, so it is computed once.
fn place(row: u32, thread: u32) -> u32 {
  let t = thread & 7u;
  let band = ((row - 1u) * 37u) >> 8u;
  let regular = max(1u, (227u * band + 3u) >> 2u) + (row - 1u) + 7u * (t - band);
  let first_row = select(vec4u(${FIRST_ROW.slice(0, 4).join(", ")}), vec4u(${
      FIRST_ROW.slice(4).join(", ")
    }), t >= 4u);
  let pair = select(first_row.xy, first_row.zw, (t & 2u) != 0u);
  let irregular = select(pair.x, pair.y, (t & 1u) != 0u);
  return ((thread >> 3u) & 3u) * ${PITCH}u + select(regular, irregular, row == 0u);
}

fn emit(row: u32, first: u32, thread: u32) {
  let bits = transform(tempered(states[place(row, thread)]));
  let index = first + row * ${ROW}u;
  if (index < job.work.elements) { store(index, bits); }
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local_index: u32) {
  // The mask changes nothing, but shows the compiler that few indexes need a bounds check.
  let thread = local_index & 255u;
  let group = (job.work.first_group + id.x) % ${STREAMS / STREAMS_PER_GROUP}u;
  for (var n = thread; n < 624u; n += ${WORKGROUP_SIZE}u) {
${
      each((s) =>
        `    states[${s * PITCH}u + n] = streams[group * ${words}u + ${s * STATE_WORDS}u + n];`
      )
    }
  }

  var first = group * 32u + (thread & 31u) - job.work.spent;
  for (var twists_left = job.work.twists; ; twists_left--) {
    workgroupBarrier();
    extend(thread);
${emit}
    if (twists_left == 0u) { break; }
    first += ${BLOCK}u;
    workgroupBarrier();
${each((s) => `    let words${s} = twisted(${s * PITCH}u + thread);`)}
    workgroupBarrier();
    if (thread < 227u) {
${
      each((s) =>
        `      states[${s * PITCH}u + thread] = words${s}.x;\n      states[${
          s * PITCH + 227
        }u + thread] = words${s}.y;`
      )
    }
    }
    if (thread < 170u) {
${each((s) => `      states[${s * PITCH + 454}u + thread] = words${s}.z;`)}
    }
  }

  if (job.work.twists == 0u) { return; }
  for (var n = thread; n < 624u; n += ${WORKGROUP_SIZE}u) {
${
      each((s) =>
        `    streams[group * ${words}u + ${s * STATE_WORDS}u + n] = states[${s * PITCH}u + n];`
      )
    }
  }
}`;
  },
};
