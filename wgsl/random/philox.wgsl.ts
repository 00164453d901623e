import { u32 } from "../constants.ts";
import { type Module, type Target, unroll, wgsl } from "../template.ts";

const MULTIPLIERS = [0xd2511f53, 0xcd9e8d57];
const KEY_STEPS = [0x9e3779b9, 0xbb67ae85];

/**
 * The 64-bit product of a word and a constant. Without u64 it takes four multiplications: the low
 * word fixes the carry from the low halves, and the two cross products share one word. That needs
 * the constant's halves to sum below 2^16; where they do not, its negative's do.
 */
function product(name: string, multiplier: number, target: Target): string {
  const isDirect = (multiplier >>> 16) + (multiplier & 0xffff) < 2 ** 16;
  const factor = isDirect ? multiplier : 2 ** 32 - multiplier;
  const [high, low] = [factor >>> 16, factor & 0xffff];
  return wgsl`
fn ${name}(a: u32) -> vec2u {
#if ${target.int64}
  return lw_mul_wide(a, ${u32(multiplier)});
#else
  let low = a * ${u32(multiplier)};
  let top = a >> 16u;
  let cross = top * ${u32(low - high * 2 ** 16)} + (a * ${u32(high)} + 0xffffu);
#if ${isDirect}
  return vec2u(low, top * ${u32(high)} + ((cross - (low >> 16u)) >> 16u));
#else
  return vec2u(low, (top * ${u32(-high)} + a) - ((cross + (low >> 16u)) >> 16u));
#endif
#endif
}`;
}

/**
 * Philox4x32-10 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3",
 * 2011): four words from a 128-bit counter and a 64-bit key. Exact.
 */
export const philox: Module = (target) => `
${product("lw_philox_product0", MULTIPLIERS[0], target)}
${product("lw_philox_product1", MULTIPLIERS[1], target)}

fn lw_philox_round(x: vec4u, key: vec2u) -> vec4u {
  let first = lw_philox_product0(x.x);
  let second = lw_philox_product1(x.z);
  return vec4u(second.y ^ x.y ^ key.x, second.x, first.y ^ x.w ^ key.y, first.x);
}

fn lw_philox(counter: vec4u, key: vec2u) -> vec4u {
  var x = counter;
${
  unroll(10, (n) =>
    `  x = lw_philox_round(x, key + vec2u(${KEY_STEPS.map((k) => u32(n * k)).join(", ")}));`)
}
  return x;
}
`;

function highProduct(a: number, b: number): number {
  return Math.floor(((a >>> 16) * b + Math.floor((a & 0xffff) * b / 2 ** 16)) / 2 ** 16);
}

/** On the host, the first two words of the block with counter (x, y, 0, 0) under the key 0. */
export function hostBlock(x: number, y: number): [number, number] {
  let [z, w] = [0, 0];
  for (let round = 0; round < 10; round++) {
    const [first, second] = [x, z];
    x = highProduct(second, MULTIPLIERS[1]) ^ y ^ (round * KEY_STEPS[0]);
    y = Math.imul(second, MULTIPLIERS[1]);
    z = highProduct(first, MULTIPLIERS[0]) ^ w ^ (round * KEY_STEPS[1]);
    w = Math.imul(first, MULTIPLIERS[0]);
  }
  return [x, y];
}
