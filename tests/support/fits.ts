import assert from "node:assert/strict";

/** SciPy's bins for each case of each law, from tools/law_bins.py. */
export const CASES = Deno.readTextFileSync(new URL("../fixtures/law_bins.jsonl", import.meta.url))
  .trim().split("\n").map((line) => JSON.parse(line));

/** How many of `values` are in each bin up to an edge, and above them all. */
export function countsIn(values, edges) {
  const counts = Array(edges.length + 1).fill(0);
  for (let k = 0; k < values.length; k++) {
    const x = Number(values[k]);
    if (Number.isNaN(x)) assert.fail(`value ${k} is NaN`);
    let bin = 0;
    while (x > edges[bin]) bin++;
    counts[bin]++;
  }
  return counts;
}

/** Pearson's chi-square as a normal score, by Wilson and Hilferty's cube root. */
export function misfitOf(counts, chances) {
  const total = counts.reduce((sum, count) => sum + count);
  const statistic = counts.reduce((sum, count, bin) => {
    const expected = total * chances[bin];
    return count === expected ? sum : sum + (count - expected) ** 2 / expected;
  }, 0);
  const freedom = chances.filter((chance) => chance > 0).length - 1;
  const spread = 2 / (9 * freedom);
  return (Math.cbrt(statistic / freedom) - 1 + spread) / Math.sqrt(spread);
}

/** A true law passes this three times in a million. */
export const MOST_MISFIT = 4.5;

export function assertCountsFit(counts, chances, what) {
  const misfit = misfitOf(counts, chances);
  assert.ok(
    misfit < MOST_MISFIT,
    `${what}: chi-square is ${misfit} deviations high, from ${counts}`,
  );
}

/** So many draws tell each case from its wrong law. */
export const DRAWS = 2 ** 18;

/** Emulated doubles take a software driver ten times as long, so there they get fewer. */
export function drawsOn({ info }, usesDoubles, draws = DRAWS) {
  return usesDoubles && info.software && !info.f64 ? draws / 16 : draws;
}

/** Holds `values` to a case's law. {@link DRAWS} of them must also reject its wrong one. */
export function assertFits(values, { call, options, edges, chances, wrong }, where) {
  const what = `${call} ${JSON.stringify(options)} ${where}`;
  const counts = countsIn(values, edges);
  assertCountsFit(counts, chances, what);
  if (values.length < DRAWS) return;
  assert.ok(misfitOf(counts, wrong) > MOST_MISFIT, `${what} also fits a wrong law`);
}

/** Holds two series to independence, by a table of their quartiles. */
export function assertIndependent(xs, ys, what) {
  const quartilesOf = (values) => {
    const sorted = values.toSorted();
    const edges = [1, 2, 3].map((n) => sorted[Math.floor(n * values.length / 4)]);
    return Array.from(values, (x) => (x > edges[0]) + (x > edges[1]) + (x > edges[2]));
  };
  const [rows, columns] = [xs, ys].map(quartilesOf);
  const counts = Array(16).fill(0);
  rows.forEach((row, k) => counts[4 * row + columns[k]]++);
  const share = (bins, bin) => bins.filter((each) => each === bin).length / bins.length;
  const chances = counts.map((_, cell) => share(rows, cell >> 2) * share(columns, cell & 3));
  assertCountsFit(counts, chances, what);
}

/** The values of `array`, which is then disposed. */
export function drained(array) {
  const values = array.read();
  array.dispose();
  return values;
}
