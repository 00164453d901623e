// Shows what a run has found.

import { formatCount, formatEstimate, formatRate } from "../support/figures.ts";
import { type Bins, binsOf } from "./bins.ts";
import { convergenceChart, histogramChart, type Point } from "./charts.ts";
import { element, make, show } from "./dom.ts";
import type { Findings, Result } from "./simulate.ts";
import { formatShare } from "./words.ts";

const drawConvergence = convergenceChart(element("convergence"));
const drawHistogram = histogramChart(element("histogram"));

let points: Point[] = [];
let counted: { samples: unknown; bins: Bins } | undefined;

export function clearResults(): void {
  [points, counted] = [[], undefined];
  for (
    const id of ["estimate", "by-sobol", "done", "rate", "kept", "warnings", "found-quantiles"]
  ) show(id, "");
  element("sobol-result").hidden = true;
  drawConvergence([]);
  drawHistogram();
}

function addPoint(kind: number, result: Result | undefined, name: string): void {
  if (!result) return;
  const { paths } = result;
  // Points closer than this share a pixel, and a long run would pile them up without end.
  const isCrowded = (other: Point) =>
    other.paths < paths && 1.01 * other.paths > paths && !Number.isInteger(Math.log2(other.paths));
  if (!points.some((other) => other.paths === paths)) {
    const near = points.filter(isCrowded).at(1);
    points = [...points.filter((other) => other !== near), { paths, estimates: [] }].sort((a, b) =>
      a.paths - b.paths
    );
  }
  (points.find((other) => other.paths === paths)!.estimates as unknown[])[kind] =
    result.outputs[name];
}

function estimateText(result: Result | undefined, name: string): string {
  const own = result?.outputs[name];
  if (!own) return "";
  return own.standardError > 0
    ? formatEstimate(own)
    : `${Number(own.mean.toPrecision(7))}, with no error bar`;
}

export function showFindings({ name, plain, sobol, samples, pathsPerSecond }: Findings): void {
  if (!plain) return;
  show("estimate", estimateText(plain, name));
  show("by-sobol", estimateText(sobol, name));
  element("sobol-result").hidden = !sobol;
  show("done", formatCount(plain.paths));
  show("rate", `, at ${formatRate(pathsPerSecond!)} a second`);
  const warnings = [...plain.warnings, ...plain.warnings.length > 0 ? [] : sobol?.warnings ?? []];
  element("warnings").replaceChildren(
    ...warnings.map((text) => make("li", {}, `${text.replace(name, "The result")}.`)),
  );

  [plain, sobol].forEach((result, kind) => addPoint(kind, result, name));
  drawConvergence(points);

  const quantiles = plain.quantiles?.[name] ?? [];
  // The library counts values in buckets of about three digits.
  const listed = quantiles.map(({ p, value }) =>
    `${formatShare(p)}: ${Number(value.toPrecision(3))}`
  );
  show(
    "found-quantiles",
    listed.length > 0 ? `Quantiles of all paths, to about three digits. ${listed.join(" · ")}` : "",
  );
  if (!samples) return;
  if (counted?.samples !== samples) counted = { samples, bins: binsOf(samples) };
  const { outside, ceiling, counts } = counted.bins;
  const remarks = [
    `the first ${formatCount(samples.length)}`,
    outside > 0 && `, less ${formatCount(outside)} far out in the tails`,
    ceiling && `; a bar of ${formatCount(Math.max(...counts))} runs off the top`,
  ];
  show("kept", remarks.filter(Boolean).join(""));
  drawHistogram(counted.bins, quantiles);
}
