import { formatPage } from "../format_page.ts";
import { BOUNDS, type Finding, type FloatType, type FunctionName } from "./functions.ts";

const DOCS = new URL("../../docs/math.md", import.meta.url);

/** The shortest decimal that reads back as `x`. */
function spell(x: number, type: FloatType): string {
  if (type === "f64" || !Number.isFinite(x)) return String(x);
  const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].find((n) => Math.fround(+x.toPrecision(n)) === x);
  return String(+x.toPrecision(digits));
}

/** In f32, native and portable code differ only in their fences, so they share a column. */
export function tableHead(type: FloatType): string {
  const columns = type === "f32" ? "measured | sloppy" : "native | portable";
  return `| ${type} | inputs | bound | ${columns} | worst input |\n|---|--:|--:|--:|--:|---|`;
}

/** One function's line. Errors are rounded up, and the worst input is that of the first two. */
export function tableRow(
  name: FunctionName,
  type: FloatType,
  count: number,
  findings: readonly Finding[],
): string {
  const isExact = BOUNDS[name] === 0;
  const [native, portable, sloppy] = findings;
  const worst = !portable.passed || (native.passed && portable.error > native.error)
    ? portable
    : native;
  const cells = (type === "f32" ? [worst, sloppy] : [native, portable]).map((finding) => {
    if (!finding) return "";
    const error = (Math.ceil(finding.error * 1000) / 1000).toFixed(3);
    if (!finding.passed) return `FAILED: ${error} at ${finding.at.join(", ")}`;
    return isExact ? "exact" : error;
  });
  const at = isExact ? "" : worst.at.map((x) => spell(x, type)).join(", ");
  const inputs = count === 2 ** 32 ? "all" : `2^${Math.log2(count)}`;
  return `| ${[name, inputs, BOUNDS[name] || "exact", ...cells, at].join(" | ")} |`;
}

/** Puts `tables` between the markers in docs/math.md. */
export async function writeDocs(tables: string): Promise<void> {
  const marked = /(<!-- accuracy -->\n)[^]*(<!-- end of accuracy -->)/;
  const text = Deno.readTextFileSync(DOCS);
  if (!marked.test(text)) throw new Error("docs/math.md has lost the markers around its tables");
  await formatPage(
    DOCS,
    text.replace(marked, (_, open, close) => `${open}\n${tables}\n\n${close}`),
  );
}
