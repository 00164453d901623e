import type { Target } from "../../../wgsl/template.ts";
import { fromBits, WGSL_TYPES } from "../../core/literal.ts";
import type { ScalarType } from "../../core/values.ts";
import { unusedStem } from "../names.ts";
import { withoutComments } from "../parse/parse.ts";
import { tokensOf } from "../parse/wesl.ts";
import { Program } from "../program.ts";
import { Fault, invalid, Source } from "../source.ts";
import { MapDialect, type MapSignature, type NumberUse } from "./dialect.ts";

/** The text of a `map`, understood. */
export interface MapText {
  readonly program: Program;
  readonly output: ScalarType;
  readonly numbers: readonly NumberUse[];
  /** How many of the library's routines it calls. */
  readonly calls: number;
  /** WGSL for the result, from the index `i` and the arrays' elements under these names. */
  expression(elements: readonly string[]): string;
}

/** Where the last expression starts. No expression holds a semicolon or a brace. */
function startOfResult(text: string): number {
  const tokens = tokensOf(withoutComments(text));
  const exit = tokens.find(({ text }) => text === "return");
  if (exit) invalid(exit, "map gives the expression that ends its text; remove return");
  const last = tokens.findLast(({ text }) => text === ";" || text === "}");
  if (last === tokens.at(-1)) {
    invalid(last ?? { start: 0 }, "the text must end in an expression, with no semicolon after it");
  }
  return last?.end ?? 0;
}

/** Types `text`. Nothing waits for the compiler, so even a doubt throws: a `Fault` in `text`. */
export function understandMap(text: string, signature: MapSignature, target: Target): MapText {
  const { operands } = signature;
  const stem = unusedStem("lanewise_", `${text} ${operands.join(" ")}`);
  const parameters = operands.map(([name, type]) =>
    type === "number" || type === "bigint" ? "" : `${name}: ${WGSL_TYPES[type]}, `
  );
  const cut = startOfResult(text);
  const source = new Source([
    { text: `fn ${stem}element(${parameters.join("")}i: u32) -> vec2u { {` },
    { name: "text", text: text.slice(0, cut) },
    { text: `return ${stem}result(` },
    // The padding keeps each offset in this part equal to that in the whole text.
    { name: "text", text: text.slice(cut).padStart(text.length) },
    { text: "); } }" },
  ]);
  const dialect = new MapDialect(signature, `${stem}result`);
  try {
    const program = new Program(source, { target, stem, dialect });
    const { doubt } = program;
    if (doubt) invalid({ start: doubt.offset }, doubt.reason);
    source.warn(program.warnings);
    const { numbers, calls, output } = dialect;
    const words = output!.endsWith("64") ? "xy" : "x";
    const expression = (elements: readonly string[]) =>
      fromBits(output!, `${stem}element(${[...elements, "i"].join(", ")}).${words}`);
    return { program, output: output!, numbers, calls, expression };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new Fault(error.kind, source.placeOf(error.offset).offset, error.reason);
  }
}
