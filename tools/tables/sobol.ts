import { MAX_DIMENSIONS } from "../../src/random/settings.ts";
import { base64Literal } from "./text.ts";

/** One array of 64-bit integers from a NumPy archive, in the order in which it is stored. */
function readArray(archive: string, name: string): number[] {
  const { stdout } = new Deno.Command("unzip", { args: ["-p", archive, `${name}.npy`] })
    .outputSync();
  const start = 10 + stdout[8] + 256 * stdout[9];
  return Array.from(new BigInt64Array(stdout.slice(start).buffer), Number);
}

export function sobolTable(archive: string): string {
  const polynomials = readArray(archive, "poly");
  const byColumn = readArray(archive, "vinit");
  const bits: number[] = [];
  const put = (value: number, count: number): void => {
    for (let bit = 0; bit < count; bit++) bits.push((value >> bit) & 1);
  };
  for (let dimension = 1; dimension < MAX_DIMENSIONS; dimension++) {
    const degree = 31 - Math.clz32(polynomials[dimension]);
    put(degree, 5);
    put(polynomials[dimension] >> 1, degree - 1);
    for (let j = 0; j < degree; j++) put(byColumn[j * polynomials.length + dimension] >> 1, j);
  }
  const words = new Uint32Array(Math.ceil(bits.length / 32));
  bits.forEach((bit, at) => words[at >> 5] |= bit << (at & 31));
  return `
/**
 * Stephen Joe and Frances Kuo's direction numbers (new-joe-kuo-6.21201; see NOTICE), from the second
 * dimension on, as bits, lowest first. A dimension has its degree s (5 bits), its polynomial's inner
 * coefficients (s - 1 bits), and each initial number m_k less its last bit, which is 1 (k - 1 bits).
 */
export const SOBOL_SEEDS: string = ${base64Literal(words)};
`;
}
