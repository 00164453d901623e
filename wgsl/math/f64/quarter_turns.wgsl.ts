import { u32 } from "../../constants.ts";
import { unroll } from "../../template.ts";
import type { SharedModule } from "./backend.ts";
import { TWO_OVER_PI } from "./coefficients.ts";

/** 2 / pi has 37 words, and two words of zeros stand before its point. */
const WORD_COUNT = 39;
/** Six words from any bit offset lie in seven. */
const WINDOW = 7;

const word = (index: number): string => u32(TWO_OVER_PI >> BigInt(32 * (WORD_COUNT - 1 - index)));

/**
 * Moves the window along by the set bits of `offset / 32`. Selects take no
 * memory, and an indexed table takes Mesa 22.3 two seconds to compile.
 */
function slideWindow(): string {
  let words = Array.from({ length: WORD_COUNT }, (_, index) => word(index));
  const lines: string[] = [];
  for (const step of [32, 16, 8, 4, 2, 1]) {
    const from = words;
    words = from.slice(0, WINDOW + step - 1).map((stays, k) => {
      if (k + step >= from.length) return stays;
      const moves = `(offset & ${32 * step}u) != 0u`;
      lines.push(`    let by${step}_${k} = select(${stays}, ${from[k + step]}, ${moves});`);
      return `by${step}_${k}`;
    });
  }
  return [...lines, ...words.map((name, k) => `    word${k} = ${name};`)].join("\n");
}

/**
 * Payne and Hanek's argument reduction: x / (pi / 2) modulo 4, for any finite x >= 1/2.
 *
 * The bits of 2 / pi that only add whole turns are skipped, and the next 192 multiply the
 * significand. No double lies within 2^-62 of a quarter turn, so 64 bits of the fraction are right.
 */
export const quarterTurns: SharedModule = () => `
// The nearest quarter turn, and what is left: significand * 2^(exponent - 63) quarter turns.
struct lw_turn { quadrant: u32, sign: u32, significand: vec2u, exponent: i32 }

fn lw_quarter_turns(x: double) -> lw_turn {
  let offset = min(lw_double_field(x), 2046u) - 1013u;
${unroll(WINDOW, (k) => `  var word${k} = ${word(k)};`)}
  if (offset >= 32u) {
${slideWindow()}
  }
${
  unroll(WINDOW - 1, (k) =>
    `  let part${k} = lw_shl64(vec2u(word${k + 1}, word${k}), offset & 31u).y;`)
}

  // The fraction of a whole turn, in 128 bits.
  let size = lw_double_significand(x);
  let outer = vec4u(lw_mul128(size, vec2u(part5, part4)).zw, lw_mul64(size, vec2u(part1, part0)));
  let turn = lw_add128(outer, lw_mul128(size, vec2u(part3, part2)));

  let quadrant = (turn.w + 0x20000000u) >> 30u;
  let rest = vec4u(turn.xyz, turn.w - (quadrant << 30u));
  let normal = lw_normalize128(rest ^ vec4u(u32(i32(rest.w) >> 31u)));
  return lw_turn(quadrant, rest.w & lw_sign_bit, normal.xy, 1 - i32(normal.z));
}
`;
