// Remez's exchange algorithm on a fixed grid.

import { type Real, real } from "../mpfr/real.ts";

/** A point at which |weight (polynomial(x) - value)| is to be small. Weights are positive. */
export interface Sample {
  readonly x: Real;
  readonly value: Real;
  readonly weight: Real;
}

/** Solves the system whose augmented matrix is `rows`, by elimination with partial pivoting. */
function solve(rows: Real[][]): Real[] {
  const size = rows.length;
  for (let column = 0; column < size; column++) {
    const candidates = rows.splice(column);
    rows.push(...candidates.sort((a, b) => b[column].abs().sub(a[column].abs()).sign()));
    const pivot = rows[column];
    for (const row of rows.slice(column + 1)) {
      const factor = row[column].div(pivot[column]);
      for (let k = column + 1; k <= size; k++) row[k] = row[k].sub(factor.mul(pivot[k]));
    }
  }
  const solution: Real[] = [];
  for (let column = size - 1; column >= 0; column--) {
    let rest = rows[column][size];
    for (let k = column + 1; k < size; k++) rest = rest.sub(rows[column][k].mul(solution[k]));
    solution[column] = rest.div(rows[column][column]);
  }
  return solution;
}

/** The polynomial whose error has one size and alternating signs at `reference`, and that size. */
function level(reference: readonly Sample[]): { coefficients: Real[]; size: number } {
  const coefficients = solve(reference.map(({ x, value, weight }, index) => {
    const row = [real(1)];
    while (row.length < reference.length - 1) row.push(row.at(-1)!.mul(x));
    return [...row, real(index % 2 ? 1 : -1).div(weight), value];
  }));
  const size = Math.abs(coefficients.pop()!.toNumber());
  return { coefficients, size };
}

/** The places of `count` large errors of alternating sign, the largest among them; or fewer. */
function alternatingPeaks(errors: readonly number[], count: number): number[] {
  const peaks: number[] = [];
  const size = (peak: number) => Math.abs(errors[peaks.at(peak)!]);
  errors.forEach((error, index) => {
    if (peaks.length === 0 || error > 0 !== errors[peaks.at(-1)!] > 0) peaks.push(index);
    else if (Math.abs(error) > size(-1)) peaks[peaks.length - 1] = index;
  });
  while (peaks.length > count) {
    const least = peaks.reduce((best, _, k) => size(k) < size(best) ? k : best, 0);
    if (peaks.length === count + 1 || least === 0 || least === peaks.length - 1) {
      peaks.splice(size(0) < size(-1) ? 0 : -1, 1);
    } else peaks.splice(size(least - 1) < size(least + 1) ? least - 1 : least, 2);
  }
  return peaks;
}

export function errorsOf(coefficients: readonly Real[], samples: readonly Sample[]): number[] {
  return samples.map(({ x, value, weight }) =>
    x.polynomial(coefficients).sub(value).mul(weight).toNumber()
  );
}

export const largest = (errors: readonly number[]): number => Math.max(...errors.map(Math.abs));

/** The `count` coefficients, lowest power first, with the least worst error over `samples`. */
export function remez(samples: readonly Sample[], count: number): Real[] {
  let reference = Array.from(
    { length: count + 1 },
    (_, k) => Math.floor((k + 0.4) / (count + 1) * samples.length),
  );
  for (let round = 0; round < 100; round++) {
    const { coefficients, size } = level(reference.map((index) => samples[index]));
    const errors = errorsOf(coefficients, samples);
    reference = alternatingPeaks(errors, count + 1);
    // The signs stop alternating only when the fit is exact to the working precision.
    if (largest(errors) <= size * 1.001 || reference.length <= count) return coefficients;
  }
  throw new Error(`Remez's algorithm did not converge on ${count} coefficients`);
}
