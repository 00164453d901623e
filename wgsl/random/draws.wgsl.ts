import type { Draw, WordFormat } from "./formats.ts";

/**
 * A single normal or log-normal: the first of a fresh pair, or the second, which the state keeps.
 * As in cuRAND, each precision has one slot, a value of the other kind is thrown away, and a kept
 * log-normal carries the parameters of the call that made it.
 *
 * The slot's kind changes outside the branch. A compiler then sees that two draws restore it, and
 * drops all the bookkeeping from an unrolled loop.
 */
function single(kind: "normal" | "log_normal", type: "f32" | "double"): string {
  const suffix = type === "f32" ? "" : "_double";
  const parameters = kind === "normal" ? "" : `, mean: ${type}, stddev: ${type}`;
  const tag = kind === "normal" ? "1u" : "2u";
  return `
fn curand_${kind}${suffix}(state: ptr<function, lw_State>${parameters}) -> ${type} {
  let is_kept = ((*state).kept${suffix}_kind & ${tag}) != 0u;
  (*state).kept${suffix}_kind = ~(*state).kept${suffix}_kind & ${tag};
  var value = (*state).kept${suffix};
  if (!is_kept) {
    let pair = curand_${kind}2${suffix}(state${parameters && ", mean, stddev"});
    (*state).kept${suffix} = pair.y;
    value = pair.x;
  }
  return value;
}`;
}

/** The distributions of cuRAND's device API, for an engine that has `lw_draw1`, 2 and 4. */
export function draws(format: WordFormat): string {
  const next = (draw: Draw): string => draw.of(`lw_draw${draw.words}(state)`);
  const fence = format.uniform.endsInFma ? "lw_keepf" : "lw_fence";
  return `
fn curand(state: ptr<function, lw_State>) -> u32 { return ${next(format.bits)}; }

// Fenced, so that the caller's arithmetic is not folded into its rounding.
fn curand_uniform(state: ptr<function, lw_State>) -> f32 {
  return ${fence}(${next(format.uniform)});
}

fn curand_uniform_double(state: ptr<function, lw_State>) -> double {
  return ${next(format.uniformDouble)};
}

fn curand_normal2(state: ptr<function, lw_State>) -> vec2f { return ${next(format.normal)}; }

fn curand_normal2_double(state: ptr<function, lw_State>) -> double2 {
  return ${next(format.normalDouble)};
}

fn lw_log_normal_pair(z: vec2f, mean: f32, stddev: f32) -> vec2f {
  return vec2f(expf(fma(stddev, z.x, mean)), expf(fma(stddev, z.y, mean)));
}

fn curand_log_normal2(state: ptr<function, lw_State>, mean: f32, stddev: f32) -> vec2f {
  return lw_log_normal_pair(curand_normal2(state), mean, stddev);
}

fn curand_log_normal2_double(
  state: ptr<function, lw_State>, mean: double, stddev: double,
) -> double2 {
  let z = curand_normal2_double(state);
  return double2(dexp(dfma(stddev, z.x, mean)), dexp(dfma(stddev, z.y, mean)));
}
${single("normal", "f32")}
${single("normal", "double")}
${single("log_normal", "f32")}
${single("log_normal", "double")}
`;
}
