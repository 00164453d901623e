import { BASE64_LINE, toBase64 } from "../../src/random/base64.ts";

/** A TypeScript string with `words` in base64, on lines short enough for editors and searches. */
export function base64Literal(words: Uint32Array): string {
  return `\`\\\n${toBase64(words).match(new RegExp(`.{1,${BASE64_LINE}}`, "g"))!.join("\n")}\``;
}
