import { wgsl } from "../../wgsl/template.ts";
import type { Context } from "../gpu/context.ts";
import { encodeValue } from "../core/values.ts";
import type { EngineKind } from "./engine.ts";
import { aliasTable, GUIDE_BITS, inversionTable, type PoissonTable } from "./poisson_tables.ts";
import type { Transform } from "./transform.ts";

const MAX_LAMBDA = 400000;
const MAX_KEPT_TABLES = 32;

export function isPoissonRate(lambda: number): boolean {
  return lambda > 0 && lambda <= MAX_LAMBDA;
}

const BY_ALIAS = `
fn finish(x: u32) -> u32 {
  let cells = job.params.y;
  let cell = min(lw_mad_wide(x, cells, cells).y, cells - 1u);
  let entry = table[cell];
  return select(entry.y, job.params.x + cell, x < entry.x);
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
  return job.params.x + low;
}`;

// Params: the root of lambda, its fraction plus a half, and its whole part, which f32 would round,
// less the bits of the constant that moves an integer into a float's low bits.
const BY_NORMAL = `
fn finish(z: f32) -> u32 {
  let steps = floor(fma(bitcast<f32>(job.params.x), z, bitcast<f32>(job.params.y)));
  return job.params.z + bitcast<u32>(steps + 0x1.8p23f);
}`;

type Uploaded = { readonly table: GPUBuffer; readonly params: readonly number[] };

const keptTables = new WeakMap<Context, Map<string, Uploaded>>();

/** The table called `key` on the GPU. The most recently used ones are kept. */
function uploaded(context: Context, key: string, build: () => PoissonTable): Uploaded {
  if (!keptTables.has(context)) keptTables.set(context, new Map());
  const kept = keptTables.get(context)!;
  let entry = kept.get(key);
  if (!entry) {
    const { words, params } = build();
    entry = { table: context.scratch(words.byteLength), params };
    context.write(entry.table, 0, words);
  }
  kept.delete(key);
  kept.set(key, entry);
  if (kept.size > MAX_KEPT_TABLES) {
    const [[oldest, { table }]] = kept;
    kept.delete(oldest);
    context.buffers.destroy(table);
  }
  return entry;
}

/** Poisson counts as cuRAND's host calls make them. `lambda` must pass {@link isPoissonRate}. */
export function poissonTransform(context: Context, kind: EngineKind, lambda: number): Transform {
  const method = kind.poissonMethod(lambda);
  if (method === "alias" || method === "inversion") {
    const build = () => method === "alias" ? aliasTable(lambda) : inversionTable(lambda, kind.bits);
    return {
      key: `poisson by ${method}`,
      draw: kind.format.bits,
      width: 1,
      finish: method === "alias" ? BY_ALIAS : byInversion(kind.bits),
      isLong: (target) => method === "inversion" && target.software,
      ...uploaded(context, `${method} ${kind.bits} ${lambda}`, build),
    };
  }
  const whole = method === "normal" ? Math.floor(lambda) : 0;
  const bitsOf = (value: number) => encodeValue("lambda", value, "f32")[0];
  return {
    key: "poisson by normal",
    draw: kind.format.normal,
    width: 1,
    finish: BY_NORMAL,
    params: [
      bitsOf(Math.sqrt(lambda)),
      bitsOf(lambda - whole + 0.5),
      whole - bitsOf(1.5 * 2 ** 23),
      0,
    ],
    isLong: (target) => target.software,
    keepsPairs: true,
  };
}
