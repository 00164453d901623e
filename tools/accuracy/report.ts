import { formatted } from "../formatted.ts";
import type { FloatType } from "../math/formats.ts";
import { boundOf, type Finding, worseOf } from "./measure.ts";

/** The shortest decimal that reads back as `x`. */
function spell(x: number, type: FloatType): string {
  if (type === "f64" || !Number.isFinite(x)) return String(x);
  const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].find((n) => Math.fround(+x.toPrecision(n)) === x);
  return String(+x.toPrecision(digits));
}

/** Ulps to three decimals, or a relative error to two digits. */
function roundedUp(error: number, bound: number): string {
  if (bound === 0 || bound >= 1) return (Math.ceil(error * 1000) / 1000).toFixed(3);
  const unit = 10 ** (Math.floor(Math.log10(error)) - 1);
  return (Math.ceil(error / unit) * unit || error).toExponential(1);
}

/** In f32, native and portable code differ only in their fences, so they share a column. */
export function tableHead(type: FloatType): string {
  const columns = type === "f32" ? "measured | sloppy" : "native | portable";
  return `| ${type} | inputs | bound | ${columns} | worst input |\n|---|--:|--:|--:|--:|---|`;
}

/** One function's line. Errors are rounded up, and the worst input is that of the first two. */
export function tableRow(
  name: string,
  type: FloatType,
  count: number,
  findings: readonly Finding[],
): string {
  const bound = boundOf(name, type);
  const isExact = bound === 0;
  const [native, portable, sloppy] = findings;
  const worst = worseOf(native, portable);
  const cells = (type === "f32" ? [worst, sloppy] : [native, portable]).map((finding) => {
    if (!finding) return "";
    const error = roundedUp(finding.error, bound);
    if (!finding.passed) return `FAILED: ${error} at ${finding.at.join(", ")}`;
    return isExact ? "exact" : error;
  });
  const at = isExact ? "" : worst.at.map((x) => spell(x, type)).join(", ");
  const inputs = count === 2 ** 32 ? "all" : `2^${Math.log2(count)}`;
  return `| ${
    [name, inputs, isExact ? "exact" : bound < 1 ? bound.toExponential() : bound, ...cells, at]
      .join(" | ")
  } |`;
}

/** Puts `text` between the markers called `name` in a `file` of the manual. */
export async function writeDocs(file: string, name: string, text: string): Promise<void> {
  const url = new URL(`../../docs/${file}`, import.meta.url);
  const marked = new RegExp(`(<!-- ${name} -->\\n)[^]*(<!-- end of ${name} -->)`);
  const page = Deno.readTextFileSync(url);
  if (!marked.test(page)) throw new Error(`docs/${file} has lost the markers around its ${name}`);
  const changed = page.replace(marked, (_, open, close) => `${open}\n${text}\n\n${close}`);
  Deno.writeTextFileSync(url, await formatted(changed, "md"));
}
