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
  const leastGap = Math.exp(-INVERSE_TAIL_RANGE[0]);
  const direction = isRising ? -1 : 1;
  return `
fn lw_${name}_tail(p: f32, quick_w: f32) -> f32 {
  let bits = bitcast<u32>(p);
  let is_high = bitcast<i32>(p) > bitcast<i32>(${f32(top / 2)});
  let sign = select(0u, lw_sign_bit, is_high != ${isRising});
  var w = quick_w;
  if (!lw_is_betweenf(bits, 0x1p-126f, ${f32(top * (1 - 2 ** -24))})) {
    let is_at_end = lw_is_zerof(p) || bits == bitcast<u32>(${f32(top)});
    if (is_at_end) { return bitcast<f32>(sign | lw_infinityf); }
    if (!lw_is_subnormalf(bits)) { return lw_float_from_bits(lw_nanf); }
    w = -lw_quick_logf(lw_normalizef(bits) + (${Math.log2(4 / top)}u << 23u));
  }
  let square = lw_timesf(w, ${f32(stretch)});
  let inverse_root = lw_inverse_rootf(square);
  let root = lw_timesf(square, inverse_root);
  let v = lw_plusf(inverse_root, ${f32(-INVERSE_TAIL_CENTRE)});
  let rest = fma(lw_fused(-root, root, square), 0.5 * inverse_root, ${horner("v", tail)});
  return bitcast<f32>(sign | bitcast<u32>(lw_plusf(root, lw_keepf(rest))));
}

fn lw_${name}_middle(x: vec2f, w: f32) -> f32 {
  let v = lw_plusf(w, ${f32(-INVERSE_MIDDLE_CENTRE)});
  let line = lw_keepf(fma(w, ${f32(slope)}, ${f32(base)}));
  let line_lost = lw_fused(w, ${f32(slope)}, lw_plusf(-line, ${f32(base)}));
  let rest = lw_plusf(line_lost, ${horner("v", middle)});
  return lw_fused(x.x, line, lw_keepf(fma(x.x, rest, x.y * line)));
}

fn ${name}(argument: f32) -> f32 {
  let p = lw_keepf(argument);
  let a = lw_timesf(p, ${f32(2 / top)});
  // The bits of 1 - x^2, for x = 1 - a.
  let gap = bitcast<u32>(lw_fused(-a, a, a + a));
  let w = -lw_quick_logf(gap);
  if (!lw_is_betweenf(gap, ${f32(leastGap)}, 1.0)) { return lw_${name}_tail(p, w); }

  let x = lw_ordered_sumf(${f32(direction)}, a * ${f32(-direction)});
  return lw_${name}_middle(x, w);
}`;
}

/**
 * erfcinvf(p) and normcdfinvf(p), the inverses of erfc and normcdf.
 *
 * Method:  both are multiples of erfinv(x), for an x that is linear in p. As in Mike Giles's
 *          erfinv, the variable is w = -log(1 - x^2). The leading terms are carried as pairs
 *          (erf_shapes.ts).
 * Domain:  0 to 2 and 0 to 1, with infinities at the ends and NaN outside. The outer 0.34% of the
 *          range takes a branch.
 * Error:   1.22 ulp (erfcinvf) and 1.23 (normcdfinvf), over all inputs on an H100.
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
