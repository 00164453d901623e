import { u32 } from "../constants.ts";
import { type Module, type Target, unroll, wgsl } from "../template.ts";
import { fitsSubgroup } from "./exchange.wgsl.ts";
import { forEachSize, forEachSizeAndValue } from "./shapes.ts";

/**
 * A routine for the mask of the tile's threads whose `bits` equal the caller's `wanted`. It counts
 * differences by a minimum and a multiply-add, which a GPU runs side by side; a compare and a select
 * take twice as long.
 */
function matcher(target: Target, size: number, bits: string): string {
  const head = `fn lw_tile${size}_match_${bits}(index: u32, bits: ${bits}, wanted: ${bits}) -> u32`;
  if (size === 1) return `${head} { return u32(all(bits == wanted)); }`;
  if (target.fxc && bits !== "u32") {
    const half = (word: string) => `lw_tile${size}_match_u32(index, bits.${word}, wanted.${word})`;
    return `${head} { return ${half("x")} & ${half("y")}; }`;
  }
  const shuffles = fitsSubgroup(target, size);
  const ofRank = (rank: number) =>
    shuffles ? `subgroupShuffle(bits, first + ${rank}u)` : `lw_posted_${bits}[first + ${rank}u]`;
  const compare = (rank: number) =>
    `  others += lw_differs_${bits}(${ofRank(rank)}, wanted) * ${2 ** rank}u;`;
  return wgsl`
${head} {
#if ${shuffles}
  let first = lw_lane_of(index, index & ~${size - 1}u);
#else
  let first = index & ~${size - 1}u;
  lw_posted_${bits}[index] = bits;
  workgroupBarrier();
#endif
  var others = 0u;
${unroll(size, compare)}
#if ${!shuffles}
  workgroupBarrier();
#endif
  return others ^ ${u32(2 ** size - 1)};
}`;
}

const DIFFERS = `
fn lw_differs_u32(a: u32, b: u32) -> u32 { return min(a - b, 1u); }
fn lw_differs_vec2u(a: vec2u, b: vec2u) -> u32 { return min((a.x ^ b.x) | (a.y ^ b.y), 1u); }`;

function votesOf(target: Target, size: number): string {
  const parameters = `t: thread_block_tile_${size}, predicate: bool`;
  const everyone = u32(2 ** size - 1);
  return wgsl`
${matcher(target, size, "u32")}
${matcher(target, size, "vec2u")}

fn tile${size}_ballot(${parameters}) -> u32 {
#if ${size > 1 && fitsSubgroup(target, size)}
  let first = lw_lane_of(t.index, t.index & ~${size - 1}u);
  let lanes = subgroupBallot(predicate)${target.subgroupMaxSize > 32 ? "[first / 32u]" : ".x"};
  return (lanes >> (first % 32u)) & ${everyone};
#else
  return lw_tile${size}_match_u32(t.index, u32(predicate), 1u);
#endif
}
fn tile${size}_any(${parameters}) -> bool { return tile${size}_ballot(t, predicate) != 0u; }
fn tile${size}_all(${parameters}) -> bool {
  return tile${size}_ballot(t, predicate) == ${everyone};
}`;
}

/**
 * Votes. The whole workgroup calls together, and bit k of a mask stands for rank k. `match_any`
 * compares bits, as CUDA's does: a NaN matches itself, and -0 does not match +0.
 */
export const votes: Module = (target) =>
  DIFFERS + forEachSize((size) => votesOf(target, size)) +
  forEachSizeAndValue((size, { suffix, type, bits, toBits }) => `
fn tile${size}_match_any_${suffix}(t: thread_block_tile_${size}, value: ${type}) -> u32 {
  let bits = ${toBits("value")};
  return lw_tile${size}_match_${bits}(t.index, bits, bits);
}`);
