// The standard MT19937 on the host, 624 words at a time and before tempering. It seeds stream 0.

import { STATE_WORDS } from "./mt19937_layout.ts";

export function nextBlock(block: Uint32Array): Uint32Array {
  const x = new Uint32Array(2 * STATE_WORDS);
  x.set(block);
  for (let n = 0; n < STATE_WORDS; n++) {
    const joined = (x[n] & 0x80000000) | (x[n + 1] & 0x7fffffff);
    x[n + STATE_WORDS] = x[n + 397] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
  }
  return x.slice(STATE_WORDS);
}

/** With the authors' seeding of 2002. */
export function firstBlock(seed: number): Uint32Array {
  const x = new Uint32Array(STATE_WORDS).fill(seed, 0, 1);
  for (let n = 1; n < STATE_WORDS; n++) {
    x[n] = Math.imul(1812433253, x[n - 1] ^ (x[n - 1] >>> 30)) + n;
  }
  return nextBlock(x);
}
