// JavaScript ignores extra arguments, so an option that a call does not have would do nothing.

import { show } from "./values.ts";

/** `list.map(call)` and its kin pass each element's index and the list too. */
function isFromArrayMethod(given: ArrayLike<unknown>): boolean {
  const list = given[2] as Record<number, unknown> | undefined;
  return given.length === 3 && typeof given[1] === "number" && typeof list === "object" &&
    list?.[given[1]] === given[0];
}

/** Throws if `call` was `given` more than `most` arguments. */
export function checkArity(call: string, given: ArrayLike<unknown>, most: number): void {
  for (let at = most; at < given.length; at++) {
    if (given[at] === undefined || isFromArrayMethod(given)) continue;
    const rule = most === 0 ? "no arguments" : `at most ${most} argument${most > 1 ? "s" : ""}`;
    throw new TypeError(`${call} takes ${rule}; argument ${at + 1} is ${show(given[at])}`);
  }
}

/**
 * `members`, with each function refusing more arguments than it has parameters. Those must have no
 * defaults, which JavaScript does not count. `owner` names them in errors.
 */
export function refusingExtras<Members extends object>(owner: string, members: Members): Members {
  const entries = Object.entries(members).map(([name, member]) => {
    if (typeof member !== "function") return [name, member];
    const [call, most] = [`${owner}.${name}`, member.length];
    const checked = (...given: unknown[]) => (checkArity(call, given, most), member(...given));
    return [name, Object.defineProperty(checked, "length", { value: most })];
  });
  return Object.fromEntries(entries);
}
