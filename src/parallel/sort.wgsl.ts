// One pass of a least-significant-digit radix sort. Each block counts its digits, a scan of the
// counts says where each block's elements of each digit go, and each block then moves them there.

import { type Target, unroll, wgsl } from "../../wgsl/template.ts";
import { fitsSubgroup } from "../../wgsl/tile/exchange.wgsl.ts";
import type { ScalarType } from "../core/values.ts";
import { bytesOf } from "../gpu/types.ts";
import { shader, type ShaderSpec } from "../run/shader.ts";
import { BLOCK_LENGTH, type BlockSpec } from "./blocks.wgsl.ts";
import { bitsOf, elementsOf, ordering, repeating } from "./elements.wgsl.ts";

export const DIGIT_BITS = 8;
export const DIGITS = 2 ** DIGIT_BITS;

/** A long turn makes long runs of stores, but a thread must keep its elements in registers. */
const MOST_THREAD_BYTES = 128;

/** The elements that a thread counts before it waits for any of their counters. */
const IN_FLIGHT = 4;

const PASS_PARAMS = { shift: "u32", flip: "u32", blocks: "u32" } as const;

function digitOf(type: ScalarType): string {
  const word = bytesOf(type) === 8 ? "select(key.x, key.y, params.shift >= 32u)" : "key";
  return `${ordering(type)}
fn digit_of(bits: Bits) -> u32 {
  let key = sort_key(bits, params.flip);
  return (${word} >> (params.shift % 32u)) & ${DIGITS - 1}u;
}`;
}

/** Counts each block's digits, into a table that has a row for each digit. */
export function countDigits(target: Target, type: ScalarType) {
  return {
    label: "the counts of a sort",
    params: PASS_PARAMS,
    arrays: { table: { type: "u32", access: "read_write" } },
    declarations: `${digitOf(type)}
var<workgroup> counts: array<atomic<u32>, ${DIGITS}>;
fn visit(bits: Bits, index: u32) { atomicAdd(&counts[digit_of(bits)], 1u); }`,
    isLong: target.software,
    after: `workgroupBarrier();
  table[local_index * params.blocks + block] = atomicLoad(&counts[local_index]);`,
  } as const satisfies BlockSpec;
}

/**
 * A workgroup's tiles, of which each ranks its own stretch of a turn with counters of its own, and a
 * thread's share of the turn. A software driver is slow to compile much workgroup memory, but its
 * turns must be long enough to keep a thread well under Mesa 22.3's 65535 loop iterations.
 */
function shapeOf(target: Target, elementBytes: number, memoryBytes: number) {
  const lanes = Math.min(32, target.subgroupMinSize || 8);
  const [tiles, wanted] = target.software ? [4, 16] : [8, MOST_THREAD_BYTES / elementBytes];
  const threads = tiles * lanes;
  const room = memoryBytes - 4 * (DIGITS * (tiles + 1) + threads + 16);
  const fitting = Math.min(wanted, room / threads / elementBytes);
  return { lanes, tiles, threads, share: 2 ** Math.floor(Math.log2(fitting)) };
}

/** Declares `peers_of`, the mask of the tile's threads that have the caller's digit. */
function matching(target: Target, lanes: number): string {
  const vote = (bit: number) =>
    `  is_set = (digit & ${2 ** bit}u) != 0u;
  peers &= tile${lanes}_ballot(t, is_set) ^ select(0xffffffffu, 0u, is_set);`;
  return wgsl`
fn peers_of(t: thread_block_tile_${lanes}, digit: u32) -> u32 {
#if ${lanes > DIGIT_BITS && fitsSubgroup(target, lanes)}
  var peers = ${2 ** lanes - 1}u;
  var is_set: bool;
${unroll(DIGIT_BITS, vote)}
  return peers;
#else
  return tile${lanes}_match_any_u32(t, digit);
#endif
}`;
}

type Shape = ReturnType<typeof shapeOf>;

/** Statements that load a thread's keys, from index `own` on. */
function loadsOf(target: Target, { lanes, share }: Shape): string {
  const load = `held[k] = keys[params.keys_start + min(own + k * ${lanes}u, params.last)];`;
  return repeating(target.software)("k", share, load);
}

