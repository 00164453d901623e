/** Whether two keys are the same: plain data by its contents, and functions by identity. */
export function isSameKey(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((x, at) => isSameKey(x, b[at]));
  }
  for (const name in a) {
    if (!isSameKey(a[name as keyof object], b[name as keyof object])) return false;
  }
  for (const name in b) if (!(name in a)) return false;
  return true;
}

/**
 * A small cache of the entries used most recently. It searches from the latest, which for a loop's
 * few keys is far quicker than building a string from each and hashing it.
 */
export class Recent<Key, Value> {
  #entries: { readonly key: Key; readonly value: Value }[] = [];
  readonly #limit: number;
  readonly #onDrop: (value: Value) => void;

  constructor(limit: number, onDrop: (value: Value) => void) {
    this.#limit = limit;
    this.#onDrop = onDrop;
  }

  /** The value for `key`, from `make` if there is none. The key must not change afterwards. */
  get(key: Key, make: () => Value): Value {
    const entries = this.#entries;
    const at = entries.findLastIndex((entry) => isSameKey(entry.key, key));
    const entry = at < 0 ? { key, value: make() } : entries.splice(at, 1)[0];
    if (entries.push(entry) > this.#limit) this.#onDrop(entries.shift()!.value);
    return entry.value;
  }

  /** Drops the entries whose keys `isUnwanted` picks. */
  drop(isUnwanted: (key: Key) => boolean): void {
    const entries = this.#entries;
    this.#entries = entries.filter(({ key }) => !isUnwanted(key));
    for (const { key, value } of entries) if (isUnwanted(key)) this.#onDrop(value);
  }
}
