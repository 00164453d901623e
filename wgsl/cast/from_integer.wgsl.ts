import { type Module, wgsl } from "../template.ts";
import { inEveryMode } from "./modes.ts";

/** Each integer type, with the sign and the size of an `x` of that type. */
const NARROW = [
  { name: "int", type: "i32", parts: "u32(x) & lw_sign_bit, u32(abs(x))" },
  { name: "uint", type: "u32", parts: "0u, x" },
];
const WIDE = [
  { name: "ll", type: "longlong", parts: "x.hi & lw_sign_bit, lw_ll_magnitude(x)" },
  { name: "ull", type: "ulonglong", parts: "0u, lw_ull_words(x)" },
];

/** The four integer types to floats and doubles, correctly rounded in each mode. Zero gives +0. */
export const fromInteger: Module = (target) => {
  const narrow = NARROW.map(({ name, type, parts }) => {
    const toNearest = name === "uint" ? "lw_word_to_float(x)" : "f32(x)";
    const toFloat = (mode: string) =>
      mode === "rn" ? `lw_fence(${toNearest})` : `lw_word2float(${parts}, lw_${mode})`;
    const toDouble = target.f64 ? "lw_double(f64(x))" : `lw_word2double(${parts})`;
    return `${inEveryMode(`${name}2float`, type, "f32", toFloat)}
fn ${name}2double_rn(x: ${type}) -> double { return ${toDouble}; }`;
  });
  const wide = WIDE.map(({ name, type, parts }) => {
    const toFloat = (mode: string) => `lw_float_from_wide(${parts}, 0, lw_${mode})`;
    const toDouble = (mode: string) =>
      mode === "rn" && target.f64
        ? `lw_double(lw_fence64(f64(${
          name === "ll" ? "i32(x.hi)" : "x.hi"
        }) * 0x1p32lf + f64(x.lo)))`
        : `lw_words2double(${parts}, lw_${mode})`;
    return `${inEveryMode(`${name}2float`, type, "f32", toFloat)}
${inEveryMode(`${name}2double`, type, "double", toDouble)}`;
  });
  return wgsl`
fn lw_word2float(sign: u32, size: u32, mode: u32) -> f32 {
  let zeros = countLeadingZeros(size) & 31u;
  let rounded = lw_float_round(sign, 31 - i32(zeros), size << zeros, mode);
  return bitcast<f32>(select(bitcast<u32>(rounded), 0u, size == 0u));
}

fn lw_word2double(sign: u32, size: u32) -> double {
  let zeros = countLeadingZeros(size) & 31u;
  let top = size << zeros;
  let high = (sign | ((1022u + 31u - zeros) << 20u)) + (top >> 11u);
  return double(vec2u(top << 21u, select(high, 0u, size == 0u)));
}

fn lw_words2double(sign: u32, size: vec2u, mode: u32) -> double {
  let zeros = lw_leading_zeros64(size);
  let field = select(1022u + 63u - zeros, 0u, zeros == 64u);
  return lw_double_assemble(sign, field, lw_shl64(size, zeros & 63u), mode);
}

${[...narrow, ...wide].join("\n")}
`;
};