/** Statements for one turn, which is sorted in workgroup memory so that its stores are in runs. */
function turnOf(target: Target, shape: Shape, hasValues: boolean): string {
  const { lanes, tiles, threads, share } = shape;
  const repeat = repeating(target.software);
  const owned = DIGITS / threads;
  const inFlight = Math.min(IN_FLIGHT, share);
  // Places past the end take the last digit, and so sort after every element.
  const count = `
      let k = ${inFlight}u * batch + n;
      let digit = select(digit_of(held[k]), ${DIGITS - 1}u, own + k * ${lanes}u > params.last);
      peers[n] = peers_of(t, digit);
      ranks[k] = ((row + digit) << 16u) + countOneBits(peers[n] & ((1u << lane) - 1u));
      if ((peers[n] >> lane) == 1u) { seen[n] = atomicAdd(&counters[row + digit], countOneBits(peers[n])); }`;
  const tell = `
      ranks[${inFlight}u * batch + n] += tile${lanes}_shfl_u32(t, seen[n], firstLeadingBit(peers[n]));`;
  const rank = `
    // The last of the threads that share a digit counts them all, and tells them how many came before.
    var peers = array<u32, ${inFlight}>();
    var seen = array<u32, ${inFlight}>();
    ${repeat("n", inFlight, count)}
    ${repeat("n", inFlight, tell)}`;
  const counter = `&counters[tile * ${DIGITS}u + ${owned}u * local_index + d]`;
  const eachTile = (body: string) => repeating(false)("tile", tiles, body);
  const place = `
    shifts[${owned}u * local_index + d] = next[d] - start;
    next[d] -= start;
    ${eachTile(`start += atomicExchange(${counter}, start);`)}
    next[d] += start;`;
  const stage = wgsl`
    let place = atomicLoad(&counters[ranks[k] >> 16u]) + (ranks[k] & 0xffffu);
    staged_keys[place] = held[k];
#if ${hasValues}
    staged_values[place] = values[params.values_start + min(own + k * ${lanes}u, params.last)];
#endif
`;
  const store = wgsl`
    let place = k * ${threads}u + local_index;
    let key = staged_keys[place];
    let to = shifts[digit_of(key)] + place;
    if ((first + place < end) & (to < params.window_length)) {
      sorted_keys[params.sorted_keys_start + to] = key;
#if ${hasValues}
      sorted_values[params.sorted_values_start + to] = staged_values[place];
#endif
    }`;
  return `
    ${repeat("batch", share / inFlight, rank)}
    workgroupBarrier();

    // Each counter becomes the place in the turn of its tile's first element with that digit.
    var total = 0u;
    ${repeat("d", owned, eachTile(`total += atomicLoad(${counter});`))}
    var start = lw_block_inclusive_scan_u32(local_index, total) - total;
    ${repeat("d", owned, place)}
    workgroupBarrier();
    ${repeat("k", share, stage)}
    // The next turn's loads are under way while this one is stored.
    own += ${threads * share}u;
    if (first + ${threads * share}u < end) { ${loadsOf(target, shape)} }
    workgroupBarrier();
    ${repeat("k", share, store)}
    ${repeat("d", owned, eachTile(`atomicStore(${counter}, 0u);`))}
    workgroupBarrier();`;
}

/**
 * Moves blocks of keys, and of values of `valueBytes` if that is not 0, to their places, of which it
 * writes those in one window. `memoryBytes` is the workgroup memory that it may take.
 */
export const moveByDigit = shader(
  (target, type: ScalarType, valueBytes: number, memoryBytes: number): ShaderSpec => {
    const bytes = bytesOf(type);
    const shape = shapeOf(target, bytes + valueBytes, memoryBytes);
    const { lanes, tiles, threads, share } = shape;
    const owned = DIGITS / threads;
    const firstPlace = `
    let digit = ${owned}u * local_index + d;
    next[d] = table[digit * params.blocks + params.first_block + group] - params.window_start;`;
    return {
      label: `a sort of ${type}`,
      params: {
        ...PASS_PARAMS,
        first_block: "u32",
        last: "u32",
        window_start: "u32",
        window_length: "u32",
      },
      arrays: {
        table: { type: "u32", access: "read" },
        keys: elementsOf(bytes, "read"),
        sorted_keys: elementsOf(bytes, "read_write"),
        ...valueBytes > 0 && {
          values: elementsOf(valueBytes, "read"),
          sorted_values: elementsOf(valueBytes, "read_write"),
        },
      },
      workgroupSize: threads,
      declarations: wgsl`
alias Bits = ${bitsOf(bytes)};
${digitOf(type)}
${matching(target, lanes)}

var<workgroup> counters: array<atomic<u32>, ${tiles * DIGITS}>;
// What to add to a place in the turn, for each digit, to get the place in the window.
var<workgroup> shifts: array<u32, ${DIGITS}>;
var<workgroup> staged_keys: array<Bits, ${threads * share}>;
#if ${valueBytes > 0}
var<workgroup> staged_values: array<${bitsOf(valueBytes)}, ${threads * share}>;
#endif
`,
      main: `
  let t = tile${lanes}(local_index);
  let lane = local_index % ${lanes}u;
  let row = local_index / ${lanes}u * ${DIGITS}u;
  // Where the block's next element goes, for each digit that this thread looks after.
  var next: array<u32, ${owned}>;
  ${repeating(target.software)("d", owned, firstPlace)}
  var held: array<Bits, ${share}>;
  // An element's counter, and below it the element's rank among those that it counts.
  var ranks: array<u32, ${share}>;
  let end = min((group + 1u) * ${BLOCK_LENGTH}u, params.last + 1u);
  var own = group * ${BLOCK_LENGTH}u + local_index / ${lanes}u * ${lanes * share}u + lane;
  ${loadsOf(target, shape)}
  for (var first = group * ${BLOCK_LENGTH}u; first < end; first += ${threads * share}u) {
    ${turnOf(target, shape, valueBytes > 0)}
  }`,
    };
  },
);
