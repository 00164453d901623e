// Where cuRAND puts MT19937's words in its output.

export const STREAMS = 8192;
export const STATE_WORDS = 624;
/** A row of output holds eight words of each stream, and a block of state lasts 78 rows. */
export const ROW = 8 * STREAMS;
export const BLOCK = STATE_WORDS * STREAMS;

const FIRST_ROW = [0, 113, 170, 283, 340, 397, 510, 567];
const BAND_STARTS = [1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568];

/** The places in a state of the eight words in `row`. */
export function placesOfRow(row: number): number[] {
  if (row === 0) return FIRST_ROW;
  const first = BAND_STARTS[Math.floor((row - 1) / 7)] + (row - 1) % 7;
  return FIRST_ROW.map((_, t) => first + 7 * t);
}

/** Words k, k + 227 and k + 454 form chain k: each one's next value needs the one before. */
export const CHAINS = 227;
/** An index in a block's output that no dispatch reaches. */
const NOWHERE = 0xc0000000;

/**
 * 256 slots for a stream's chains, each with a chain's number and where its three words go in
 * stream 0's output. Eight neighbouring slots mostly have one row's words. Spare slots hold a
 * spare chain.
 */
export function chainSlots(): Uint32Array {
  const rows = Array.from({ length: STATE_WORDS / 8 }, (_, row) => placesOfRow(row));
  const indexes = new Map(
    rows.flatMap((places, row) => places.map((place, t) => [place, row * ROW + t])),
  );
  const chains = [...rows.slice(1), FIRST_ROW].flat().filter((place) => place < CHAINS);
  return Uint32Array.from(
    Array.from(
      { length: 256 },
      (_, slot) =>
        slot < CHAINS
          ? [
            chains[slot],
            ...[0, 1, 2].map((n) => indexes.get(chains[slot] + n * CHAINS) ?? NOWHERE),
          ]
          : [CHAINS, NOWHERE, NOWHERE, NOWHERE],
    ).flat(),
  );
}
