import { f64, u32 } from "../../wgsl/constants.ts";
import { expectedOf } from "./exact.ts";
import { BOUNDS, type FunctionName, routineOf } from "./functions.ts";
import { referenceSource } from "./reference.wgsl.ts";

export const INPUTS_PER_THREAD = 16;

/** The open interval outside which a function is NaN, if there is one. */
const DOMAINS: Partial<Record<FunctionName, [number, number]>> = {
  sqrt: [0, 2 ** 128],
  rsqrt: [0, 2 ** 128],
  log: [0, 2 ** 128],
  log1p: [-1, 2 ** 128],
  erfcinv: [0, 2],
  normcdfinv: [0, 1],
};

const bitsOf = (x: number): string => u32(new Uint32Array(Float32Array.of(x).buffer)[0]);

/** Arguments that the reference does not take, or at which a function is exactly 0. */
function exactCases(name: FunctionName): string {
  return [0, -0, Infinity, -Infinity, 0.5, 1, -1, 2].flatMap((x) => {
    const { rounded, residual } = expectedOf(name, "f32", x, 0);
    const isRight = Number.isNaN(rounded) ? "is_nan(result)" : `result == ${bitsOf(rounded)}`;
    return residual === 0 ? [`if (bits == ${bitsOf(x)}) { return verdict(${isRight}); }`] : [];
  }).join("\n  ");
}

/** A shader in which each thread tries some arguments and keeps the worst that it has seen. */
export function sweepSource(name: FunctionName): string {
  const [low, high] = DOMAINS[name] ?? [-(2 ** 128), 2 ** 128];
  return `
struct Job { first: u32, stride: u32 }
struct Worst { error: f32, argument: u32, result: u32 }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> worst: array<Worst>;
${referenceSource()}

const WRONG = 0x1p100lf;
fn verdict(is_right: bool) -> f64 { return select(WRONG, 0.0lf, is_right); }
fn is_nan(bits: u32) -> bool { return (bits & 0x7fffffffu) > 0x7f800000u; }

// In ulps. widen takes infinity for 2^128.
fn error_of(bits: u32, result: u32) -> f64 {
  ${exactCases(name)}
  let x = widen(bits);
  if (is_nan(bits) || x <= ${f64(low)} || x >= ${f64(high)}) { return verdict(is_nan(result)); }
  let exact = clamp(exact_${name}(x), -0x1p128lf, 0x1p128lf);
  let is_negative = select(exact, x, exact == 0.0lf) < 0.0lf;
  if (is_nan(result) || is_negative != (result >= 0x80000000u)) { return WRONG; }
  let error = abs(widen(result) - exact) * power_of_two(23 - clamp(binade_of(exact), -126, 127));
  return select(min(error, WRONG), WRONG, ${BOUNDS[name] === 0} && error > 0.5lf);
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var record = worst[id.x];
  for (var k = 0u; k < ${INPUTS_PER_THREAD}u; k++) {
    let bits = (job.first + k * arrayLength(&worst) + id.x) * job.stride;
    let result = bitcast<u32>(${routineOf(name, "f32")}(bitcast<f32>(bits)));
    let error = f32(error_of(bits, result));
    if (error >= record.error) { record = Worst(error, bits, result); }
  }
  worst[id.x] = record;
}`;
}
