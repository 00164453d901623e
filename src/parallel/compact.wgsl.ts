// Compaction reads its mask once, and keeps a bit for each element. A word of those bits and a count
// of the set bits before it then give each element its place, with no work across threads.

import { packSwizzles } from "../../wgsl/packs.ts";
import { type Target, unroll } from "../../wgsl/template.ts";
import type { ScalarType } from "../core/values.ts";
import { bytesOf } from "../gpu/types.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { BLOCK_LENGTH, type BlockSpec, PACKS_PER_TURN } from "./blocks.wgsl.ts";
import { bitsOf, elementsOf, repeating, zeroTest } from "./elements.wgsl.ts";

const BLOCK_WORDS = BLOCK_LENGTH / 32;
/** For each word, its bits and the count before it in its block. */
export const MARK_BYTES_PER_BLOCK = 8 * BLOCK_WORDS;

const ELEMENTS_PER_THREAD = 8;
export const GROUP_LENGTH = ELEMENTS_PER_THREAD * WORKGROUP_SIZE;

/** Marks the elements that are not zero, and counts those of each block. */
export function markKept(_: Target, type: ScalarType) {
  const elements = packSwizzles(bytesOf(type));
  const markPack = (k: number) => {
    const bits = elements.map((element, e) =>
      `select(${2 ** e}u, 0u, is_zero(pack${k}.${element}))`
    );
    return `    mark(at + ${k * WORKGROUP_SIZE * elements.length}u, ${bits.join(" | ")});`;
  };
  const owned = BLOCK_WORDS / WORKGROUP_SIZE;
  const word = (n: number) => `atomicLoad(&words[${owned}u * local_index + ${n}u])`;
  const store = (n: number) =>
    `  marks[group * ${BLOCK_WORDS}u + ${owned}u * local_index + ${n}u] = vec2u(${word(n)}, before);
  before += countOneBits(${word(n)});`;
  return {
    label: "the mask of compact",
    arrays: {
      marks: { type: "vec2u", access: "write" },
      counts: elementsOf(4, "write"),
    },
    declarations: `${zeroTest(type)}
var<workgroup> words: array<atomic<u32>, ${BLOCK_WORDS}>;
fn mark(index: u32, bits: u32) { atomicOr(&words[index / 32u % ${BLOCK_WORDS}u], bits << (index % 32u)); }
fn visit(bits: Bits, index: u32) { mark(index, u32(!is_zero(bits))); }`,
    isLong: false,
    turn: () => unroll(PACKS_PER_TURN, markPack),
    after: `workgroupBarrier();
  var own = 0u;
${unroll(owned, (n) => `  own += countOneBits(${word(n)});`)}
  var before = lw_block_inclusive_scan_u32(local_index, own) - own;
${unroll(owned, store)}
  if (local_index == ${WORKGROUP_SIZE - 1}u) { counts[params.counts_start + group] = before; }`,
  } as const satisfies BlockSpec;
}

/** Moves the marked elements of one piece that belong in one window. `ends` are the running counts. */
export const moveKept = shader((target, bytes: number) => {
  const repeat = repeating(target.software);
  const index = `first + k * ${WORKGROUP_SIZE}u`;
  const load = `
    held[k] = elements[params.elements_start + min(${index}, params.last)];
    marked[k] = marks[(${index}) / 32u];`;
  const store = `
    let to = start + marked[k].y + countOneBits(marked[k].x & (bit - 1u));
    if (((marked[k].x & bit) != 0u) & (to < params.window_length)) {
      kept[params.kept_start + to] = held[k];
    }`;
  return {
    label: "compact",
    params: { first_block: "u32", last: "u32", window_start: "u32", window_length: "u32" },
    arrays: {
      elements: elementsOf(bytes, "read"),
      marks: { type: "vec2u", access: "read" },
      ends: { type: "u32", access: "read" },
      kept: elementsOf(bytes, "read_write"),
    },
    main: `
  let block = params.first_block + group / ${BLOCK_LENGTH / GROUP_LENGTH}u;
  let begin = select(ends[max(block, 1u) - 1u], 0u, block == 0u);
  if ((ends[block] <= params.window_start) | (begin >= params.window_start + params.window_length)) {
    return;
  }
  let start = begin - params.window_start;
  let first = group * ${GROUP_LENGTH}u + local_index;
  let bit = 1u << (local_index % 32u);
  var held: array<${bitsOf(bytes)}, ${ELEMENTS_PER_THREAD}>;
  var marked: array<vec2u, ${ELEMENTS_PER_THREAD}>;
  ${repeat("k", ELEMENTS_PER_THREAD, load)}
  ${repeat("k", ELEMENTS_PER_THREAD, store)}`,
  } as const;
});
