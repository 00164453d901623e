import { MAX_ROUND_DISPATCHES } from "./layout.ts";

/** Well under the 100 ms or so at which a desktop stutters, and far from any watchdog. */
const DISPATCH_MS = 40;
/** A round lasts this many times the fixed cost of waiting for it, but no longer than a limit. */
const ROUND_TO_WAIT = 100;
const MAX_ROUND_MS = 1000;
const MAX_WATCHED_ROUND_MS = 300;

/** Sizes dispatches and rounds from how long earlier rounds took. No result depends on it. */
export class Pace {
  readonly #maxDispatchBlocks: number;
  /** An underestimate, since a round's time includes the wait. */
  #blocksPerMs = 0;
  #quickestMs = Infinity;
  /** What a wait takes with no work before it. */
  #waitMs?: number;

  constructor(maxDispatchBlocks: number) {
    this.#maxDispatchBlocks = maxDispatchBlocks;
  }

  /** The blocks of the next dispatch and round. A run `isWatched` if it reports or can be aborted. */
  plan(isWatched: boolean): { dispatchBlocks: number; roundBlocks: number } {
    if (this.#blocksPerMs === 0) return { dispatchBlocks: 1, roundBlocks: 1 };
    // If one block alone takes too long, more of them side by side may take no longer.
    const dispatchMs = Math.max(DISPATCH_MS, 1.25 * (this.#quickestMs - (this.#waitMs ?? 0)));
    const dispatchBlocks = Math.min(
      this.#maxDispatchBlocks,
      Math.ceil(this.#blocksPerMs * dispatchMs),
    );
    const roundMs = Math.min(
      isWatched ? MAX_WATCHED_ROUND_MS : MAX_ROUND_MS,
      ROUND_TO_WAIT * this.#quickestMs,
    );
    const dispatches = Math.round(this.#blocksPerMs * roundMs / dispatchBlocks);
    const roundBlocks = dispatchBlocks * Math.max(1, Math.min(MAX_ROUND_DISPATCHES, dispatches));
    return { dispatchBlocks, roundBlocks };
  }

  /** Whether rounds are slow, and it is not known if the work is the cause. In Firefox every wait takes 100 ms. */
  get needsWait(): boolean {
    return this.#waitMs === undefined && 1.25 * this.#quickestMs > DISPATCH_MS;
  }

  recordWait(elapsedMs: number): void {
    this.#waitMs = elapsedMs;
  }

  record(blocks: number, elapsedMs: number): void {
    // A browser's clock may be too coarse to see a short round.
    const milliseconds = Math.max(1, elapsedMs);
    // A short round is mostly waiting, so it cannot show that the GPU has slowed.
    const isShort = milliseconds - (this.#waitMs ?? 0) < DISPATCH_MS;
    this.#blocksPerMs = Math.max(blocks / milliseconds, isShort ? this.#blocksPerMs : 0);
    this.#quickestMs = Math.min(this.#quickestMs, milliseconds);
  }
}
