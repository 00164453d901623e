import type { Module } from "../template.ts";

function builtinsOf(prefix: "ull" | "ll", type: string): string {
  const [name, words] = [`lw_${prefix}`, `lw_${prefix}_words`];
  const ofCount = (operation: string, count: string) =>
    `fn ${name}_${operation}(a: ${type}) -> ${type} { return ${type}(${count}, 0u); }`;
  // The highest bit that differs from the sign.
  const magnitude = prefix === "ll" ? `${words}(a) ^ vec2u(u32(i32(a.hi) >> 31u))` : `${words}(a)`;
  return `
fn ${name}_select(if_false: ${type}, if_true: ${type}, condition: bool) -> ${type} {
  return ${name}(select(${words}(if_false), ${words}(if_true), condition));
}

fn ${name}_clamp(a: ${type}, low: ${type}, high: ${type}) -> ${type} {
  return ${prefix}_min(${prefix}_max(a, low), high);
}

${ofCount("count_one_bits", "countOneBits(a.lo) + countOneBits(a.hi)")}
${ofCount("count_leading_zeros", `lw_leading_zeros64(${words}(a))`)}
${ofCount("count_trailing_zeros", `lw_leading_zeros64(reverseBits(${words}(a).yx))`)}

fn ${name}_reverse_bits(a: ${type}) -> ${type} { return ${name}(reverseBits(${words}(a).yx)); }

fn ${name}_first_leading_bit(a: ${type}) -> ${type} {
  return ${name}(lw_widen(63 - i32(lw_leading_zeros64(${magnitude}))));
}

fn ${name}_first_trailing_bit(a: ${type}) -> ${type} {
  let zeros = i32(${name}_count_trailing_zeros(a).lo);
  return ${name}(lw_widen(select(zeros, -1, zeros == 64)));
}`;
}

/** WGSL's builtins on 64-bit integers. All are exact, and mean what they do on 32 bits. */
export const longBuiltins: Module = () => `
${builtinsOf("ull", "ulonglong")}
${builtinsOf("ll", "longlong")}

fn lw_ull_neg(a: ulonglong) -> ulonglong { return ull_sub(ull(0u), a); }
fn lw_ull_abs(a: ulonglong) -> ulonglong { return a; }
fn lw_ll_sign(a: longlong) -> longlong { return lw_ll_clamp(a, ll(-1), ll(1)); }
`;
