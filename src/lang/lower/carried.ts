// A value that helpers see without asking for it, and that compilers must know is the same for a
// whole workgroup. They know that of no private variable, so it is passed from call to call.

import type { Declaration } from "../tree.ts";

export interface Carried {
  /** The function that stands for it in the source. */
  readonly getter: string;
  /** The body's parameter that holds it, and so every helper's. */
  readonly name: string;
  readonly type: string;
}

export interface Carrying extends Carried {
  /** The functions that need it, the getter too. */
  readonly takers: ReadonlySet<Declaration | undefined>;
}

/** Who takes `carried`. Among `functions`, callees come first. */
export function carryingOf(carried: Carried, functions: Iterable<Declaration>): Carrying {
  const takers = new Set<Declaration>();
  for (const each of functions) {
    if (each.name === carried.getter || each.uses.some((used) => takers.has(used))) {
      takers.add(each);
    }
  }
  return { ...carried, takers };
}
