// A sampler is a second set of cuRAND's uniform and normal draws, to which a model's own calls are
// sent. The library's other routines keep the first set, so rejection samplers stay pseudo-random.
//
// The state gains a word, `sampling`. It is 0 in a state that the model starts itself, which is then
// plain Philox.

import type { Target } from "../../wgsl/template.ts";
import { deviceEngines } from "../../wgsl/random/mod.ts";
import { Catalog, declarationsOf } from "../lang/catalog.ts";
import { bridgeDefinition, isBridge } from "../lang/check/bridge.ts";
import type { Dialect } from "../lang/check/checker.ts";
import { isExpression } from "../lang/tree.ts";
import type { SamplerKind } from "./samplers.ts";

const STATE = "curandStatePhilox4_32_10_t";
const POINTER = "state: ptr<function, lw_State>";

const WIDTHS = [
  { suffix: "", real: "f32", vector: (count: number) => `vec${count}f` },
  { suffix: "_double", real: "double", vector: (count: number) => `double${count}` },
] as const;

/** Calls `declare` for each width and count of a draw, with the end of its name and its type. */
function forEachShape(
  declare: (ending: string, type: string, width: typeof WIDTHS[number], count: number) => string,
): string {
  return WIDTHS.flatMap((width) =>
    [1, 2, 4].map((count) =>
      declare(
        `${count > 1 ? count : ""}${width.suffix}`,
        count > 1 ? width.vector(count) : width.real,
        width,
        count,
      )
    )
  ).join("\n");
}

/** `sampling` is all ones on the second path of a pair. */
const ANTITHETIC = `
fn lw_antithetic_lw_philox_start(seed: ulonglong, path: ulonglong) -> lw_State {
  var state = lw_philox_start(seed, lw_ull(lw_shr64(lw_ull_words(path), 1u)));
  state.sampling = 0u - (path.lo & 1u);
  return state;
}

fn lw_mirrored_f32(x: f32, flip: u32) -> f32 { return bitcast<f32>(bitcast<u32>(x) ^ (flip & lw_sign_bit)); }
fn lw_mirrored_double(x: double, flip: u32) -> double { return lw_double_flip(x, flip & lw_sign_bit); }

fn lw_antithetic_curand_uniform(${POINTER}) -> f32 { return lw_fence(lw_uniform(lw_draw1(state) ^ (*state).sampling)); }

fn lw_antithetic_curand_uniform4(${POINTER}) -> vec4f {
  let x = lw_draw4(state) ^ vec4u((*state).sampling);
  return vec4f(${[..."xyzw"].map((part) => `lw_fence(lw_uniform(x.${part}))`).join(", ")});
}

fn lw_antithetic_curand_uniform_double(${POINTER}) -> double {
  return lw_uniform_end_double(lw_draw1(state) ^ (*state).sampling);
}

fn lw_antithetic_curand_uniform2_double(${POINTER}) -> double2 {
  let x = lw_draw4(state);
  let flip = vec2u((*state).sampling, (*state).sampling >> 11u);
  return double2(lw_cell_middle(lw_mix_53_bits(x.xy) ^ flip, 53u), lw_cell_middle(lw_mix_53_bits(x.zw) ^ flip, 53u));
}

fn lw_antithetic_curand_uniform4_double(${POINTER}) -> double4 {
  let first = lw_antithetic_curand_uniform2_double(state);
  let second = lw_antithetic_curand_uniform2_double(state);
  return double4(first.x, first.y, second.x, second.y);
}
${
  forEachShape((ending, type, { real }, count) => {
    const mirrored = (value: string) => `lw_mirrored_${real}(${value}, (*state).sampling)`;
    const parts = [..."xyzw".slice(0, count)].map((part) => mirrored(`z.${part}`));
    return `
fn lw_antithetic_curand_normal${ending}(${POINTER}) -> ${type} {
  let z = curand_normal${ending}(state);
  return ${count > 1 ? `${type}(${parts.join(", ")})` : mirrored("z")};
}

fn lw_antithetic_curand_log_normal${ending}(${POINTER}, mean: ${real}, stddev: ${real}) -> ${type} {
  return curand_log_normal${ending}(state, mean, ${mirrored("stddev")});
}`;
  })
}`;

/**
 * `sampling` counts the dimensions that are left. The shader's `sobol` holds the dimensions and the
 * logarithm of the replicates.
 *
 * Method:  Owen's scrambling by a hash, after Burley, "Practical Hash-based Owen Scrambling" (2020),
 *          with the steps and constants of Vegdahl's "Building a Better LK Hash". Each bit of a
 *          reversed word then depends on those below it. Doubles take 20 more bits from a hash.
 */
