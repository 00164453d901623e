// deno-lint-ignore-file no-import-prefix
import uPlot from "npm:uplot@1.6.32";
import uPlotStyles from "npm:uplot@1.6.32/dist/uPlot.min.css" with { type: "text" };
import type { OutputEstimate } from "../../mod.ts";

const HEIGHT = 240;
const INK = "#1f5fbf";
const WASH = "#1f5fbf30";
/** Standard errors on each side of a 95% interval. */
const REACH = 1.96;

const styles = new CSSStyleSheet();
styles.replaceSync(uPlotStyles);
document.adoptedStyleSheets.push(styles);

const compact = (value: number | null) =>
  value?.toLocaleString("en-US", { notation: "compact" }) ?? "";
const precise = (value: number) => String(Number(value.toPrecision(8)));

function axis(label: string, format: (value: number) => string, size = 32): uPlot.Axis {
  const line = { stroke: "#e8ebf0", width: 1 };
  return { label, size, grid: line, ticks: line, values: (_, ticks) => ticks.map(format) };
}

function chartIn(parent: HTMLElement, options: Omit<uPlot.Options, "width" | "height">): uPlot {
  const size = () => ({ width: parent.clientWidth, height: HEIGHT });
  const plain = { legend: { show: false }, cursor: { show: false } };
  const chart = new uPlot({ ...size(), ...plain, ...options }, undefined, parent);
  new ResizeObserver(() => chart.setSize(size())).observe(parent);
  return chart;
}

/** The estimate after some number of paths. */
export interface Point extends OutputEstimate {
  readonly paths: number;
}

/** Gives a function that draws the estimate against the number of paths, in its 95% band. */
export function convergenceChart(parent: HTMLElement): (points: readonly Point[]) => void {
  const edge = { width: 0, points: { show: false } };
  const chart = chartIn(parent, {
    scales: { x: { time: false, distr: 3 } },
    axes: [axis("paths", compact), axis("mean", precise, 60)],
    series: [{}, edge, edge, { stroke: INK, width: 2 }],
    bands: [{ series: [1, 2], fill: WASH }],
  });
  return (points) => {
    const line = (errors: number) =>
      points.map(({ mean, standardError }) => mean + errors * standardError);
    chart.setData([points.map(({ paths }) => paths), line(REACH), line(-REACH), line(0)]);
  };
}

/** Gives a function that draws the counts of equal bins from `min` to `max`. */
export function histogramChart(
  parent: HTMLElement,
): (counts: Uint32Array, min: number, max: number) => void {
  const bars = uPlot.paths.bars!({ size: [0.9, Infinity], align: 1 });
  const chart = chartIn(parent, {
    scales: { x: { time: false }, y: { range: (_, __, most) => [0, (most ?? 1) * 1.05] } },
    axes: [axis("value", precise), axis("samples", compact, 60)],
    series: [{}, { fill: INK, width: 0, paths: bars, points: { show: false } }],
  });
  return (counts, min, max) => {
    const edges = Array.from(
      { length: counts.length + 1 },
      (_, k) => min + (max - min) * k / counts.length,
    );
    chart.setData(counts.length > 0 ? [edges, [...counts, null]] : [[], []]);
  };
}
