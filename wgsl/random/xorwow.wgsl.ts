import { unroll } from "../template.ts";
import type { Jump, LinearEngine } from "./linear.ts";

const WEYL_STEP = 362437;

/** The characteristic polynomial of the xorshift step, by Berlekamp and Massey's algorithm. */
const XORWOW_POLYNOMIAL = 0x100000f0e0f3c0035000621210861003000060001n;

function polynomialOf(jump: Jump): bigint {
  return jump.slice(0, 5).reduceRight((higher, word) => (higher << 32n) | BigInt(word), 0n);
}

/** Five words of polynomial, then what the jump adds to the counter. */
function combine(a: Jump, b: Jump): Jump {
  const shifted = polynomialOf(b);
  let product = 0n;
  for (let bit = 159; bit >= 0; bit--) {
    product <<= 1n;
    if (product >> 160n) product ^= XORWOW_POLYNOMIAL;
    if ((a[bit >> 5] >>> (bit & 31)) & 1) product ^= shifted;
  }
  const word = (n: number) => Number((product >> BigInt(32 * n)) & 0xffffffffn);
  return [word(0), word(1), word(2), word(3), word(4), (a[5] + b[5]) >>> 0];
}

/**
 * XORWOW (Marsaglia, "Xorshift RNGs", 2003), with cuRAND's seeding. Its core is five xorshift
 * words, oldest first, and a counter. Exact.
 */
export const xorwow: LinearEngine = {
  stay: [1, 0, 0, 0, 0, 0],
  step: [2, 0, 0, 0, 0, WEYL_STEP],
  combine,
  subsequencePower: 67,
  sequencePower: 67,
  core: () => `
alias curandState = curandStateXORWOW_t;
alias curandState_t = curandStateXORWOW_t;

fn lw_seed_core(seed: vec2u) -> lw_Six {
  let a = 1099087573u * (seed.x ^ 0xaad26b49u);
  let b = 2591861531u * (seed.y ^ 0xf7dcefddu);
  return lw_Six(
    vec4u(123456789u + a, 362436069u ^ a, 521288629u + b, 88675123u ^ b),
    vec2u(5783321u + a, 6615241u + a + b),
  );
}

fn lw_next_core(core: lw_Six) -> lw_Six {
  let t = core.head.x ^ (core.head.x >> 2u);
  let newest = core.tail.x;
  let next = newest ^ (newest << 4u) ^ t ^ (t << 1u);
  return lw_Six(vec4u(core.head.yzw, newest), vec2u(next, core.tail.y + ${WEYL_STEP}u));
}

fn lw_core_word(core: lw_Six) -> u32 { return core.tail.x + core.tail.y; }

// Adds the walker's words to the sum if the lowest bit is set.
fn lw_add_term(sum: lw_Six, walker: lw_Six, bits: u32) -> lw_Six {
  let mask = 0u - (bits & 1u);
  let tail = vec2u(sum.tail.x ^ (walker.tail.x & mask), sum.tail.y);
  return lw_Six(sum.head ^ (walker.head & vec4u(mask)), tail);
}

fn lw_jump_core(core: lw_Six, jump: lw_Six) -> lw_Six {
  var sum = lw_Six(vec4u(), vec2u(0u, core.tail.y + jump.tail.y));
  var walker = core;
  var bits = jump.head.x;
  var waiting = vec4u(jump.head.yzw, jump.tail.x);
  for (var byte = 1u; byte <= 20u; byte++) {
${
    unroll(8, (n) =>
      `    sum = lw_add_term(sum, walker, bits >> ${n}u);\n    walker = lw_next_core(walker);`)
  }
    let is_spent = (byte & 3u) == 0u;
    bits = select(bits >> 8u, waiting.x, is_spent);
    waiting = select(waiting, waiting.yzwx, is_spent);
  }
  return sum;
}
`,
};
