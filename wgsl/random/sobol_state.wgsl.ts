import { double } from "../constants.ts";
import { type Module, unroll, wgsl } from "../template.ts";
import { LONG_WORDS, SINGLE_WORDS } from "./formats.ts";
import { quantileCalls } from "./laws/calls.wgsl.ts";
import { inWidth } from "./laws/widths.ts";

/**
 * As in cuRAND, inversion below a rate of 1000, and a rounded normal from there. Half of
 * exp(-lambda) scales the uniform instead, so that nothing underflows.
 */
const poisson = (isLong: boolean): string =>
  inWidth(
    "f64",
    `
fn curand_poisson(state: ptr<function, lw_State>, lambda: double) -> u32 {
  if (!dge(lambda, real(0.0))) { return 0u; }
  if (dge(lambda, real(1000.0))) { return lw_rounded_normal(lambda, curand_normal_double(state)); }
  var term = dexp(real(-0.5 * lambda));
  // cuRAND takes the middle of a 32-bit point's cell, and a quarter of the way into a 53-bit one.
  let u = dsub(lw_unit_W(lw_word_W(state)), ${double(isLong ? 2 ** -55 : 2 ** -54)});
  let goal = real(dmin(u, ${double(1 - 2 ** -40)}) / term);
  var sum = term;
  var count = 0u;
  while (count < 1400u && dlt(sum, goal)) {
    count++;
    term = real(term * lambda / uint2double_rn(count));
    sum = dadd(sum, term);
  }
  return count;
}`,
  );

const COMMON_BITS = 4;

/**
 * One dimension of Sobol points in cuRAND's device API, in Gray-code order. Each value takes one
 * point. Points and uniforms are cuRAND's bits.
 */
export function sobolState(name: string, bits: 32 | 64, isScrambled: boolean): Module {
  return () => {
    const isLong = bits === 64;
    const [word, whole] = isLong ? ["vec2u", "ulonglong"] : ["u32", "u32"];
    const wordOf = (x: string) => isLong ? `lw_ull_words(${x})` : x;
    const sum = (a: string, b: string) => isLong ? `lw_add64(${a}, ${b})` : `${a} + ${b}`;
    const directionAt = (bit: number) => wordOf(`(*state).directions[${bit}]`);
    const pick = (bit: number) =>
      `direction = select(direction, ${directionAt(bit)}, bit == ${bit}u);`;
    const grayWord = (bit: number) => isLong ? `gray.${"xy"[bit >> 5]}` : "gray";
    const format = isLong ? LONG_WORDS : SINGLE_WORDS;
    const next = "lw_next_point(state)";
    const [STATE, vectors] = ["state: ptr<function, lw_State>", `curandDirectionVectors${bits}_t`];
    return wgsl`
alias ${vectors} = array<${whole}, ${bits}>;

// The padding aligns it as the other states are.
struct ${name}_t { padding: vec4u, directions: ${vectors}, index: ${word}, point: ${word}, shift: ${word} }
alias ${name} = ${name}_t;
alias lw_State = ${name}_t;

// A software driver takes many seconds to compile an index into a local array, and not these selects.
// Most points need one of the first few.
fn lw_direction(${STATE}, bit: u32) -> ${word} {
  var direction = ${word}();
${unroll(COMMON_BITS, (n) => `  ${pick(n)}`)}
  if (bit >= ${COMMON_BITS}u) {
${unroll(bits - COMMON_BITS, (n) => `    ${pick(COMMON_BITS + n)}`)}
  }
  return direction;
}

// NVIDIA's compiler (580) gave garbage for this as a loop with 64-bit shifts.
fn skipahead(n: ${whole}, ${STATE}) {
  let index = ${sum("(*state).index", wordOf("n"))};
  let gray = index ^ ${isLong ? "lw_shr64(index, 1u)" : "(index >> 1u)"};
  var point = (*state).shift;
${unroll(bits, (n) => `  point ^= ${directionAt(n)} * ((${grayWord(n)} >> ${n % 32}u) & 1u);`)}
  (*state).index = index;
  (*state).point = point;
}

fn curand_init(
  directions: ${vectors}, ${isScrambled ? `scramble: ${whole},` : ""} offset: ${whole}, ${STATE},
) {
  (*state).directions = directions;
  (*state).index = ${word}();
  (*state).shift = ${isScrambled ? wordOf("scramble") : `${word}()`};
  skipahead(offset, state);
}

fn lw_next_point(${STATE}) -> ${word} {
  let point = (*state).point;
  let zeros = ~(*state).index;
#if ${isLong}
  let bit = select(countTrailingZeros(zeros.x), 32u + countTrailingZeros(zeros.y), zeros.x == 0u);
#else
  let bit = countTrailingZeros(zeros);
#endif
  (*state).point = point ^ lw_direction(state, min(bit, ${bits - 1}u));
  (*state).index = ${sum("(*state).index", isLong ? "vec2u(1u, 0u)" : "1u")};
  return point;
}

fn curand(${STATE}) -> ${whole} { return ${isLong ? `lw_ull(${next})` : next}; }
fn curand_uniform(${STATE}) -> f32 { return lw_fence(${format.uniform.of(next)}); }
fn curand_uniform_double(${STATE}) -> double { return ${format.uniformDouble.of(next)}; }
fn curand_normal(${STATE}) -> f32 { return ${format.normal.of(next)}; }
fn curand_normal_double(${STATE}) -> double { return ${format.normalDouble.of(next)}; }

fn curand_log_normal(${STATE}, mean: f32, stddev: f32) -> f32 {
  return expf(fma(stddev, curand_normal(state), mean));
}

fn curand_log_normal_double(${STATE}, mean: double, stddev: double) -> double {
  return dexp(dfma(stddev, curand_normal_double(state), mean));
}
${poisson(isLong)}

fn lw_word_f32(${STATE}) -> u32 { return ${next}${isLong ? ".y" : ""}; }
fn lw_word_f64(${STATE}) -> vec2u { return ${isLong ? next : `vec2u(0x80000000u, ${next})`}; }
${quantileCalls()}
`;
  };
}
