// Radix selection of two ranks at once. Each pass counts the next digit of the keys that begin as the
// wanted ones do, and then learns that digit of each from the counts.

import type { Target } from "../../wgsl/template.ts";
import type { ScalarType } from "../core/values.ts";
import { bytesOf } from "../gpu/types.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import type { BlockSpec } from "./blocks.wgsl.ts";
import { ordering } from "./elements.wgsl.ts";

/** The lowest bit of each digit of a word, from the top. */
export const DIGIT_SHIFTS = [21, 10, 0];
const BINS = 2 ** 11;

/** Two ranks' counts, then whether there is a NaN. */
export const COUNTS_BYTES = 4 * (2 * BINS + 1);

/** The words of a `Found`, in order. */
export const FOUND_WORDS = ["low", "high", "below", "ties", "has_nan"] as const;

/** What is known of one rank: the top of its key, and how many keys are below and in that range. */
const FOUND = `struct Found { ${FOUND_WORDS.map((word) => `${word}: u32`).join(", ")} }`;

/** Declares `found_key(n)`, from the array `found`. */
export function foundKey(type: ScalarType): string {
  const key = bytesOf(type) === 8 ? "vec2u(found[n].low, found[n].high)" : "found[n].low";
  return `${FOUND}\nfn found_key(n: u32) -> Bits { return ${key}; }`;
}

/** `known` masks the bits that are found, and the digit starts at bit `shift`. */
export function countCandidates(target: Target, type: ScalarType) {
  const isWide = bytesOf(type) === 8;
  return {
    label: "the counts of a quantile",
    params: { known: "vec2u", shift: "u32", digit_mask: "u32" },
    arrays: {
      found: { type: "Found", access: "read" },
      counts: { type: "atomic<u32>", access: "read_write" },
    },
    declarations: `${ordering(type)}
${foundKey(type)}
// A block's counts fit 16 bits, so one word has both ranks'.
var<workgroup> own_counts: array<atomic<u32>, ${BINS}>;
var<private> wanted: array<Bits, 2>;
var<private> saw_nan: bool;

fn visit(bits: Bits, index: u32) {
  let key = lw_key_${type}(bits);
  saw_nan |= is_nan(bits);
  let top = key & params.known${isWide ? "" : ".x"};
  let both = u32(all(top == wanted[0])) | select(0u, 0x10000u, all(top == wanted[1]));
  let word = ${isWide ? "select(key.x, key.y, params.shift >= 32u)" : "key"};
  if (both != 0u) { atomicAdd(&own_counts[(word >> (params.shift % 32u)) & params.digit_mask], both); }
}`,
    isLong: target.software,
    before: "wanted = array(found_key(0u), found_key(1u));",
    after: `workgroupBarrier();
  for (var bin = local_index; bin < ${BINS}u; bin += ${WORKGROUP_SIZE}u) {
    let both = atomicLoad(&own_counts[bin]);
    if ((both & 0xffffu) != 0u) { atomicAdd(&counts[bin], both & 0xffffu); }
    if ((both >> 16u) != 0u) { atomicAdd(&counts[${BINS}u + bin], both >> 16u); }
  }
  if (saw_nan) { atomicStore(&counts[${2 * BINS}], 1u); }`,
  } as const satisfies BlockSpec;
}

const OWNED = BINS / WORKGROUP_SIZE;

/** A workgroup finds the bin that holds one of `ranks`, and clears its counts for the next pass. */
export const learnDigit = shader(() => ({
  label: "the choice of a quantile's digit",
  params: { ranks: "vec2u", shift: "u32" },
  arrays: {
    found: { type: "Found", access: "read_write" },
    counts: { type: "u32", access: "read_write" },
  },
  declarations: FOUND,
  main: `
  let first = group * ${BINS}u + local_index * ${OWNED}u;
  var own = 0u;
  for (var bin = first; bin < first + ${OWNED}u; bin++) { own += counts[bin]; }
  var known = found[group];
  storageBarrier();
  var below = known.below + lw_block_inclusive_scan_u32(local_index, own) - own;
  for (var bin = first; bin < first + ${OWNED}u; bin++) {
    let count = counts[bin];
    counts[bin] = 0u;
    if (params.ranks[group] - below < count) {
      let digit = (bin % ${BINS}u) << (params.shift % 32u);
      if (params.shift < 32u) { known.low |= digit; } else { known.high |= digit; }
      found[group] = Found(known.low, known.high, below, count, counts[${2 * BINS}]);
    }
    below += count;
  }`,
}));
