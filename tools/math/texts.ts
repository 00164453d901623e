// The texts that follow from the descriptors.

import { type Descriptor, SHAPES } from "./descriptor.ts";
import { arityOf, FUNCTIONS, isInCuda, routineOf } from "./mod.ts";

const HEADER = "// Written by `deno task math` from the descriptors in tools/math.";

function errorText({ bound, floor }: Descriptor): string {
  const [below, above] = [-1, 1].map((x) => floor?.(x));
  const size = below ? `, of max(1, result's size)${above ? "" : " for x < 0"}` : "";
  if (bound === "relative") return `relative 1e-5 in f32 and 1e-12 in f64${size}`;
  return bound === 0 ? "exact or correctly rounded" : `${bound} ulp${size}`;
}

const parametersOf = (name: string): string =>
  FUNCTIONS[name].parameters ?? ["x", "y"].slice(0, arityOf(name)).join(", ");

/** src/elementwise/functions.ts, before formatting. */
export function arrayCalls(): string {
  const own = Object.entries(FUNCTIONS).filter(([, { isArithmetic }]) => !isArithmetic);
  const members = own.map(([name, each]) => {
    const text = `\`${name}(${parametersOf(name)})\`: ${each.about}. Error: ${errorText(each)}.`;
    const lines = text.match(/\S.{0,89}(?=\s|$)/g)!;
    const comment = lines.length > 1 ? `/**\n * ${lines.join("\n * ")}\n */` : `/** ${text} */`;
    return `${comment}\nreadonly ${name}: ${SHAPES[each.shape ?? "unary"].type};`;
  });
  const rows = own.map(([name, { shape = "unary", isHeavy, isLong, keepsNan, movesBits }]) => {
    const traits = JSON.stringify({
      keepsNan: movesBits ? ["f32", "f64"] : keepsNan,
      isHeavy,
      isLong,
    });
    return `${name}: calls.${shape}("${name}"${traits === "{}" ? "" : `, ${traits}`}),`;
  });
  const types = (isOwn: boolean) =>
    [...new Set(own.map(([, { shape = "unary" }]) => shape))]
      .filter((shape) => /nary$/.test(shape) !== isOwn).map((shape) => SHAPES[shape].type).sort();
  return `${HEADER}

import type { ${types(false)} } from "./float_call.ts";
import { calls${types(true).map((type) => `, type ${type}`).join("")} } from "./math_calls.ts";

/**
 * The math library's functions on arrays. Each holds its bound over the whole range, subnormals
 * included, and treats zeros, infinities and NaN as C99 does.
 */
export interface MathFunctions {
${members.join("\n")}
}

export const functions: MathFunctions = {
${rows.join("\n").replace(/"(\w+)":/g, "$1:")}
};
`;
}

/** bench/cuda/functions.inc. */
export function cudaList(): string {
  const lines = Object.entries(FUNCTIONS).filter(([, each]) => isInCuda(each)).map(
    ([name, each]) => {
      const { cudaName = name, shape = "unary", ranges: [x, y = [0, 0]], offsets = [] } = each;
      const numbers = [...x, ...y, offsets[0] ?? 0, offsets[1] ?? 0];
      return `FUNCTION(${[name, cudaName, shape, ...numbers].join(", ")})\n`;
    },
  );
  return `${HEADER}
// Our name, CUDA's, the form of call, two arguments' ranges on arrays, and their offsets in a loop.
${lines.join("")}`;
}

/** The table of docs/math.md, before formatting. */
export function docsTable(): string {
  const rows = Object.entries(FUNCTIONS).map(([name, each]) => {
    const names = [
      `${name}(${parametersOf(name)})`,
      routineOf(name, "f32"),
      routineOf(name, "f64"),
    ];
    const { bound, about } = each;
    const error = bound === "relative"
      ? "[relative](#statistics)"
      : bound
      ? `${bound} ulp`
      : "exact";
    return `| ${[...names.map((text) => `\`${text}\``), about, error].join(" | ")} |`;
  });
  return ["| `math.` | WGSL, `f32` | WGSL, `double` | result | error |", "|-|-|-|-|-|", ...rows]
    .join("\n");
}

const IN_SCIPY = `exp10 erf erfc erfinv erfcinv erfcx digamma gammainc gammaincc gammaincinv betainc
  betaincinv stdtr stdtrit`.split(/\s+/);
const IN_NEITHER = "round remainder ilogb rsqrt sincos sinpi cospi sincospi".split(" ");
const PYTHON_NAMES: Readonly<Record<string, string>> = {
  pow: "power",
  normcdf: "special.ndtr",
  normcdfinv: "special.ndtri",
  lgamma: "special.gammaln",
  tgamma: "special.gamma",
  fdim: "maximum(x - y, 0)",
};

/** The table of docs/numpy.md, before formatting. */
export function namesTable(): string {
  const rows = Object.entries(FUNCTIONS).map(([name, each]) => {
    const python = PYTHON_NAMES[name] ??
      (IN_SCIPY.includes(name) ? `special.${name}` : name.replace(/^a(?=sin|cos|tan)/, "arc"));
    const names = [
      !IN_NEITHER.includes(name) && python,
      isInCuda(each) && (each.cudaName ?? name),
      `math.${name}`,
    ];
    return `| ${names.map((text) => text ? `\`${text}\`` : "").join(" | ")} |`;
  });
  return ["| NumPy, or SciPy's `special` | CUDA | Lanewise |", "|-|-|-|", ...rows].join("\n");
}
