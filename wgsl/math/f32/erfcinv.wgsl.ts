import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import {
  ERFCINV_MIDDLE,
  ERFCINV_TAIL,
  NORMCDFINV_MIDDLE,
  NORMCDFINV_TAIL,
} from "./erf_coefficients.ts";
import {
  ERFCINV_SHAPE,
  INVERSE_MIDDLE_CENTRE,
  INVERSE_TAIL_CENTRE,
  INVERSE_TAIL_RANGE,
  type InverseShape,
  NORMCDFINV_SHAPE,
} from "./erf_shapes.ts";

interface Inverse {
  readonly name: string;
  /** Arguments run from 0 to this. */
  readonly top: 1 | 2;
  readonly isRising: boolean;
  readonly shape: InverseShape;
  readonly middle: readonly number[];
  readonly tail: readonly number[];
}

function inverse({ name, top, isRising, shape, middle, tail }: Inverse): string {
  const { stretch, base, slope } = shape;
  return `
fn ${name}(argument: f32) -> f32 {
  let p = lw_fence(argument);
  let bits = bitcast<u32>(p);
  let is_negative = bitcast<i32>(p) ${isRising ? "<" : ">"} bitcast<i32>(${f32(top / 2)});
  let sign = select(0u, lw_sign_bit, is_negative);
  let a = min(p, lw_fence(${f32(top)} - p)) * ${f32(2 / top)};
  // The bits of 1 - x^2, for x = 1 - a.
  var gap = bitcast<u32>(lw_fused(-a, a, a + a));
  if (bits - lw_least_normalf >= bitcast<u32>(${f32(top)}) - lw_least_normalf) {
    if (lw_is_zerof(p) || bits == bitcast<u32>(${f32(top)})) {
      return bitcast<f32>(sign | lw_infinityf);
    }
    if (!lw_is_subnormalf(bits)) { return lw_float_from_bits(lw_nanf); }
    gap = lw_normalizef(bits) + (${Math.log2(4 / top)}u << 23u);
  }
  let w = -lw_fence(lw_logf_ordinary(gap));

  var size: f32;
  if (w < ${f32(INVERSE_TAIL_RANGE[0])}) {
    let x = lw_ordered_sumf(1.0, -a);
    let v = w - ${f32(INVERSE_MIDDLE_CENTRE)};
    let line = lw_fence(fma(w, ${f32(slope)}, ${f32(base)}));
    let line_lost = lw_fused(w, ${f32(slope)}, lw_fence(${f32(base)} - line));
    let rest = lw_fence(line_lost) + ${horner("v", middle)};
    size = lw_fused(x.x, line, lw_fence(fma(x.x, rest, x.y * line)));
  } else {
    let square = w * ${f32(stretch)};
    let inverse_root = lw_inverse_rootf(square);
    let root = lw_fence(square * inverse_root);
    let v = lw_fence(inverse_root - ${f32(INVERSE_TAIL_CENTRE)});
    let rest = ${horner("v", tail)};
    size = root + lw_fence(fma(lw_fused(-root, root, square), 0.5 * inverse_root, rest));
  }
  return bitcast<f32>(sign | lw_float_magnitude(size));
}`;
}

/**
 * erfcinvf(p) and normcdfinvf(p), the inverses of erfc and normcdf.
 *
 * Method:  both are multiples of erfinv(x), where 1 - x is p's distance from the nearer end of its
 *          range. As in Giles's "Approximating the erfinv function", the variable is
 *          w = -log(1 - x^2). The leading terms are carried as pairs (erf_shapes.ts).
 * Domain:  0 to 2 and 0 to 1, with infinities at the ends and NaN outside. The outer 0.34% of the
 *          range takes a branch.
 */
export const erfcinv: Module = () =>
  inverse({
    name: "erfcinvf",
    top: 2,
    isRising: false,
    shape: ERFCINV_SHAPE,
    middle: ERFCINV_MIDDLE,
    tail: ERFCINV_TAIL,
  }) + inverse({
    name: "normcdfinvf",
    top: 1,
    isRising: true,
    shape: NORMCDFINV_SHAPE,
    middle: NORMCDFINV_MIDDLE,
    tail: NORMCDFINV_TAIL,
  });
