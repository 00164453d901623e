import { readFileSync } from "node:fs";

/**
 * The ```ts blocks of a Markdown file, or of a source file's JSDoc. `file` is from the root. A text
 * block right after one is what it `prints`.
 */
export function examplesIn(file) {
  const whole = readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
  const text = file.endsWith(".md") ? whole : whole.replace(/^ *\* ?/gm, "");
  const blocks = /^ *```ts\b.*\r?\n([^]*?)^ *```(?:\s+```text\r?\n([^]*?)\r?\n```)?/gm;
  return [...text.matchAll(blocks)].map(({ 1: code, 2: prints, index }) => (
    { where: `${file}:${text.slice(0, index).split("\n").length}`, code, prints }
  ));
}
