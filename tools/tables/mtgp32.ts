import { base64Literal } from "./text.ts";

const STREAMS = 192;

/** The header holds the authors' sets: the exponent, pos, sh1, sh2, then tables of 16 entries. */
export function mtgp32Table(header: string): string {
  const code = Deno.readTextFileSync(header).replace(/\/\*.*?\*\//gs, "");
  const words = code.split(/\{\s*11213,/).slice(1, STREAMS + 1).flatMap((set) => {
    const numbers = set.match(/\b(0x[\da-f]+|\d+)\b/gi)!.map(Number);
    // The tables are linear, so the entries at 1, 2, 4 and 8 give the rest.
    const rows = (start: number) => [1, 2, 4, 8].map((entry) => numbers[start + entry]);
    return [...numbers.slice(0, 3), ...rows(3), ...rows(19)];
  });
  if (words.length !== 11 * STREAMS) throw new Error(`${header} does not hold ${STREAMS} sets`);
  return `
/**
 * Mutsuo Saito and Makoto Matsumoto's first ${STREAMS} parameter sets for MTGP32 with a period of
 * 2^11213 - 1 (see NOTICE). Each is pos, sh1, sh2, and four rows each of the recursion's and the
 * tempering's tables.
 */
export const MTGP32_PARAMETERS: string = ${base64Literal(Uint32Array.from(words))};
`;
}
