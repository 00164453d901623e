import type { Pool } from "../device/pool.ts";
import { Page } from "./pages.ts";
import { Commands, type Step } from "./steps.ts";

const kindOf = (size: number, usage: number): string => `${size} ${usage}`;

/** Steps that have not been submitted, with the parameters and buffers that they need until then. */
export class Tape {
  /** The caller's encoder, if the steps go there and not to the queue. */
  readonly encoder?: GPUCommandEncoder;
  /** With an encoder, every step that has gone to it. */
  readonly history: Step[] = [];
  isClosed = false;
  readonly #pool: Pool;
  #steps: Step[] = [];
  readonly #pages: Page[] = [];
  #firstUnsent = 0;
  readonly #held = new Set<GPUBuffer>();
  /** Held buffers that were released, which only later steps of this tape may use again. */
  readonly #freed = new Map<string, GPUBuffer[]>();

  constructor(pool: Pool, encoder?: GPUCommandEncoder) {
    this.#pool = pool;
    this.encoder = encoder;
  }

  add(step: Step): void {
    this.#steps.push(step);
    if (this.encoder) this.history.push(step);
    for (const { buffer } of step.spans) {
      if (this.#held.has(buffer)) continue;
      this.#held.add(buffer);
      this.#pool.hold(buffer);
    }
  }

  /** The steps added since the last call. */
  takeSteps(): Step[] {
    const steps = this.#steps;
    this.#steps = [];
    return steps;
  }

  pageWithRoom(bytes: number, alignment: number): Page {
    if (!this.#pages.at(-1)?.hasRoom(bytes, alignment)) this.#pages.push(new Page(this.#pool));
    return this.#pages.at(-1)!;
  }

  /** Sends the parameters of `steps`, and encodes them. */
  encode(steps: readonly Step[], queue: GPUQueue, encoder: GPUCommandEncoder): void {
    for (let at = this.#firstUnsent; at < this.#pages.length; at++) this.#pages[at].send(queue);
    this.#firstUnsent = Math.max(0, this.#pages.length - 1);
    const commands = new Commands(encoder);
    for (const step of steps) step.encode?.(commands);
    commands.outsidePass();
  }

  takeFreed(size: number, usage: number): GPUBuffer | undefined {
    return this.#freed.size > 0 ? this.#freed.get(kindOf(size, usage))?.pop() : undefined;
  }

  release(buffer: GPUBuffer): void {
    if (!this.#held.has(buffer) || this.#pool.holdsOn(buffer) !== 1) {
      return this.#pool.release(buffer);
    }
    const kind = kindOf(buffer.size, buffer.usage);
    if (!this.#freed.get(kind)?.push(buffer)) this.#freed.set(kind, [buffer]);
  }

  /** Lets go of all that the steps needed, now that they are submitted, but for the first page. */
  rewind(): void {
    for (const buffer of this.#held) this.#pool.letGo(buffer);
    this.#held.clear();
    if (this.#freed.size > 0) {
      for (const buffer of [...this.#freed.values()].flat()) this.#pool.release(buffer);
      this.#freed.clear();
    }
    while (this.#pages.length > 1) this.#pool.release(this.#pages.pop()!.buffer);
    this.#pages[0]?.rewind();
    this.#firstUnsent = 0;
  }

  close(): void {
    this.isClosed = true;
    this.rewind();
    for (const { buffer } of this.#pages.splice(0)) this.#pool.release(buffer);
  }
}
