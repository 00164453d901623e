// Stands in for tests/support/vectors.ts in a page.

const files = await (await fetch("/vectors.json")).json();

export const unread = new Set(Object.keys(files));

export function vectorLines(path) {
  unread.delete(path);
  return files[path];
}

export function vectorNames(folder) {
  return Object.keys(files).flatMap((path) => path.match(`^${folder}/(\\w+)`)?.[1] ?? []);
}
