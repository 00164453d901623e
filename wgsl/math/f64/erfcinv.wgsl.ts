import { double, highWord } from "../../constants.ts";
import { type Backend, type SharedModule, sizeReaches } from "./backend.ts";
import {
  ERFCINV_CENTRE,
  ERFCINV_TAIL,
  LN2_SHORT,
  NORMCDFINV_CENTRE,
  SQRT2,
} from "./coefficients.ts";

/** A function of p that is a multiple of erfcinv(p 2^shift). */
interface Inverse {
  readonly name: string;
  readonly shift: number;
  /** 1 if it rises with p, and -1 if it falls. */
  readonly direction: number;
  /** Its ratio to the distance of p from the middle, as a polynomial. */
  readonly centre: readonly [readonly number[], ...number[]];
  /** The multiple's size, unless that is 1. */
  readonly factor?: readonly number[];
}

const INVERSES: readonly Inverse[] = [
  { name: "erfcinv", shift: 0, direction: -1, centre: ERFCINV_CENTRE },
  { name: "normcdfinv", shift: 1, direction: 1, centre: NORMCDFINV_CENTRE, factor: SQRT2 },
];

function inverse({ real, wide, polynomial }: Backend, each: Inverse): string {
  const { name, shift, direction, centre: [value, ...slope], factor } = each;
  const top = 2 ** (1 - shift);
  const [low, high] = [top * 2 ** -11, top * (1 - 2 ** -11)].map(highWord);
  const size = factor
    ? `lw_wide_mul_real(lw_erfcinv_in_tail(t), ${wide(factor)})`
    : "lw_wide_real(lw_erfcinv_in_tail(t))";
  return `
${polynomial(`lw_${name}_slope`, slope, 3.13)}

fn d${name}(p: double) -> double {
  let x = lw_real_of(lw_opaque(p));
  let is_tail = p.bits.y - ${low} >= ${high} - ${low};
  var argument = lw_scaled_double(lw_real_round(lw_real_parabola(x, ${real(top)})), ${2 * shift});
  if (is_tail) {
    let mirrored = lw_real_add(lw_real_scale(x, ${real(-1)}), ${real(top)});
    argument = lw_double_split(lw_double_select(p, lw_real_round(mirrored), ${
    sizeReaches("p", 0.5)
  }));
    argument.count += ${shift};
  }
  let t = lw_erfcinv_variable(argument);
  if (is_tail) {
    let is_negative = ${sizeReaches("p", 0.5)} == ${direction < 0};
    return lw_finish_tail(lw_real_round(${size}), is_negative, p, ${double(top)});
  }
  let ratio = lw_wide_fma(lw_${name}_slope(lw_wide_head(t)), t, ${wide(value)});
  let distance = lw_ordered_sum(${real(-direction * top / 2)}, lw_real_scale(x, ${
    real(direction)
  }));
  return lw_real_round(lw_wide_mul_real(distance, ratio));
}`;
}

/**
 * derfcinv(p): the inverse of erfc. dnormcdfinv(p) = -sqrt(2) erfcinv(2p).
 *
 * Method:  from 2^-10 to 2 - 2^-10, (1 - p) times a polynomial in w = -log(p (2 - p)), which is Mike
 *          Giles's form. In the tails, with w = -log(p), sqrt(w) times a polynomial in w^(-1/4).
 * Domain:  p from 0 to 2, or to 1, subnormals included. The ends give infinities, and the rest NaN.
 * Error:   1.16 ulp (derfcinv) and 1.32 ulp (dnormcdfinv), over 2^20 inputs on an H100.
 */
export const erfcinv: SharedModule = (backend) => {
  const { real, polynomial } = backend;
  return `
// -log(x) - 25/8, whose leading part is exact.
fn lw_erfcinv_variable(x: lw_scaled_double) -> lw_wide {
  let reduced = lw_log_reduce(x);
  let k = lw_real_of_integer(-reduced.count);
  let rest = lw_real_fma(k, ${real(LN2_SHORT[1])}, lw_real_scale(lw_log_real(reduced.value), ${
    real(-1)
  }));
  return lw_ordered_sum(lw_real_fma(k, ${real(LN2_SHORT[0])}, ${real(-25 / 8)}), rest);
}

${polynomial("lw_erfcinv_tail", ERFCINV_TAIL, 0.216)}

fn lw_erfcinv_in_tail(t: lw_wide) -> lw_wide {
  let root = lw_wide_sqrt(lw_wide_add(t, lw_wide_of(${real(25 / 8)})));
  let excess = lw_erfcinv_tail(lw_real_add(lw_real_rsqrt(lw_wide_head(root)), ${real(-13 / 32)}));
  return lw_wide_fma(excess, root, root);
}

// Gives a result in the tails its sign. The domain's ends give infinities, and numbers beyond NaN.
fn lw_finish_tail(size: double, is_negative: bool, p: double, top: double) -> double {
  let is_end = lw_double_is_zero(p) | all(p.bits == top.bits);
  let inside = lw_double_select(size, lw_double_nan, p.bits.y >= top.bits.y);
  return lw_double_flip(lw_double_select(inside, lw_double_infinity(0u), is_end), u32(is_negative) << 31u);
}
${INVERSES.map((each) => inverse(backend, each)).join("\n")}
`;
};
