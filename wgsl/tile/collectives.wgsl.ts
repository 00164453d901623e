import { type Module, type Target, unroll } from "../template.ts";
import { bitsOfThread } from "./exchange.wgsl.ts";
import { forEachSizeAndValue, TILE_VALUES, type TileValue } from "./shapes.ts";

export const TILE_OPERATORS = ["add", "min", "max"] as const;

type Operator = typeof TILE_OPERATORS[number];

const FLOAT_ROUTINES = {
  f32: { add: "fadd_rn", min: "fminf", max: "fmaxf" },
  f64: { add: "dadd", min: "dmin", max: "dmax" },
};

/** WGSL for the bits of `a` and `b` combined, themselves bits. */
function combined(operator: Operator, { suffix, bits, toBits, fromBits }: TileValue): string {
  const through = (routine: string) => toBits(`${routine}(${fromBits("a")}, ${fromBits("b")})`);
  if (suffix === "f32" || suffix === "f64") return through(FLOAT_ROUTINES[suffix][operator]);
  if (bits === "u32") return operator === "add" ? "a + b" : through(operator);
  if (operator === "add") return "lw_add64(a, b)";
  const bias = suffix === "i64" ? " ^ vec2u(0u, 0x80000000u)" : "";
  return `select(${operator === "min" ? "b, a" : "a, b"}, lw_less64(a${bias}, b${bias}))`;
}

const operatorsOf = (value: TileValue): string =>
  TILE_OPERATORS.map((operator) => `
fn lw_tile_${operator}_${value.suffix}(a: ${value.bits}, b: ${value.bits}) -> ${value.bits} {
  return ${combined(operator, value)};
}`).join("");

// Which NaN comes out of an operation depends on the driver and on the order of the operands.
const ONE_NAN: Record<string, string> = { f32: "lw_float_one_nan", f64: "lw_double_one_nan" };

function collectivesOf(target: Target, size: number, value: TileValue): string {
  const { suffix, type } = value;
  const head = (name: string) =>
    `fn tile${size}_${name}_${suffix}(t: thread_block_tile_${size}, value: ${type}) -> ${type}`;
  // Each step joins two runs of `half` threads, so the early ones can stay inside a subgroup.
  const tree = (name: string, step: (half: number) => string) => `
${head(name)} {
  var bits = ${value.toBits("value")};
${unroll(Math.log2(size), (level) => `  bits = ${step(2 ** level)};`)}
  return ${ONE_NAN[suffix] ?? ""}(${value.fromBits("bits")});
}`;
  const join = (operator: Operator, half: number, source: string) =>
    `lw_tile_${operator}_${suffix}(bits, ${bitsOfThread(target, 2 * half, value, source)})`;

  const reductions = TILE_OPERATORS.map((operator) =>
    tree(`reduce_${operator}`, (half) => join(operator, half, `t.index ^ ${half}u`))
  );
  const scan = tree("inclusive_scan", (half) => {
    const lastOfLowerRun = `(t.index & ~${half}u) | ${half - 1}u`;
    return `select(bits, ${join("add", half, lastOfLowerRun)}, (t.index & ${half}u) != 0u)`;
  });
  return `${reductions.join("")}${scan}
${head("exclusive_scan")} {
  let before = tile${size}_shfl_up_${suffix}(t, tile${size}_inclusive_scan_${suffix}(t, value), 1u);
  let bits = select(${value.toBits("before")}, ${value.bits}(), t.index % ${size}u == 0u);
  return ${value.fromBits("bits")};
}`;
}

/**
 * Reductions and scans. The whole workgroup calls together, and every rank gets its result.
 *
 * Method:  one tree on every adapter. Neighbours are joined, then neighbouring pairs, and so on; the
 *          scan is Sklansky's, on the same tree, so its last value is the reduction's.
 * Domain:  every value. Integer sums wrap. `min` and `max` skip NaN. A NaN result is the quiet NaN.
 * Error:   each float addition is correctly rounded, subnormals included.
 */
export const collectives: Module = (target) =>
  TILE_VALUES.map(operatorsOf).join("") +
  forEachSizeAndValue((size, value) => collectivesOf(target, size, value));