const sobol = (stem: string): string => `
var<private> lw_sobol_code: u32;
var<private> lw_sobol_keys: vec2u;

fn lw_sobol_lw_philox_start(seed: ulonglong, path: ulonglong) -> lw_State {
  let shape = ${stem}params.${stem}sobol;
  let point = lw_shr64(lw_ull_words(path), shape.y).x;
  lw_sobol_code = point ^ (point >> 1u);
  // No path has this subsequence.
  let replicate = path.lo & ((1u << shape.y) - 1u);
  lw_sobol_keys = lw_philox(vec4u(replicate, 0u, 0u, 0xffffffffu), lw_ull_words(seed)).xy;
  var state = lw_philox_start(seed, path);
  // The path adds nothing, but keeps the draws from branching on uniforms alone.
  state.sampling = shape.x + (path.hi >> 31u);
  return state;
}

// The finaliser of Appleby's MurmurHash3.
fn lw_sobol_hash(word: u32) -> u32 {
  let once = (word ^ (word >> 16u)) * 0x85ebca6bu;
  let twice = (once ^ (once >> 13u)) * 0xc2b2ae35u;
  return twice ^ (twice >> 16u);
}

// The next coordinate, as a 64-bit fraction.
fn lw_sobol_next(${POINTER}) -> vec2u {
  let dimension = ${stem}params.${stem}sobol.x - (*state).sampling;
  (*state).sampling -= 1u;
  let at = vec4u(0u, 256u, 512u, 768u) + 1024u * dimension + ((vec4u(lw_sobol_code) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u));
  var x = ${[..."xyzw"].map((part) => `${stem}directions[at.${part}]`).join(" ^ ")};
  let keys = lw_sobol_keys + dimension * 0x9e3779b9u;
  x ^= x * 0x3d20adeau;
  x = (x + lw_sobol_hash(keys.x)) * (lw_sobol_hash(keys.y) | 1u);
  x ^= x * 0x05526c56u;
  x ^= x * 0x53a22864u;
  return vec2u(lw_sobol_hash(x + keys.y), reverseBits(x));
}

// For a state with a dimension left.
fn lw_sobol_normal(${POINTER}) -> f32 { return lw_quantile(lw_sobol_next(state).y); }
${
  [
    ["uniform", "f32", "lw_fence(min(lw_uniform_middle(x.y), 0x1.fffffep-1f))"],
    ["normal", "f32", "lw_quantile(x.y)"],
    ["uniform_double", "double", "lw_cell_middle(lw_shr64(x, 12u), 52u)"],
    ["normal_double", "double", "lw_quantile_of_long(x)"],
  ].map(([name, type, value]) => `
fn lw_sobol_curand_${name}(${POINTER}) -> ${type} {
  if ((*state).sampling == 0u) { return curand_${name}(state); }
  let x = lw_sobol_next(state);
  return ${value};
}`).join("\n")
}

fn lw_sobol_curand_log_normal(${POINTER}, mean: f32, stddev: f32) -> f32 {
  return expf(fma(stddev, lw_sobol_curand_normal(state), mean));
}

fn lw_sobol_curand_log_normal_double(${POINTER}, mean: double, stddev: double) -> double {
  return dexp(dfma(stddev, lw_sobol_curand_normal_double(state), mean));
}
${
  forEachShape((ending, type, { suffix, real }, count) =>
    count === 1 ? "" : ["uniform", "normal", "log_normal"].map((law) => {
      const [parameters, passed] = law === "log_normal"
        ? [`, mean: ${real}, stddev: ${real}`, ", mean, stddev"]
        : ["", ""];
      const draws = Array(count).fill(`lw_sobol_curand_${law}${suffix}(state${passed})`);
      return `fn lw_sobol_curand_${law}${ending}(${POINTER}${parameters}) -> ${type} { return ${type}(${
        draws.join(", ")
      }); }`;
    }).join("\n")
  )
}`;

/** What makes a model draw through a sampler: a rule for its calls, and declarations to link. */
export interface SamplerCode {
  readonly dialect: Dialect;
  readonly extras: ReadonlyMap<string, string>;
}

export function samplerCode(
  kind: Exclude<SamplerKind, "plain">,
  stem: string,
  target: Target,
): SamplerCode {
  const engine = deviceEngines.find(({ stateTypes }) => stateTypes.includes(STATE))!;
  const catalog = Catalog.of(target, engine.module);
  const state = catalog.get(STATE)!.replace(/,?\s*\}$/, ", sampling: u32 }");
  const extras = declarationsOf(
    state + catalog.forTarget(kind === "sobol" ? sobol(stem) : ANTITHETIC),
  );
  const prefix = `lw_${kind}_`;
  const straight = { draw: "lw_sobol_normal", left: "(*state).sampling" };
  const source = kind === "sobol" ? { prefix, straight } : { prefix };
  const dialect: Dialect = {
    claim: () => false,
    mend(_, node) {
      if (!isExpression(node) || !node.routine) return;
      const { routine } = node;
      const name = prefix + routine.name;
      const definition = isBridge(routine)
        ? catalog.forTarget(bridgeDefinition(name, routine.params[1].element!, target, source))
        : extras.get(name);
      if (definition) node.routine = { ...routine, name, definition };
    },
  };
  return { dialect, extras };
}
