import { readFileSync } from "node:fs";

/** The ```ts blocks of a Markdown file, or of a source file's JSDoc. `file` is from the root. */
export function examplesIn(file) {
  const whole = readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
  const text = file.endsWith(".md") ? whole : whole.replace(/^ *\* ?/gm, "");
  return [...text.matchAll(/^ *```ts\b.*\r?\n([^]*?)^ *```/gm)].map(({ 1: code, index }) => (
    { where: `${file}:${text.slice(0, index).split("\n").length}`, code }
  ));
}
