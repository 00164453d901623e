import { f32, u32 } from "../../constants.ts";
import { type Module, wgsl } from "../../template.ts";
import { horner } from "../horner.ts";
import { LN2_SHORT } from "./coefficients.ts";
import { EXCEPTIONS } from "./exceptions.ts";

/** The functions that a reproducible target rounds correctly. */
export const CORRECTLY_ROUNDED = `exp exp2 exp10 expm1 log log2 log10 log1p rsqrt cbrt sin cos tan
  sinpi cospi asin acos atan sinh cosh tanh asinh acosh atanh erf erfc`.split(/\s+/);

const OTHER_UNARY = "erfinv erfcinv erfcx normcdf normcdfinv lgamma tgamma digamma".split(" ");
const BINARY = ["pow", "hypot", "atan2"];

function unary(name: string, own: string = `${name}f`): string {
  const mends = (EXCEPTIONS[name] ?? []).map(([argument, result]) =>
    `\n  bits = select(bits, ${u32(result)}, bitcast<u32>(x) == ${u32(argument)});`
  );
  return `
fn ${own}(x: f32) -> f32 {
  var bits = lw_nearest_float_bits(d${name}(float2double(x)));${mends.join("")}
  return bitcast<f32>(bits);
}`;
}

const binary = (name: string): string => `
fn ${name}f(x: f32, y: f32) -> f32 {
  return bitcast<f32>(lw_nearest_float_bits(d${name}(float2double(x), float2double(y))));
}`;

const SIXTH = Math.fround(1 / 6);

/** (e^r - 1 - r - r^2 / 2) / r^3, less `SIXTH`: Taylor's series. */
const EXP_REST = [1 / 6 - SIXTH, 1 / 24, 1 / 120, 1 / 720, 1 / 5040, 1 / 40320, 1 / 362880];

/** Models call this most, so it is tried in pairs of floats, and kept unless it is close to a tie. */
const QUICK_EXP = `
fn expf(argument: f32) -> f32 {
  let x = lw_fence(argument);
  let k = lw_nearest_wholef(x, ${f32(Math.LOG2E)});
  let near = lw_fused(k.value, ${f32(-LN2_SHORT[0])}, x);
  let r = lw_fused(k.value, ${f32(-LN2_SHORT[1])}, near);
  let lost = lw_fused(k.value, ${f32(-LN2_SHORT[1])}, lw_plusf(near, -r));

  let square = lw_productf(r, r);
  let cube = lw_productf(square.x, r);
  let cubic = lw_productf(cube.x, ${f32(SIXTH)});
  let first = lw_ordered_sumf(1.0, r);
  let second = lw_ordered_sumf(first.x, lw_timesf(square.x, 0.5));
  let third = lw_ordered_sumf(second.x, cubic.x);
  let rest = ${horner("r", EXP_REST)};
  var low = fma(fma(square.y, r, cube.y), ${f32(SIXTH)} + rest, fma(square.y, 0.5, cubic.y));
  low = lw_keepf(fma(lost, fma(cube.x, rest, third.x), low) + (first.y + second.y + third.y));
  low = lw_fused(cube.x, rest, low);

  let margin = lw_keepf(fma(abs(cube.x), 0x1p-27f, 0x1p-34f));
  let above = lw_plusf(third.x, lw_plusf(low, margin));
  let below = lw_plusf(third.x, lw_plusf(low, -margin));
  var result = bitcast<f32>(bitcast<u32>(above) + (k.bits << 23u));
  if ((above != below) | (lw_float_magnitude(x) >= bitcast<u32>(87.0f))) { result = lw_slow_expf(x); }
  return result;
}`;

/**
 * The f32 functions of a reproducible target, which come before the usual ones.
 *
 * Method:  the double routine, rounded once. The few arguments at which that lands on the wrong side
 *          of a tie are looked up.
 * Domain:  every f32.
 * Error:   half an ulp for those in `CORRECTLY_ROUNDED`, and for the rest at most 2^-27 ulp more.
 */
export const rounded: Module = ({ reproducible, fusedF32 }) =>
  !reproducible ? "" : wgsl`
fn lw_nearest_float_bits(x: double) -> u32 {
  return select(bitcast<u32>(double2float_rn(x)), 0x7fc00000u, disnan(x));
}

#if ${fusedF32}
${unary("exp", "lw_slow_expf")}
${QUICK_EXP}
#else
${unary("exp")}
#endif
${[...CORRECTLY_ROUNDED.slice(1), ...OTHER_UNARY].map((name) => unary(name)).join("\n")}
${BINARY.map(binary).join("\n")}

fn sincosf(x: f32) -> vec2f { return vec2f(sinf(x), cosf(x)); }
fn sincospif(x: f32) -> vec2f { return vec2f(sinpif(x), cospif(x)); }
`;
