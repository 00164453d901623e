import { type Target, unroll } from "../../../wgsl/template.ts";
import type { EngineSpec } from "./fill.ts";
import type { Law } from "../distributions/transform.ts";

export const STATE_WORDS = 351;
/** A stream's words in the buffer: its state, then pos, sh1, sh2, and both tables' four rows. */
export const STREAM_WORDS = STATE_WORDS + 11;
export const ROUND = 256;

const WINDOWS = 4;
/** Where the state starts in a window. */
const OLDEST = 2 * ROUND - STATE_WORDS;

/**
 * MTGP32 (Saito and Matsumoto, "Variants of Mersenne Twister suitable for graphic processors",
 * 2013). A workgroup runs one stream, 256 steps a round. There are few streams, so the instructions
 * a round takes bound its speed, and a computed index costs three. So each round reads a window of
 * its own, with the two rounds before it, at indexes that never change.
 */
export function mtgpSpec(target: Target, { isLong }: Law) {
  const together = isLong?.(target) ? 1 : WINDOWS;
  const rounds = (line: (n: number) => string) => unroll(together, line);
  const window = (n: number) => together === 1 ? `round % ${WINDOWS}u` : `${n}u`;
  return {
    label: "mtgp32",
    // It starts `spent` elements into a round, and leaves the state after `whole_rounds`.
    params: { spent: "u32", elements: "u32", whole_rounds: "u32" },
    arrays: { streams: { type: "u32", access: "read_write" } },
    workgroupSize: ROUND,
    declarations: `
var<workgroup> windows: array<array<u32, ${2 * ROUND}>, ${WINDOWS}>;
var<workgroup> recursion: array<u32, 16>;
var<workgroup> tempering: array<u32, 16>;

struct Thread { state: u32, rank: u32, pos: u32, left: u32, right: u32 }

// One round's step: the new word, and the word that tempers it.
fn take_step(t: Thread, round: u32, w: u32) -> vec2u {
  workgroupBarrier();
  let i = ${OLDEST}u + t.rank;
  if (round == params.whole_rounds) {
    streams[t.state + t.rank] = windows[w][i];
    if (i < ${ROUND}u) { streams[t.state + ${ROUND}u + t.rank] = windows[w][i + ${ROUND}u]; }
  }
  let e = (windows[w][i] & 0xfff80000u) ^ windows[w][i + 1u];
  let f = e ^ (e << t.left) ^ (windows[w][i + t.pos] >> t.right);
  let x = f ^ recursion[f & 15u];
  windows[(w + 1u) % ${WINDOWS}u][${ROUND}u + t.rank] = x;
  windows[(w + 2u) % ${WINDOWS}u][t.rank] = x;
  return vec2u(x, windows[w][i + t.pos - 1u]);
}

fn tempered(words: vec2u) -> u32 {
  let half = words.y ^ (words.y >> 16u);
  return words.x ^ tempering[(half ^ (half >> 8u)) & 15u];
}

// An entry of a table, from its four rows.
fn table_entry(rows: u32, index: u32) -> u32 {
  var entry = 0u;
${unroll(4, (bit) => `  entry ^= streams[rows + ${bit}u] * ((index >> ${bit}u) & 1u);`)}
  return entry;
}`,
    main: `
  let rank = local_index;
  let state = group * ${STREAM_WORDS}u;
  let given = state + ${STATE_WORDS}u;
  let t = Thread(state, rank, streams[given], streams[given + 1u], streams[given + 2u]);
  if (rank < 16u) {
    recursion[rank] = table_entry(given + 3u, rank);
    tempering[rank] = table_entry(given + 7u, rank);
  }
  if (rank >= ${OLDEST}u) { windows[0][rank] = streams[state + rank - ${OLDEST}u]; }
  let newest = streams[state + ${STATE_WORDS - ROUND}u + rank];
  windows[0][${ROUND}u + rank] = newest;
  windows[1][rank] = newest;
  storageBarrier();

  let stride = params.groups * ${ROUND}u;
  var index = group * ${ROUND}u + rank - params.spent;
  for (var round = 0u; round <= params.whole_rounds; round += ${together}u) {
${rounds((n) => `    let words${n} = take_step(t, round + ${n}u, ${window(n)});`)}
${rounds((n) => `    let bits${n} = transform(tempered(words${n}));`)}
${
      rounds((n) =>
        `    if (index < params.elements) { store(index, bits${n}); }\n    index += stride;`
      )
    }
  }`,
  } as const satisfies EngineSpec;
}
