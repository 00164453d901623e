// The user's edits. Each example, and each link that was opened, keeps its own in the browser.

import { EXAMPLES } from "./examples.ts";
import { type Job, jobOf, linkOf } from "./job.ts";

const DRAFT = "lanewise draft ";
const SHARED = "lanewise shared ";
const CURRENT = "lanewise current";

/** For when a browser forbids storage, or has none left. Only the address then outlasts a reload. */
const memory = new Map<string, string>();

function stored(key: string): string | null {
  try {
    return memory.has(key) ? memory.get(key)! : localStorage.getItem(key);
  } catch {
    return null;
  }
}

function store(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

const sharedTitle = (count: number): string => `From link ${count}`;

export function titles(): string[] {
  const shared = [];
  while (stored(SHARED + sharedTitle(shared.length + 1))) {
    shared.push(sharedTitle(shared.length + 1));
  }
  return [...Object.keys(EXAMPLES), ...shared];
}

export const originalOf = (title: string): Job =>
  EXAMPLES[title] ?? jobOf(stored(SHARED + title)!)!;

export const draftOf = (title: string): Job =>
  jobOf(stored(DRAFT + title) ?? "") ?? originalOf(title);

export const isEdited = (title: string): boolean =>
  linkOf(draftOf(title)) !== linkOf(originalOf(title));

export function keep(title: string, job: Job): void {
  // An example that has not been edited follows the page's own.
  store(DRAFT + title, linkOf(job) === linkOf(originalOf(title)) ? "" : linkOf(job));
  store(CURRENT, title);
}

/** The title that was last worked on. */
export const lastTitle = (): string =>
  titles().find((title) => title === stored(CURRENT)) ?? titles()[0];

/** The title under which a link's job opens. It replaces no draft. */
export function titleOfShared(job: Job): string {
  const known = titles().find((title) => linkOf(draftOf(title)) === linkOf(job));
  if (known) return known;
  const title = sharedTitle(titles().length - Object.keys(EXAMPLES).length + 1);
  store(SHARED + title, linkOf(job));
  return title;
}
