import { unroll } from "../../wgsl/template.ts";
import { PACKS_PER_TURN } from "./blocks.wgsl.ts";

const packs = Array.from({ length: PACKS_PER_TURN }, (_, k) => `pack${k}`);
const each = (line: (pack: string) => string) => unroll(packs.length, (k) => line(packs[k]));

/** The arguments of `close_sum`. */
export const TURN_PACKS = packs.join(", ");

/**
 * The sum of a turn's 16 floats, with no addition of doubles, if they are close in size.
 *
 * Method:  scaled so that the largest is below 2^27, each splits into a whole part and 22 bits of
 *          fraction, which are summed as integers.
 * Domain:  finite values, each 0 or within 25 binades of the largest or of 2^-63, whichever is more.
 *          For any others `is_exact` is false.
 * Error:   none. Every partial sum fits a double, so doubles give the same bits, in any order.
 */
export const CLOSE_SUM = `
struct CloseSum { value: double, is_exact: bool }

fn close_sum(${packs.map((pack) => `${pack}: vec4u`).join(", ")}) -> CloseSum {
  var most = vec4u(64u << 24u);
  var least = vec4u(0xffffffffu);
${each((pack) => `  most = max(most, ${pack} * 2u);\n  least = min(least, ${pack} * 2u - 1u);`)}
  let field = max(max(most.x, most.y), max(most.z, most.w)) >> 24u;
  let least_field = min(min(least.x, least.y), min(least.z, least.w)) >> 24u;

  let scale = bitcast<f32>((127u + 153u - field) << 23u);
  var wholes = vec4i();
  var fractions = vec4i();
  var scaled: vec4f;
${
  each((pack) =>
    `  scaled = bitcast<vec4f>(${pack}) * scale;
  wholes += vec4i(scaled);
  fractions += vec4i((scaled - vec4f(vec4i(scaled))) * 0x1p22f);`
  )
}
  let whole = lw_widen(dot(wholes, vec4i(1)));
  let units = lw_add64(lw_shl64(whole, 22u), lw_widen(dot(fractions, vec4i(1))));
  let sum = lw_double_shift(ll2double_rn(lw_ll(units)), i32(field) - 175);
  let signs = ${packs.join(" & ")};
  let zero = lw_double_zero(signs.x & signs.y & signs.z & signs.w & lw_sign_bit);
  let is_exact = (field < 255u) & (least_field + 25u >= field);
  return CloseSum(lw_double_select(sum, zero, all(units == vec2u())), is_exact);
}`;
