import { unroll } from "../../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../../gpu/context.ts";
import type { EngineShader } from "../fill.ts";

export const STREAMS = 8192;
export const STATE_WORDS = 624;
/** A row of output holds eight words of each stream, and a block of state lasts 78 rows. */
export const ROW = 8 * STREAMS;
export const BLOCK = STATE_WORDS * STREAMS;
export const STREAMS_PER_GROUP = 4;

/** The places in a state of the eight words that cuRAND puts in `row`. */
export function placesOfRow(row: number): number[] {
  if (row === 0) return [0, 113, 170, 283, 340, 397, 510, 567];
  const first = Math.max(1, (227 * Math.floor((row - 1) / 7) + 3) >> 2) + (row - 1) % 7;
  return Array.from({ length: 8 }, (_, t) => first + 7 * t);
}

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
    const together = transform.isLong(target) ? 1 : 5;
    const words = STREAMS_PER_GROUP * STATE_WORDS;
    return `
// The dispatch starts "spent" elements into the block that the states hold, and twists them after each.
struct Work { spent: u32, elements: u32, twists: u32, first_group: u32 }
// The states, then the places of each row's words.
@group(0) @binding(2) var<storage, read_write> streams: array<u32>;

var<workgroup> states: array<u32, ${words}>;
var<workgroup> places: array<u32, ${STATE_WORDS}>;
${TWIST}

fn tempered(word: u32) -> u32 {
  var y = word ^ (word >> 11u);
  y ^= (y << 7u) & 0x9d2c5680u;
  y ^= (y << 15u) & 0xefc60000u;
  return y ^ (y >> 18u);
}

// The new words k, k + 227 and k + 454, each of which needs the one before. The last word of all
// needs the new word 0 too.
fn twisted(start: u32, k: u32) -> vec3u {
  let at = start + k;
  let first = states[at + 397u] ^ twist(states[at], states[at + 1u]);
  let second = first ^ twist(states[at + 227u], states[at + 228u]);
  let last = start + min(k + 454u, 623u);
  var next = states[min(last + 1u, start + 623u)];
  if (k == 169u) { next = states[start + 397u] ^ twist(states[start], states[start + 1u]); }
  return vec3u(first, second, second ^ twist(states[last], next));
}

fn replace(start: u32, k: u32, words: vec3u) {
  states[start + k] = words.x;
  states[start + k + 227u] = words.y;
  if (k < 170u) { states[start + k + 454u] = words.z; }
}

fn emit(row: u32, first: u32, local_index: u32) {
  let index = first + row * ${ROW}u;
  if (row < 78u && index < job.work.elements) {
    let stream = (local_index >> 3u) & 3u;
    store(index, transform(tempered(states[stream * 624u + places[row * 8u + (local_index & 7u)]])));
  }
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local_index: u32) {
  let group = (job.work.first_group + id.x) % ${STREAMS / STREAMS_PER_GROUP}u;
  for (var n = local_index; n < ${words}u; n += ${WORKGROUP_SIZE}u) {
    states[n] = streams[group * ${words}u + n];
    if (n < 624u) { places[n] = streams[${BLOCK}u + n]; }
  }
  workgroupBarrier();

  var first = group * 32u + (local_index & 31u) - job.work.spent;
  for (var twists = 0u; twists <= job.work.twists; twists++) {
    for (var row = local_index >> 5u; row < 78u; row += ${8 * together}u) {
${unroll(together, (n) => `      emit(row + ${8 * n}u, first, local_index);`)}
    }
    if (twists == job.work.twists) { break; }
    let k = min(local_index, 226u);
${each((s) => `    let words${s} = twisted(${s * STATE_WORDS}u, k);`)}
    workgroupBarrier();
    if (local_index < 227u) {
${each((s) => `      replace(${s * STATE_WORDS}u, k, words${s});`)}
    }
    workgroupBarrier();
    first += ${BLOCK}u;
  }

  if (job.work.twists == 0u) { return; }
  for (var n = local_index; n < ${words}u; n += ${WORKGROUP_SIZE}u) {
    streams[group * ${words}u + n] = states[n];
  }
}`;
  },
};
