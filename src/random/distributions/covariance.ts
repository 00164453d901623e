import { FINITE } from "../../../wgsl/random/laws/table.ts";
import { checkList, checkNumbers } from "./parameters.ts";

const WHAT = "multivariateNormal's covariance";
export const MOST_COLUMNS = 1024;

/** In correlations. A singular matrix that has been rounded to f32 still passes. */
const TOLERANCE = 1e-6;

/** The rows of a covariance, which is given as rows or as one list. */
export function checkCovariance(given: unknown): Float64Array[] {
  const list = checkList(WHAT, given, MOST_COLUMNS ** 2);
  const isFlat = typeof list[0] !== "object";
  const size = isFlat ? Math.floor(Math.sqrt(list.length)) : list.length;
  if (isFlat && size * size !== list.length) {
    throw new RangeError(`${WHAT} must be square; got ${list.length} values`);
  }
  const flat = isFlat ? Array.from(list) : [];
  return Array.from({ length: size }, (_, r) => {
    const what = `${WHAT}[${r}]`;
    const row = checkList(
      what,
      isFlat ? flat.slice(r * size, (r + 1) * size) : list[r],
      MOST_COLUMNS,
    );
    if (row.length === size) return checkNumbers(what, row, FINITE, "f64");
    throw new RangeError(`${WHAT} must be square; row ${r} of ${size} has ${row.length} values`);
  });
}

function notSemiDefinite(row: number): RangeError {
  return new RangeError(`${WHAT} must be positive semi-definite; it is not, at row ${row}`);
}

function correlationsOf(covariance: Float64Array[], deviations: number[]): Float64Array[] {
  return covariance.map((row, r) =>
    row.map((value, c) => {
      const [unit, mirrored] = [deviations[r] * deviations[c], covariance[c][r]];
      if (Math.abs(value - mirrored) > TOLERANCE * unit) {
        throw new RangeError(
          `${WHAT} must be symmetric; [${r}][${c}] is ${value} and [${c}][${r}] is ${mirrored}`,
        );
      }
      if (!(Math.abs(value) <= (1 + TOLERANCE) * unit)) throw notSemiDefinite(r);
      return unit === 0 ? 0 : (value / 2 + mirrored / 2) / unit;
    })
  );
}

/**
 * A row-major F with F F^T = covariance, by Cholesky's method on the correlations. Each step takes
 * the variable with the most variance left, so a singular matrix ends with columns of 0 (Higham,
 * "Analysis of the Cholesky decomposition of a semi-definite matrix", 1990).
 */
export function factorOf(covariance: Float64Array[]): Float64Array {
  const size = covariance.length;
  const deviations = covariance.map((row, r) => Math.sqrt(row[r]));
  const negative = deviations.findIndex(Number.isNaN);
  if (negative >= 0) throw notSemiDefinite(negative);
  const left = correlationsOf(covariance, deviations);
  const factor = new Float64Array(size * size);
  let open = deviations.map((_, r) => r);
  for (let step = 0; open.length > 0; step++) {
    const pivot = open.reduce((best, r) => left[r][r] > left[best][best] + 1e-15 ? r : best);
    const variance = left[pivot][pivot];
    const isSpent = variance <= 4 * size * Number.EPSILON ||
      (variance <= TOLERANCE && open.some((r) => Math.abs(left[pivot][r]) > 2 * variance));
    if (isSpent) break;
    const column = left[pivot].map((value) => value / Math.sqrt(variance));
    for (const r of open) factor[r * size + step] = deviations[r] * column[r];
    open = open.filter((r) => r !== pivot);
    for (const r of open) {
      const [row, weight] = [left[r], column[r]];
      for (let c = 0; c < size; c++) row[c] -= weight * column[c];
    }
  }
  const bad = open.find((r) =>
    open.some((c) => Math.abs(left[r][c]) > TOLERANCE * Math.sqrt(size))
  );
  if (bad !== undefined) throw notSemiDefinite(bad);
  return factor;
}
