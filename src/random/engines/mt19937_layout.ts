// Where cuRAND puts MT19937's words in its output.

export const STREAMS = 8192;
export const STATE_WORDS = 624;
/** A row of output holds eight words of each stream, and a block of state lasts `ROWS` rows. */
export const ROW = 8 * STREAMS;
export const ROWS = STATE_WORDS / 8;
export const BLOCK = STATE_WORDS * STREAMS;

const FIRST_ROW = [0, 113, 170, 283, 340, 397, 510, 567];
const BAND_STARTS = [1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568];

/** The places in a state of the eight words in `row`. */
export function placesOfRow(row: number): number[] {
  if (row === 0) return FIRST_ROW;
  const first = BAND_STARTS[Math.floor((row - 1) / 7)] + (row - 1) % 7;
  return FIRST_ROW.map((_, t) => first + 7 * t);
}

/** {@link placesOfRow} of every row in turn. */
export function allPlaces(): Uint32Array {
  return Uint32Array.from(Array.from({ length: ROWS }, (_, row) => placesOfRow(row)).flat());
}
