import { ONE_NAN } from "../double/classify.wgsl.ts";
import { type Module, type Target, unroll } from "../template.ts";
import { bitsOfThread, fitsSubgroup } from "./exchange.wgsl.ts";
import { forEachSizeAndValue, type TileValue } from "./shapes.ts";

export const TILE_OPERATORS = ["add", "min", "max"] as const;

/** One level of a tree: the new `bits`, when runs of `half` threads are joined by `join(source)`. */
type Level = (half: number, join: (source: string) => string) => string;

const butterfly: Level = (half, join) => join(`t.index ^ ${half}u`);

/** The thread whose sum Sklansky's scan adds to the upper of two runs of `half` threads. */
export const lastOfLowerRun = (half: number): string => `(t.index & ~${half}u) | ${half - 1}u`;

const sklansky: Level = (half, join) =>
  `select(bits, ${join(lastOfLowerRun(half))}, (t.index & ${half}u) != 0u)`;

/** A tile of one size, holding one type. */
export interface Shape {
  readonly target: Target;
  readonly size: number;
  readonly value: TileValue;
}

/** Statements that run a tree on `bits`. Short runs come first, and may stay inside a subgroup. */
function tree({ target, size, value }: Shape, level: Level, routine: string): string {
  return unroll(Math.log2(size), (power) => {
    const half = 2 ** power;
    const join = (source: string) =>
      `${routine}(bits, ${bitsOfThread(target, 2 * half, value, source)})`;
    return `  bits = ${level(half, join)};`;
  });
}

function head({ size, value: { suffix, type } }: Shape, name: string): string {
  return `fn tile${size}_${name}_${suffix}(t: thread_block_tile_${size}, value: ${type}) -> ${type}`;
}

export function resultOf({ value }: Pick<Shape, "value">, bits: string): string {
  return `${ONE_NAN[value.suffix] ?? ""}(${value.fromBits(bits)})`;
}

function sum(shape: Shape, name: string, level: Level): string {
  const { target, size, value } = shape;
  if (value.suffix !== "f32" || target.subnormalsF32 || size <= 2 || !fitsSubgroup(target, size)) {
    return `
${head(shape, name)} {
  var bits = ${value.toBits("value")};
${tree(shape, level, `lw_tile_add_${value.suffix}`)}
  return ${resultOf(shape, "bits")};
}`;
  }
  // Values from 2^-100 up are multiples of 2^-123, so no sum of them is subnormal. One vote then
  // spares several additions their own checks. The whole subgroup takes the same branch.
  const voted = (routine: string) =>
    tree(shape, level, routine).replaceAll("lw_subgroup_read_u32", "lw_voted_read");
  return `
${head(shape, name)} {
  var bits = bitcast<u32>(lw_fence(value));
  if (subgroupAny((bits << 1u) - 1u < ((127u - 100u) << 24u) - 1u)) {
${voted("lw_tile_add_f32")}
  } else {
${voted("lw_tile_add_normals")}
  }
  return ${resultOf(shape, "bits")};
}`;
}

/** The routine that joins two results of {@link operandOf}. */
export function joinOf(operator: string, { suffix, bits }: TileValue): string {
  if (operator === "add") return `lw_tile_add_${suffix}`;
  return bits === "u32" ? operator : `lw_${operator}_key`;
}

/** What a tree takes of the variable `value`: its bits for a sum, and else its key. */
export function operandOf(operator: string, { suffix, bits, toBits }: TileValue): string {
  if (operator === "add") return toBits("value");
  const key = `lw_key_${suffix}(${toBits("value")})`;
  const isNan = suffix === "f32" ? "isnanf" : suffix === "f64" ? "disnan" : undefined;
  // A key that loses to every other. It is a NaN's own.
  const loser = `${bits}(${operator === "min" ? "0xffffffffu" : "0u"})`;
  return isNan ? `select(${key}, ${loser}, ${isNan}(value))` : key;
}

function extreme(shape: Shape, operator: "min" | "max"): string {
  const { value, value: { suffix } } = shape;
  return `
${head(shape, `reduce_${operator}`)} {
  var bits = ${operandOf(operator, value)};
${tree(shape, butterfly, joinOf(operator, value))}
  return ${resultOf(shape, `lw_from_key_${suffix}(bits)`)};
}`;
}

function exclusiveScan(shape: Shape): string {
  const { size, value: { suffix, bits, toBits, fromBits } } = shape;
  return `
${head(shape, "exclusive_scan")} {
  let before = tile${size}_shfl_up_${suffix}(t, tile${size}_inclusive_scan_${suffix}(t, value), 1u);
  let bits = select(${toBits("before")}, ${bits}(), t.index % ${size}u == 0u);
  return ${fromBits("bits")};
}`;
}

const ADDITIONS = `
fn lw_tile_add_i32(a: u32, b: u32) -> u32 { return a + b; }
fn lw_tile_add_u32(a: u32, b: u32) -> u32 { return a + b; }
fn lw_tile_add_i64(a: vec2u, b: vec2u) -> vec2u { return lw_add64(a, b); }
fn lw_tile_add_u64(a: vec2u, b: vec2u) -> vec2u { return lw_add64(a, b); }
fn lw_tile_add_f64(a: vec2u, b: vec2u) -> vec2u { return dadd(double(a), double(b)).bits; }
fn lw_tile_add_f32(a: u32, b: u32) -> u32 {
  return bitcast<u32>(fadd_rn(bitcast<f32>(a), bitcast<f32>(b)));
}
fn lw_tile_add_normals(a: u32, b: u32) -> u32 {
  return bitcast<u32>(lw_fence(bitcast<f32>(a) + bitcast<f32>(b)));
}`;

/**
 * Reductions and scans. The whole workgroup calls together, and every rank gets its result.
 *
 * Method:  one tree on every adapter. Neighbours are joined, then neighbouring pairs, and so on; the
 *          scan is Sklansky's, on the same tree, so its last value is the reduction's.
 * Domain:  every value. Integer sums wrap. `min` and `max` skip NaN. A NaN result is the quiet NaN.
 * Error:   each float addition is correctly rounded, subnormals included.
 */
export const collectives: Module = (target) =>
  ADDITIONS + forEachSizeAndValue((size, value) => {
    const shape = { target, size, value };
    return sum(shape, "reduce_add", butterfly) + extreme(shape, "min") + extreme(shape, "max") +
      sum(shape, "inclusive_scan", sklansky) + exclusiveScan(shape);
  });
