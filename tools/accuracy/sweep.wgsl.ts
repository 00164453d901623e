import { shader, WORKGROUP_SIZE } from "../../src/run/shader.ts";
import { f64, u32 } from "../../wgsl/constants.ts";
import { expectedOf } from "./exact.ts";
import { BOUNDS, type FunctionName, routineOf } from "./functions.ts";
import { referenceSource } from "./reference.wgsl.ts";
import { linkVariant, type Variant } from "./variants.ts";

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
export const sweepShader = shader((target, name: FunctionName, variant: Variant) => ({
  label: `the sweep of ${name}`,
  params: { first: "u32", stride: "u32" },
  arrays: { worst: { type: "Worst", access: "read_write" } },
  declarations: judging(name),
  main: `
  let thread = group * ${WORKGROUP_SIZE}u + local_index;
  var record = worst[thread];
  for (var k = 0u; k < ${INPUTS_PER_THREAD}u; k++) {
    let bits = (params.first + k * arrayLength(&worst) + thread) * params.stride;
    let result = bitcast<u32>(${routineOf(name, "f32")}(bitcast<f32>(bits)));
    let error = f32(error_of(bits, result));
    if (error >= record.error) { record = Worst(error, bits, result); }
  }
  worst[thread] = record;`,
  link: (bindings: string, rest: string) => linkVariant(bindings + rest, target, variant),
}));

/** Declares `error_of`, for an argument and the result that the function gave. */
function judging(name: FunctionName): string {
  const [low, high] = DOMAINS[name] ?? [-(2 ** 128), 2 ** 128];
  return `
struct Worst { error: f32, argument: u32, result: u32 }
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
}`;
}
