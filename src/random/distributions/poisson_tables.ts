// The tables behind cuRAND's Poisson counts. Each is an array of word pairs.

import { elementary } from "../../core/elementary.ts";

type Functions = Pick<Math, "exp" | "log">;

const ON_EVERY_ENGINE: Functions = {
  exp: (x) => elementary("exp", [x], Math.exp(x), false),
  log: (x) => elementary("log", [x], Math.log(x), false),
};

/** The probabilities of the counts from `first` up: all that are not 0 as doubles. */
interface Masses {
  readonly first: number;
  readonly masses: number[];
}

function logFactorial(k: number, { log }: Functions): number {
  if (k < 20) {
    let product = 1;
    for (let factor = 2; factor <= k; factor++) product *= factor;
    return log(product);
  }
  const s = 1 / (k * k);
  const stirling = (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / k;
  return k * log(k) - k + 0.5 * log(2 * Math.PI * k) + stirling;
}

function massesOf(lambda: number, isReproducible: boolean): Masses {
  const functions = isReproducible ? ON_EVERY_ENGINE : Math;
  const logRate = functions.log(lambda);
  const mass = (k: number) => functions.exp(k * logRate - lambda - logFactorial(k, functions));
  const [below, above]: number[][] = [[], []];
  const mode = Math.floor(lambda);
  for (let k = mode - 1, p; k >= 0 && (p = mass(k)) > 0; k--) below.push(p);
  for (let k = mode, p; (p = mass(k)) > 0; k++) above.push(p);
  return { first: mode - below.length, masses: [...below.reverse(), ...above] };
}

export interface PoissonTable {
  readonly words: Uint32Array;
  /** The least count that it can give. */
  readonly firstCount: number;
}

/**
 * A square histogram, built as cuRAND's is. A cell holds the least word that takes its alias, and
 * that alias.
 */
export function aliasTable(lambda: number, isReproducible: boolean): PoissonTable {
  const { first, masses } = massesOf(lambda, isReproducible);
  const cells = masses.length;
  const weights = masses.map((mass) => cells * mass);
  const aliases = weights.map((_, cell) => cell);
  let donor = cells - 1;
  for (let changed = true; changed;) {
    changed = false;
    for (let cell = 0; cell < cells; cell++) {
      if (aliases[cell] !== cell || weights[cell] >= 1) continue;
      while (donor >= 0 && weights[donor] <= 1) donor--;
      if (donor < 0) break;
      aliases[cell] = donor;
      weights[donor] -= 1 - weights[cell];
      changed = true;
    }
  }
  const words = new Uint32Array(2 * cells);
  aliases.forEach((alias, cell) => {
    const threshold = Math.ceil((cell + weights[cell]) / cells * 2 ** 32) - 1;
    words.set([alias === cell ? 0 : Math.max(0, threshold), first + alias], 2 * cell);
  });
  return { words, firstCount: first };
}

export const GUIDE_BITS = 12;

function reversed(entry: number): number {
  let mirror = 0;
  for (let bit = 0; bit < GUIDE_BITS; bit++) mirror = (mirror << 1) | ((entry >> bit) & 1);
  return mirror;
}

/**
 * For inversion: a guide with an entry for each value of a word's top bits, then each count's
 * largest word, as 64 bits. An entry holds the first and last count that it can give, and the high
 * half of the first one's largest word. Entries stand in bit-reversed order, since neighbouring
 * Sobol points differ in their top bits and would else fight over one memory bank.
 */
export function inversionTable(
  lambda: number,
  bits: "u32" | "u64",
  isReproducible: boolean,
): PoissonTable {
  const { first, masses } = massesOf(lambda, isReproducible);
  // The uniform is (x + 1) 2^-32 from a word, and (x + 1/2) 2^-53 from the top of a long one.
  const [scale, offset, spare] = bits === "u32" ? [2 ** 32, 0, 32n] : [2 ** 53, 0.5, 11n];
  const total = masses.reduce((sum, mass) => sum + mass);
  const limits: bigint[] = [];
  let cumulative = 0;
  let skipped = 0;
  for (const mass of masses) {
    cumulative += mass;
    const below = Math.floor(cumulative / total * scale + offset);
    if (below === 0) skipped++;
    else limits.push((BigInt(below) << spare) - 1n);
    if (below >= scale) break;
  }

  const entries = 2 ** GUIDE_BITS;
  const words = new Uint32Array(2 * (entries + limits.length));
  new BigUint64Array(words.buffer).set(limits, entries);
  const entryOf = (count: number) => words[2 * (entries + count) + 1] >>> (32 - GUIDE_BITS);
  for (let entry = 0, low = 0, high = 0; entry < entries; entry++) {
    while (entryOf(low) < entry) low++;
    while (high < limits.length - 1 && entryOf(high) <= entry) high++;
    words.set([low | (high << 16), words[2 * (entries + low) + 1]], 2 * reversed(entry));
  }
  return { words, firstCount: first + skipped };
}
