// Tile operations for a thread that holds a pack: 16 bytes of neighbouring elements. A tile then
// spans a half or a quarter as many threads, and its first steps need no exchange at all. Each
// function declares `apply_pack`, whose results are the bits that the one-element routines give.

import { u32 } from "../constants.ts";
import { packSwizzles } from "../packs.ts";
import { unroll } from "../template.ts";
import { lastOfLowerRun, resultOf, type Shape } from "./collectives.wgsl.ts";
import { bitsOfThread } from "./exchange.wgsl.ts";

const HEAD = "fn apply_pack(pack: vec4u, index: u32) -> vec4u";

/** A thread has `span` elements of a tile. A pack may hold several short tiles. */
function layoutOf({ size, value }: Shape) {
  const elements = packSwizzles(value.bits === "u32" ? 4 : 8);
  const span = Math.min(size, elements.length);
  return { elements, span, threads: size / span };
}

/** Statements that leave the running sums within the pack in `sum0`, `sum1` and so on. */
function ownSums(shape: Shape): string {
  const { elements, span, threads } = layoutOf(shape);
  const level = (half: number) =>
    [...elements.keys()].filter((e) => e & half).map((e) =>
      `  sum${e} = lw_tile_add_${shape.value.suffix}(sum${e}, sum${(e & ~half) | (half - 1)});`
    ).join("\n");
  return `  let t = tile${threads}(index);
${unroll(elements.length, (e) => `  var sum${e} = pack.${elements[e]};`)}
${unroll(Math.log2(span), (power) => level(2 ** power))}`;
}

export function packSum(shape: Shape): string {
  const { elements, span, threads } = layoutOf(shape);
  const { suffix, toBits, fromBits } = shape.value;
  const total = (tile: number) => {
    const own = fromBits(`sum${span * tile + span - 1}`);
    return `  let total${tile} = tile${threads}_reduce_add_${suffix}(t, ${own});`;
  };
  return `
${HEAD} {
${ownSums(shape)}
${unroll(elements.length / span, total)}
  return vec4u(${elements.map((_, e) => toBits(`total${Math.floor(e / span)}`)).join(", ")});
}`;
}

export function packScan(shape: Shape, isExclusive: boolean): string {
  const { target, value } = shape;
  const { suffix, toBits } = value;
  const { elements, span, threads } = layoutOf(shape);
  const join = (e: number) =>
    `    sum${e} = select(sum${e}, lw_tile_add_${suffix}(sum${e}, lower), is_upper);`;
  const level = (half: number) =>
    `  {
    let bits = sum${span - 1};
    let lower = ${bitsOfThread(target, 2 * half, value, lastOfLowerRun(half))};
    let is_upper = (index & ${half}u) != 0u;
${unroll(elements.length, join)}
  }`;
  const sums = elements.map((_, e) => resultOf(shape, `sum${e}`));
  const before = toBits(`tile${threads}_shfl_up_${suffix}(t, ${sums.at(-1)}, 1u)`);
  const first = `select(${before}, ${value.bits}(), index % ${threads}u == 0u)`;
  const results = sums.map((sum, e) =>
    !isExclusive ? toBits(sum) : e % span === 0 ? first : toBits(sums[e - 1])
  );
  return `
${HEAD} {
${ownSums(shape)}
${unroll(Math.log2(threads), (power) => level(2 ** power))}
  return vec4u(
    ${results.join(",\n    ")});
}`;
}

/**
 * For tiles of at least four 32-bit elements. Workgroup memory hands a thread four at once, and a
 * shuffle only one.
 */
export function packMatch({ size }: Shape): string {
  const threads = size / 4;
  const count = (rank: number) =>
    `  others += min(pack - tiles[tile][${rank >> 2}][${rank & 3}], vec4u(1u)) * ${
      u32(2 ** rank)
    };`;
  return `
var<workgroup> tiles: array<array<vec4u, ${threads}>, lw_workgroup_size / ${threads}u>;

${HEAD} {
  let tile = index / ${threads}u;
  tiles[tile][index % ${threads}u] = pack;
  workgroupBarrier();
  var others = vec4u();
${unroll(size, count)}
  workgroupBarrier();
  return others ^ vec4u(${u32(2 ** size - 1)});
}`;
}
