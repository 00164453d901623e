import { refusingExtras } from "./arity.ts";

/** Something to free, by `using` or by a call. */
export interface Resource extends Disposable {
  /** Frees it, as the end of a `using` does. A second call does nothing. */
  dispose(): void;
}

/** Where a runtime has no `Symbol.dispose`, bundlers lower `using` to this registered symbol. */
export const DISPOSE: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for("Symbol.dispose");

/**
 * A public object of `members`, which refuse extra arguments, that calls `free` when first disposed.
 * Its own prototype and tag keep reactive frameworks from wrapping it in a Proxy.
 */
export function resource<Public extends Resource>(
  name: string,
  members: Omit<Public, keyof Resource>,
  free: () => void,
): Public {
  const tagged = Object.create({ [Symbol.toStringTag]: name });
  let pending: (() => void) | undefined = free;
  const dispose = () => {
    const once = pending;
    pending = undefined;
    once?.();
  };
  return Object.assign(tagged, refusingExtras(name, members), { dispose, [DISPOSE]: dispose });
}

/** Ends an error about an object that claims to be a `name`, but is not the library's own. */
export function proxyHint(value: unknown, name: string): string {
  if (Object(value)[Symbol.toStringTag] !== name) return "";
  return ` (a Proxy of a ${name}, as a reactive store makes, or one from another copy of the ` +
    "library: keep it out of the store, or mark it as raw)";
}
