import { type Target, unroll } from "../../../wgsl/template.ts";
import { twistOf } from "./mt19937.wgsl.ts";
import { STATE_WORDS, STREAMS } from "./mt19937_layout.ts";

/** How many streams one source stream leads to, itself included. */
export const FAN = 32;
/** How many words of a state one thread computes. */
export const TILE = 8;
/** A jump reads a state's worth of words at each of a polynomial's powers. */
export const SEQUENCE_WORDS = 33 * STATE_WORDS;

/** Runs every `spacing`th stream on for the length of a sequence, 227 steps at a time. */
export const extendSource = (): string => `
struct Job { spacing: u32 }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> streams: array<u32>;
@group(0) @binding(2) var<storage, read_write> sequences: array<u32>;

var<workgroup> ring: array<u32, 1024>;
${twistOf("u32")}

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

/** The threads that share one tile of one source, four streams each. */
const TEAM = FAN / 4;

/** How many tiles a workgroup computes. A CPU's threads load faster when they read the same words. */
export function tilesPerGroup(target: Target): number {
  return target.software ? 1 : 8;
}

/**
 * A jumped state is the xor of its source's sequence, shifted by each power in the polynomial. A
 * thread computes one tile for four streams, from a window that it slides along the sequence.
 */
export function jumpSource(target: Target): string {
  const window = (start: number) => {
    const word = (at: number) => `window${at >> 2}.${"xyzw"[at & 3]}`;
    return `vec4u(${[0, 1, 2, 3].map((k) => word(start + k)).join(", ")})`;
  };
  const each = (line: (n: number) => string) => unroll(4, line);
  const term = (bit: number) =>
    `      masks = vec4u() - ((bits >> vec4u(${bit}u)) & vec4u(1u));
${each((n) => `      low${n} ^= ${window(bit)} & vec4u(masks[${n}]);`)}
${each((n) => `      high${n} ^= ${window(bit + 4)} & vec4u(masks[${n}]);`)}`;
  return `
struct Job {
  spacing: u32, level: u32, first_source: u32, end_source: u32,
  tile_count: u32, tiles: array<vec4u, 20>,
}
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> sequences: array<vec4u>;
// By level, then word, then stream.
@group(0) @binding(2) var<storage> polynomials: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> streams: array<vec4u>;

fn put(stream: u32, tile: u32, low: vec4u, high: vec4u) {
  streams[stream * ${STATE_WORDS / 4}u + 2u * tile] = low;
  streams[stream * ${STATE_WORDS / 4}u + 2u * tile + 1u] = high;
}

@compute @workgroup_size(${TEAM * tilesPerGroup(target)})
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local_index: u32) {
  let team = ${
    tilesPerGroup(target) === 1
      ? "id.x"
      : `id.x * ${tilesPerGroup(target)}u + local_index / ${TEAM}u`
  };
  let member = local_index % ${TEAM}u;
  let source = job.first_source + team / job.tile_count;
  let first = source * ${FAN}u + 4u * member;
  if (source >= job.end_source || first * job.spacing >= ${STREAMS}u) { return; }
  let nth = team % job.tile_count;
  let tile = job.tiles[nth >> 2u][nth & 3u];

${each((n) => `  var low${n} = vec4u();\n  var high${n} = vec4u();`)}
  var masks: vec4u;
  var at = source * ${SEQUENCE_WORDS / 4}u + 2u * tile;
  var window0 = sequences[at];
  var window1 = sequences[at + 1u];
  for (var word = 0u; word < ${STATE_WORDS}u; word++) {
    var bits = polynomials[(job.level * ${STATE_WORDS}u + word) * ${TEAM}u + member];
    for (var nibble = 0u; nibble < 8u; nibble++) {
      at++;
      let window2 = sequences[at + 1u];
${unroll(4, term)}
      bits >>= vec4u(4u);
      window0 = window1;
      window1 = window2;
    }
  }
${each((n) => `  put((first + ${n}u) * job.spacing, tile, low${n}, high${n});`)}
}`;
}
