import { type Target, unroll } from "../../../wgsl/template.ts";
import { shader } from "../../run/shader.ts";
import { twistOf } from "./mt19937.wgsl.ts";
import { STATE_WORDS, STREAMS } from "./mt19937_layout.ts";

/** How many streams one source stream leads to, itself included. */
export const FAN = 32;
/** How many words of a state one thread computes. */
export const TILE = 8;
/** A jump reads a state's worth of words at each of a polynomial's powers. */
export const SEQUENCE_WORDS = 33 * STATE_WORDS;

/** Runs every `spacing`th stream on for the length of a sequence, 227 steps at a time. */
export const extend = shader(() => ({
  label: "the sequences of mt19937",
  params: { spacing: "u32" },
  arrays: {
    streams: { type: "u32", access: "read" },
    sequences: { type: "u32", access: "read_write" },
  },
  workgroupSize: 227,
  declarations: `
var<workgroup> ring: array<u32, 1024>;
${twistOf("u32")}`,
  main: `
  for (var n = local_index; n < ${STATE_WORDS}u; n += 227u) {
    ring[n] = streams[group * params.spacing * ${STATE_WORDS}u + n];
  }
  for (var first = 0u; first < ${SEQUENCE_WORDS}u; first += 227u) {
    workgroupBarrier();
    let n = first + local_index;
    let word = ring[n & 1023u];
    ring[(n + 624u) & 1023u] = ring[(n + 397u) & 1023u] ^ twist(word, ring[(n + 1u) & 1023u]);
    if (n < ${SEQUENCE_WORDS}u) { sequences[group * ${SEQUENCE_WORDS}u + n] = word; }
  }`,
}));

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
export const jump = shader((target) => {
  const window = (start: number) => {
    const word = (at: number) => `window${at >> 2}.${"xyzw"[at & 3]}`;
    return `vec4u(${[0, 1, 2, 3].map((k) => word(start + k)).join(", ")})`;
  };
  // FXC would spend seconds following loops whose course it knows.
  const start = target.fxc ? "lw_zeros.x" : "0u";
  const each = (line: (n: number) => string) => unroll(4, line);
  const term = (bit: number) =>
    `      masks = vec4u() - ((bits >> vec4u(${bit}u)) & vec4u(1u));
${each((n) => `      low${n} ^= ${window(bit)} & vec4u(masks[${n}]);`)}
${each((n) => `      high${n} ^= ${window(bit + 4)} & vec4u(masks[${n}]);`)}`;
  return {
    label: "the jumps of mt19937",
    params: {
      spacing: "u32",
      level: "u32",
      first_source: "u32",
      end_source: "u32",
      tile_count: "u32",
      tiles: ["vec4u", Math.ceil(STATE_WORDS / TILE / 4)],
    },
    arrays: {
      sequences: { type: "vec4u", access: "read" },
      // By level, then word, then stream.
      polynomials: { type: "vec4u", access: "read" },
      streams: { type: "vec4u", access: "read_write" },
    },
    workgroupSize: TEAM * tilesPerGroup(target),
    declarations: `
fn put(stream: u32, tile: u32, low: vec4u, high: vec4u) {
  streams[stream * ${STATE_WORDS / 4}u + 2u * tile] = low;
  streams[stream * ${STATE_WORDS / 4}u + 2u * tile + 1u] = high;
}`,
    main: `
  let team = ${
      tilesPerGroup(target) === 1
        ? "group"
        : `group * ${tilesPerGroup(target)}u + local_index / ${TEAM}u`
    };
  let member = local_index % ${TEAM}u;
  let source = params.first_source + team / params.tile_count;
  let first = source * ${FAN}u + 4u * member;
  if (source >= params.end_source || first * params.spacing >= ${STREAMS}u) { return; }
  let nth = team % params.tile_count;
  let tile = params.tiles[nth >> 2u][nth & 3u];

${each((n) => `  var low${n} = vec4u();\n  var high${n} = vec4u();`)}
  var masks: vec4u;
  var at = source * ${SEQUENCE_WORDS / 4}u + 2u * tile;
  var window0 = sequences[at];
  var window1 = sequences[at + 1u];
  for (var word = ${start}; word < ${STATE_WORDS}u; word++) {
    var bits = polynomials[(params.level * ${STATE_WORDS}u + word) * ${TEAM}u + member];
    for (var nibble = ${start}; nibble < 8u; nibble++) {
      at++;
      let window2 = sequences[at + 1u];
${unroll(4, term)}
      bits >>= vec4u(4u);
      window0 = window1;
      window1 = window2;
    }
  }
${each((n) => `  put((first + ${n}u) * params.spacing, tile, low${n}, high${n});`)}`,
  };
});
