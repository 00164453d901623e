import type { Resource } from "../core/resource.ts";

/** Gives what must live as long as `value` does: its parts, or the array that it is a view of. */
export type PartsOf = (value: object) => Iterable<unknown>;

/** Frees what is made while a function runs, but for what it returns. */
export class Scopes {
  readonly #open: Set<Resource>[] = [];

  /** Makes the innermost scope, if there is one, the owner of `resource`. */
  adopt<T extends Resource>(resource: T): T {
    this.#open.at(-1)?.add(resource);
    return resource;
  }

  /** Keeps a long scope from gathering what was already freed. */
  disown(resource: Resource): void {
    for (const owned of this.#open) owned.delete(resource);
  }

  run<T>(work: () => T, partsOf: PartsOf): T {
    const owned = new Set<Resource>();
    const kept = new Set<unknown>();
    this.#open.push(owned);
    try {
      const result = work();
      kept.add(result);
      for (const value of kept) {
        if (typeof value !== "object" || value === null) continue;
        for (const part of partsOf(value)) if (typeof part === "object") kept.add(part);
      }
      return result;
    } finally {
      this.#open.pop();
      for (const resource of owned) {
        if (kept.has(resource)) this.adopt(resource);
        else resource.dispose();
      }
    }
  }
}
