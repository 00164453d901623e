import { firstBlock, nextBlock } from "../../src/random/engines/mt19937_blocks.ts";
import {
  DEGREE,
  reduced,
  squared,
  tabledJumps,
} from "../../src/random/engines/mt19937_polynomials.ts";
import { base64Literal } from "./text.ts";

const STREAM_DISTANCE_POWER = 2048;

/** The characteristic polynomial's lower exponents, by Berlekamp and Massey on one output bit. */
function characteristicExponents(): number[] {
  const bits: number[] = [];
  for (let block = firstBlock(1); bits.length < 2 * DEGREE; block = nextBlock(block)) {
    bits.push(...block.map((word) => word & 1));
  }
  let [connection, previous]: Uint8Array[] = [Uint8Array.of(1), Uint8Array.of(1)];
  let [length, gap] = [0, 1];
  for (let n = 0; n < bits.length; n++, gap++) {
    let discrepancy = 0;
    for (let k = 0; k < connection.length && k <= n; k++) {
      discrepancy ^= connection[k] & bits[n - k];
    }
    if (discrepancy === 0) continue;
    const corrected = new Uint8Array(Math.max(connection.length, previous.length + gap));
    corrected.set(connection);
    previous.forEach((bit, k) => corrected[k + gap] ^= bit);
    if (2 * length <= n) [length, previous, gap] = [n + 1 - length, connection, 0];
    connection = corrected;
  }
  if (length !== DEGREE) throw new Error(`The recurrence has degree ${length}, not ${DEGREE}`);
  return [...connection.keys()].filter((k) => k > 0 && connection[k]).map((k) => DEGREE - k);
}

function product(a: Uint32Array, b: Uint32Array, exponents: number[]): Uint32Array {
  const wide = new Uint32Array(2 * a.length);
  for (let power = 0; power < DEGREE; power++) {
    if (!((a[power >> 5] >>> (power & 31)) & 1)) continue;
    b.forEach((word, at) => {
      wide[(power >> 5) + at] ^= word << (power & 31);
      if (power & 31) wide[(power >> 5) + at + 1] ^= word >>> (32 - (power & 31));
    });
  }
  return reduced(wide, exponents);
}

export function mt19937Table(): string {
  const exponents = characteristicExponents();
  let jump: Uint32Array = new Uint32Array(624).fill(2, 0, 1);
  for (let n = 0; n < STREAM_DISTANCE_POWER; n++) jump = squared(jump, exponents);
  const power = (n: number): Uint32Array => {
    if (n === 1) return jump;
    const square = squared(power(n >> 1), exponents);
    return n % 2 === 1 ? product(square, jump, exponents) : square;
  };
  const jumps = tabledJumps().map(power);
  return `
/** The exponents of MT19937's characteristic polynomial, below its degree. */
export const MT19937_EXPONENTS: readonly number[] = [${exponents.join(", ")}];

/** x^(n 2^${STREAM_DISTANCE_POWER}) modulo that polynomial, for each n of tabledJumps(): 624 words each. */
export const MT19937_JUMPS: string = ${
    base64Literal(Uint32Array.from(jumps.flatMap((words) => [...words])))
  };
`;
}
