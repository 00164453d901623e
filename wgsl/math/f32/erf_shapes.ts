// The forms that the error functions are fitted in. The routines and the fitter both read them.

/** A tail as e^(-decay a^2 + q G(q - 1/2)) / (1 + slope a), where q = a / (a + knee). */
export interface TailShape {
  readonly decay: number;
  /** At most five bits long. */
  readonly slope: number;
  readonly knee: number;
  /** Up to here the tail is a normal number. */
  readonly normalEnd: number;
  /** From here on the tail rounds to 0. */
  readonly end: number;
}

export const ERFC_SHAPE: TailShape = { decay: 1, slope: 1.5, knee: 2, normalEnd: 9, end: 10.125 };
export const NORMCDF_SHAPE: TailShape = {
  decay: 0.5,
  slope: 1.0625,
  knee: 2.75,
  normalEnd: 12.75,
  end: 14.25,
};

/** erf changes method at the first, and rounds to 1 from the second on. */
export const ERF_RANGE = [1, 4] as const;

/**
 * sqrt(stretch) erfinv(x), in w = -log(1 - x^2). The middle is x (base + slope w + P(w - centre)),
 * and the tails are sqrt(stretch w) + T(1 / sqrt(stretch w) - centre).
 */
export interface InverseShape {
  readonly stretch: number;
  readonly base: number;
  readonly slope: number;
}

export const ERFCINV_SHAPE: InverseShape = { stretch: 1, base: 0.875, slope: 0.25 };
export const NORMCDFINV_SHAPE: InverseShape = { stretch: 2, base: 1.25, slope: 0.34375 };

/** The w at which the tails start, and its largest value. */
export const INVERSE_TAIL_RANGE = [5, 103] as const;
export const INVERSE_MIDDLE_CENTRE = 2;
export const INVERSE_TAIL_CENTRE = 0.25;
