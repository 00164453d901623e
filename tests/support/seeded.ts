/** A seeded source of test inputs (Chris Doty-Humphrey's sfc32), unrelated to the code under test. */
export function seeded(seed: number) {
  let [a, b, c, count] = [0x9e3779b9, 0x243f6a88, seed >>> 0, 1];
  const word = () => {
    const result = (a + b + count++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result >>> 0;
  };
  for (let warmUp = 0; warmUp < 16; warmUp++) word();
  const unit = () => (word() * 2 ** 21 + (word() >>> 11)) / 2 ** 53;
  const below = (limit: number) => Math.floor(unit() * limit);
  return {
    word,
    unit,
    below,
    pick: <T>(choices: readonly T[]) => choices[below(choices.length)],
    word64: () => (BigInt(word()) << 32n) | BigInt(word()),
    words: (length: number) => new Uint32Array(length).map(word),
  };
}
