import { wgsl } from "../../../wgsl/template.ts";
import type { Context } from "../../run/context.ts";
import type { EngineKind } from "../engines/engine.ts";
import { aliasTable, GUIDE_BITS, inversionTable } from "./poisson_tables.ts";
import { type Law, onSoftware, type Transform } from "./transform.ts";

const MAX_LAMBDA = 400000;

export function isPoissonRate(lambda: number): boolean {
  return lambda > 0 && lambda <= MAX_LAMBDA;
}

const BY_ALIAS = `
fn finish(x: u32) -> u32 {
  let cell = lw_alias_cell(x, params.cells);
  let entry = table[cell];
  return select(entry.y, params.first_count + cell, x < entry.x);
}`;

const byInversion = (bits: "u32" | "u64"): string =>
  wgsl`
#if ${bits === "u32"}
fn finish(top: u32) -> u32 {
  let x = vec2u(0u, top);
#else
fn finish(x: vec2u) -> u32 {
#endif
  let entry = table[reverseBits(x.y) & ${2 ** GUIDE_BITS - 1}u];
  var low = (entry.x & 0xffffu) + u32(x.y > entry.y);
  var high = entry.x >> 16u;
  if (x.y >= entry.y && low < high) {
    loop {
      let middle = (low + high) >> 1u;
      let is_above = lw_less64(table[${2 ** GUIDE_BITS}u + middle], x);
      low = select(low, middle + 1u, is_above);
      high = select(middle, high, is_above);
      if (low >= high) { break; }
    }
  }
  return params.first_count + low;
}`;

// Lambda's whole part, which f32 would round, is added as an integer.
const BY_NORMAL = `
fn finish(z: f32) -> u32 {
  let steps = floor(fma(params.root, z, params.fraction));
  return params.whole + bitcast<u32>(steps + 0x1.8p23f);
}`;

/** The bits of the constant that moves an integer into a float's low bits. */
const SHIFTER_BITS = 0x4b400000;

function byTable(context: Context, kind: EngineKind, lambda: number, isAlias: boolean): Transform {
  const { span, firstCount } = isAlias
    ? context.table(aliasTable, lambda, context.target.reproducible)
    : context.table(inversionTable, lambda, kind.bits, context.target.reproducible);
  const law: Law = {
    label: "poisson",
    params: { first_count: "u32", cells: "u32" },
    arrays: { table: { type: "vec2u", access: "read" } },
    draw: kind.format.bits,
    width: 1,
    finish: isAlias ? BY_ALIAS : byInversion(kind.bits),
    isLong: isAlias ? undefined : onSoftware,
  };
  return { law, values: { table: span, first_count: firstCount, cells: span.byteLength / 8 } };
}

/** True Poisson counts, which rise with the engine's word. `lambda` must pass {@link isPoissonRate}. */
export function poissonByInversion(context: Context, kind: EngineKind, lambda: number): Transform {
  return byTable(context, kind, lambda, false);
}

/** Poisson counts as cuRAND's host calls make them. `lambda` must pass {@link isPoissonRate}. */
export function poissonTransform(context: Context, kind: EngineKind, lambda: number): Transform {
  const method = kind.poissonMethod(lambda);
  if (method === "alias" || method === "inversion") {
    return byTable(context, kind, lambda, method === "alias");
  }
  const whole = method === "normal" ? Math.floor(lambda) : 0;
  return {
    law: {
      label: "poisson",
      params: { root: "f32", fraction: "f32", whole: "u32" },
      draw: kind.format.normal,
      width: 1,
      finish: BY_NORMAL,
      isLong: onSoftware,
      keepsPairs: true,
    },
    values: {
      root: Math.sqrt(lambda),
      fraction: lambda - whole + 0.5,
      whole: whole - SHIFTER_BITS,
    },
  };
}
