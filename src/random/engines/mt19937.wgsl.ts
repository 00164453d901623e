import { type Target, unroll } from "../../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../../run/shader.ts";
import type { EngineSpec } from "./fill.ts";
import type { Law } from "../distributions/transform.ts";
import { BLOCK, ROW, ROWS, STATE_WORDS, STREAMS } from "./mt19937_layout.ts";

export const STREAMS_PER_GROUP = 4;
/** A workgroup's elements in one row of output. */
export const GROUP_ROW = 8 * STREAMS_PER_GROUP;

/** The recurrence of MT19937 (Matsumoto and Nishimura, 1998): x[k + 624] = x[k + 397] ^ this. */
export const twistOf = (type: "u32" | "vec4u"): string => `
fn twist(word: ${type}, next: ${type}) -> ${type} {
  let joined = next ^ ((word ^ next) & ${type}(0x80000000u));
  return (joined >> ${type}(1u)) ^ ((next & ${type}(1u)) * 0x9908b0dfu);
}`;

/** Four streams' states, side by side in each vector. */
const STATES = `
var<workgroup> states: array<vec4u, ${STATE_WORDS}>;
${twistOf("vec4u")}

fn load_states(first_stream: u32, place: u32) {
  let at = first_stream * ${STATE_WORDS}u + place;
  states[place] = vec4u(${[0, 1, 2, 3].map((n) => `streams[at + ${n * STATE_WORDS}u]`).join(", ")});
}

fn store_states(first_stream: u32, place: u32) {
  let at = first_stream * ${STATE_WORDS}u + place;
  let words = states[place];
${unroll(4, (n) => `  streams[at + ${n * STATE_WORDS}u] = words[${n}];`)}
}

// Thread k renews words k, k + 227 and k + 454, each of which needs the one before.
fn twist_states(k: u32) {
  var first: vec4u;
  var second: vec4u;
  var third: vec4u;
  if (k < 227u) {
    first = states[k + 397u] ^ twist(states[k], states[k + 1u]);
    second = first ^ twist(states[k + 227u], states[k + 228u]);
  }
  if (k < 170u) {
    var next = states[min(k + 455u, 623u)];
    // The last word is followed by the new first one.
    if (k == 169u) { next = states[397] ^ twist(states[0], states[1]); }
    third = second ^ twist(states[k + 454u], next);
  }
  workgroupBarrier();
  if (k < 227u) {
    states[k] = first;
    states[k + 227u] = second;
  }
  if (k < 170u) { states[k + 454u] = third; }
}

fn tempered(word: u32) -> u32 {
  var y = word ^ (word >> 11u);
  y ^= (y << 7u) & 0x9d2c5680u;
  y ^= (y << 15u) & 0xefc60000u;
  return y ^ (y >> 18u);
}`;

/**
 * A workgroup holds four neighbouring streams in its memory. It twists them, then gathers their
 * words in the output's order. If `isPacked`, a thread stores 16 bytes at a time, and else one
 * element.
 */
export function mtSpec(target: Target, { width, isLong }: Law, isPacked: boolean) {
  const perStore = isPacked ? 4 / width : 1;
  const threadsPerRow = GROUP_ROW / perStore;
  const rowsAtOnce = WORKGROUP_SIZE / threadsPerRow;
  const turns = Math.ceil(ROWS / rowsAtOnce);
  const list = (item: (n: number) => string) =>
    Array.from({ length: perStore }, (_, n) => item(n)).join(", ");
  const rowAt = (turn: number) => `row + ${turn * rowsAtOnce}u`;
  const isUnrolled = !isLong?.(target);
  return {
    label: "mt19937",
    // It starts `spent` stores into the block that the states hold, and twists after each block.
    params: { spent: "u32", stores: "u32", twists: "u32", first_group: "u32" },
    arrays: {
      // The states, then the place in a state of each row's eight words.
      streams: { type: "u32", access: "read_write" },
    },
    declarations: `
${STATES}

alias Places = array<u32, ${perStore}>;

fn places_of(row: u32, column: u32) -> Places {
  let at = ${BLOCK}u + 8u * min(row, ${ROWS - 1}u) + column % 8u;
  return Places(${list((n) => `streams[at + ${n}u]`)});
}

fn emit(first: u32, row: u32, column: u32, places: Places) {
  let index = first + row * ${ROW / perStore}u;
  if (row >= ${ROWS}u || index >= params.stores) { return; }
  store(index, ${isPacked ? "vec4u" : ""}(${
      list((n) => `transform(tempered(states[places[${n}]][column / 8u]))`)
    }));
}`,
    main: `
  let first_stream = (params.first_group + group) * ${STREAMS_PER_GROUP}u % ${STREAMS}u;
  let row = local_index / ${threadsPerRow}u;
  let column = local_index % ${threadsPerRow}u * ${perStore}u;
${isUnrolled ? unroll(turns, (n) => `  let places${n} = places_of(${rowAt(n)}, column);`) : ""}
  for (var place = local_index; place < ${STATE_WORDS}u; place += ${WORKGROUP_SIZE}u) {
    load_states(first_stream, place);
  }

  var first = (8u * first_stream + column) / ${perStore}u - params.spent;
  for (var twists_left = params.twists; ; twists_left--) {
    workgroupBarrier();
${
      isUnrolled
        ? unroll(turns, (n) => `    emit(first, ${rowAt(n)}, column, places${n});`)
        : `    for (var own = row; own < ${ROWS}u; own += ${rowsAtOnce}u) {
      emit(first, own, column, places_of(own, column));
    }`
    }
    if (twists_left == 0u) { break; }
    first += ${BLOCK / perStore}u;
    twist_states(local_index);
  }

  if (params.twists == 0u) { return; }
  for (var place = local_index; place < ${STATE_WORDS}u; place += ${WORKGROUP_SIZE}u) {
    store_states(first_stream, place);
  }`,
  } as const satisfies EngineSpec;
}
