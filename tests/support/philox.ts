// Philox4x32-10 and cuRAND's layout of it, in BigInt, from the paper and cuRAND's guide.

const WORD = 0xffffffffn;

export function philoxBlock(seed, counter) {
  let x = [0n, 32n, 64n, 96n].map((shift) => (counter >> shift) & WORD);
  for (let round = 0n; round < 10n; round++) {
    const key = [(seed + round * 0x9e3779b9n) & WORD, ((seed >> 32n) + round * 0xbb67ae85n) & WORD];
    const [first, second] = [x[0] * 0xd2511f53n, x[2] * 0xcd9e8d57n];
    x = [
      (second >> 32n) ^ x[1] ^ key[0],
      second & WORD,
      (first >> 32n) ^ x[3] ^ key[1],
      first & WORD,
    ];
  }
  return x.map(Number);
}

/** The word at `position` of a subsequence. */
export function philoxWord(seed, subsequence, position) {
  return philoxBlock(seed, (subsequence << 64n) + position / 4n)[Number(position % 4n)];
}

/** Element `element` of a fresh host generator's raw values. */
export function hostWord(seed, element) {
  const group = BigInt(element) / 4n;
  return philoxWord(seed, group % 65536n, 4n * (group / 65536n) + BigInt(element) % 4n);
}

export const uniformOf = (word) => Math.fround(Math.fround(word) * 2 ** -32 + 2 ** -33);

export function uniformOfTwo(first, second) {
  return Number(2n * (BigInt(first) ^ (BigInt(second) << 21n)) + 1n) * 2 ** -54;
}

/** Box and Muller's pair, for an angle in turns. */
export function boxMuller(u, turns) {
  const radius = Math.sqrt(-2 * Math.log(u));
  const halves = Math.round(2 * turns);
  const angle = Math.PI * (2 * turns - halves);
  return [Math.sin(angle), Math.cos(angle)].map((x) => (halves % 2 ? -radius : radius) * x);
}
