import {
  ERF_RANGE,
  ERFC_SHAPE,
  ERFCINV_SHAPE,
  INVERSE_MIDDLE_CENTRE,
  INVERSE_TAIL_CENTRE,
  INVERSE_TAIL_RANGE,
  type InverseShape,
  NORMCDF_SHAPE,
  NORMCDFINV_SHAPE,
  type TailShape,
} from "../../../wgsl/math/f32/erf_shapes.ts";
import {
  type Constant,
  type Constants,
  erfcinv,
  erfcx,
  F32,
  polynomial,
  type Real,
  real,
} from "../spec.ts";

export const output = "wgsl/math/f32/erf_coefficients.ts";

function tail(name: string, { decay, slope, knee, end }: TailShape): Constant {
  return polynomial(`G for ${name}.`, {
    f: (v) => {
      const q = v.add(0.5);
      const a = q.mul(knee).div(real(1).sub(q));
      return erfcx(a.mul(real(decay).sqrt())).mul(a.mul(slope).add(1)).log().div(q);
    },
    weight: (v) => v.add(0.5),
    interval: [-0.5, end / (end + knee) - 0.5],
    degree: 10,
    format: F32,
  });
}

/** The x for which w = -log(1 - x^2). */
const argumentAt = (w: Real): Real => w.neg().expm1().neg().sqrt();

/** sqrt(stretch) erfinv(x), by way of 1 - x = e^-w / (1 + x), which does not cancel. */
function inverseAt(w: Real, stretch: number): Real {
  return erfcinv(w.neg().exp().div(argumentAt(w).add(1))).mul(real(stretch).sqrt());
}

function inverseMiddle(name: string, { stretch, base, slope }: InverseShape): Constant {
  const line = (v: Real) => v.add(INVERSE_MIDDLE_CENTRE).mul(slope).add(base);
  return polynomial(`P for ${name}.`, {
    f: (v) => {
      const w = v.add(INVERSE_MIDDLE_CENTRE);
      return inverseAt(w, stretch).div(argumentAt(w)).sub(line(v));
    },
    weight: (v, rest) => real(1).div(line(v).add(rest)),
    interval: [-INVERSE_MIDDLE_CENTRE, INVERSE_TAIL_RANGE[0] - INVERSE_MIDDLE_CENTRE],
    degree: 9,
    format: F32,
  });
}

function inverseTail(name: string, { stretch }: InverseShape): Constant {
  const [high, low] = INVERSE_TAIL_RANGE.map((w) =>
    real(stretch * w).rsqrt().sub(INVERSE_TAIL_CENTRE)
  );
  const rootAt = (v: Real) => real(1).div(v.add(INVERSE_TAIL_CENTRE));
  return polynomial(`T for ${name}.`, {
    f: (v) => inverseAt(rootAt(v).pow(2).div(stretch), stretch).sub(rootAt(v)),
    weight: (v, rest) => real(1).div(rootAt(v).add(rest)),
    interval: [low, high],
    degree: 10,
    format: F32,
  });
}

export function constants(): Constants {
  const [near, far] = ERF_RANGE;
  return {
    ERF_NEAR: polynomial("erf(x) / x - 1 in z = x^2.", {
      f: (z) => z.sqrt().erf().div(z.sqrt()).sub(1),
      weight: (_, rest) => real(1).div(rest.add(1)),
      interval: [0, near ** 2],
      degree: 6,
      format: F32,
    }),
    ERF_FAR: polynomial("log erfc(a), in the distance of a from where it takes over.", {
      f: (v) => v.add(near).erfc().log(),
      weight: (_, logarithm) => logarithm.exp(),
      interval: [0, far - near],
      degree: 6,
      format: F32,
    }),
    ERFC_TAIL: tail("erfc", ERFC_SHAPE),
    NORMCDF_TAIL: tail("normcdf", NORMCDF_SHAPE),
    ERFCINV_MIDDLE: inverseMiddle("erfcinv", ERFCINV_SHAPE),
    ERFCINV_TAIL: inverseTail("erfcinv", ERFCINV_SHAPE),
    NORMCDFINV_MIDDLE: inverseMiddle("normcdfinv", NORMCDFINV_SHAPE),
    NORMCDFINV_TAIL: inverseTail("normcdfinv", NORMCDFINV_SHAPE),
  };
}
