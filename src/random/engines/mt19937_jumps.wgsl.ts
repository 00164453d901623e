import { unroll } from "../../../wgsl/template.ts";
import { STATE_WORDS, STREAMS, TWIST } from "./mt19937.wgsl.ts";

/** How many streams one source stream leads to, itself included. */
export const FAN = 32;
/** How many words of a state one thread computes. */
export const TILE = 8;
/** A jump reads a state's worth of words at each of a polynomial's powers. */
export const SEQUENCE_WORDS = 33 * STATE_WORDS;

/** Runs every `spacing`th stream on for the length of a sequence, 227 steps at a time. */
export const EXTEND = (): string => `
struct Job { spacing: u32 }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> streams: array<u32>;
@group(0) @binding(2) var<storage, read_write> sequences: array<u32>;

var<workgroup> ring: array<u32, 1024>;
${TWIST}

@compute @workgroup_size(227)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local_index: u32) {
  for (var n = local_index; n < ${STATE_WORDS}u; n += 227u) {
    ring[n] = streams[id.x * job.spacing * ${STATE_WORDS}u + n];
  }
  for (var first = 0u; first < ${SEQUENCE_WORDS}u; first += 227u) {
    workgroupBarrier();
    let n = first + local_index;
    let word = ring[n & 1023u];
    ring[(n + 624u) & 1023u] = ring[(n + 397u) & 1023u] ^ twist(word, ring[(n + 1u) & 1023u]);
    if (n < ${SEQUENCE_WORDS}u) { sequences[id.x * ${SEQUENCE_WORDS}u + n] = word; }
  }
}`;

/**
 * A jumped state is the xor of its source's sequence, shifted by each power in the polynomial. A
 * workgroup computes one tile for each of the 32 streams that a source leads to, so all its threads
 * read the same words.
 */
export const JUMP = (): string => {
  const window = (start: number) => {
    const word = (at: number) => `window${at >> 2}.${"xyzw"[at & 3]}`;
    return `vec4u(${[0, 1, 2, 3].map((k) => word(start + k)).join(", ")})`;
  };
  const term = (bit: number) =>
    `    mask = vec4u(bitcast<u32>(bitcast<i32>(bits << ${31 - bit}u) >> 31u));
    low ^= ${window(bit)} & mask;
    high ^= ${window(bit + 4)} & mask;`;
  return `
struct Job { spacing: u32, level: u32, first_source: u32, tile_count: u32, tiles: array<vec4u, 20> }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> sequences: array<vec4u>;
// By level, then word, then stream.
@group(0) @binding(2) var<storage> polynomials: array<u32>;
@group(0) @binding(3) var<storage, read_write> streams: array<vec4u>;

@compute @workgroup_size(${FAN})
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local_index: u32) {
  let source = job.first_source + id.x / job.tile_count;
  let nth = id.x % job.tile_count;
  let tile = job.tiles[nth >> 2u][nth & 3u];
  let start = source * ${SEQUENCE_WORDS / 4}u + 2u * tile;
  var low = vec4u();
  var high = vec4u();
  var mask: vec4u;
  for (var word = 0u; word < ${STATE_WORDS}u; word++) {
    let bits = polynomials[(job.level * ${STATE_WORDS}u + word) * ${FAN}u + local_index];
${unroll(10, (n) => `    let window${n} = sequences[start + 8u * word + ${n}u];`)}
${unroll(32, term)}
  }
  let stream = (source * ${FAN}u + local_index) * job.spacing;
  if (stream < ${STREAMS}u) {
    streams[stream * ${STATE_WORDS / 4}u + 2u * tile] = low;
    streams[stream * ${STATE_WORDS / 4}u + 2u * tile + 1u] = high;
  }
}`;
};
