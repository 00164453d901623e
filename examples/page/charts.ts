// deno-lint-ignore-file no-import-prefix
import uPlot from "npm:uplot@1.6.32";
import uPlotStyles from "npm:uplot@1.6.32/dist/uPlot.min.css" with { type: "text" };
import type { OutputEstimate, Quantile } from "../../mod.ts";
import type { Bins } from "./bins.ts";
import { formatShare } from "./words.ts";

const HEIGHT = 220;
/** In pixels. Wider bars would make a few separate values look like a spread of them. */
const WIDEST_BAR = 24;
const LABEL_GAP = 48;
/** Standard errors on each side of a 95% interval: the normal's, and Student's for 16 replicates. */
const REACHES = [1.96, 2.13];
const INKS = ["--ink", "--sobol"];

const styles = new CSSStyleSheet();
styles.replaceSync(uPlotStyles);
document.adoptedStyleSheets.push(styles);

/** A colour of the style sheet's, as it is when the chart is drawn. */
const colour = (name: string, alpha: string = "") => (): string =>
  getComputedStyle(document.body).getPropertyValue(name).trim() + alpha;

const compact = (value: number | null) =>
  value?.toLocaleString("en-US", { notation: "compact" }) ?? "";
const precise = (value: number) => String(Number(value.toPrecision(8)));

/** To one digit, since a logarithmic axis counts its ticks from its start. */
const roundedDown = (x: number): number => x - x % 10 ** Math.floor(Math.log10(x));

/** The ticks of a logarithmic axis that have room for a label, the roundest first. */
function labelled(chart: uPlot, ticks: number[]): (number | null)[] {
  const kept: number[] = [];
  const gap = (a: number, b: number) => Math.abs(chart.valToPos(a, "x") - chart.valToPos(b, "x"));
  for (const digit of "125346789") {
    for (const tick of ticks.filter((each) => String(each).startsWith(digit))) {
      if (kept.every((other) => gap(tick, other) >= LABEL_GAP)) kept.push(tick);
    }
  }
  return ticks.map((tick) => kept.includes(tick) ? tick : null);
}

/** A series of one value has no line, so it needs a dot. */
const isLone = ({ data }: uPlot, series: number): boolean =>
  Array.from(data[series]).filter((value) => value !== null).length < 2;

function axis(label: string, format: (value: number) => string, isUpright = false): uPlot.Axis {
  const line = { stroke: colour("--grid"), width: 1 };
  const size = (_: uPlot, texts?: string[]) =>
    isUpright ? 24 + 7 * Math.max(2, ...(texts ?? []).map(({ length }) => length)) : 32;
  const values = (_: uPlot, ticks: number[]) => ticks.map(format);
  return {
    label,
    size,
    values,
    stroke: colour("--faint"),
    grid: line,
    ticks: line,
    space: isUpright ? 30 : 64,
  };
}

function chartIn(parent: HTMLElement, options: Omit<uPlot.Options, "width" | "height">): uPlot {
  const size = () => ({ width: parent.clientWidth, height: HEIGHT });
  const plain = { legend: { show: false }, cursor: { show: false } };
  const chart = new uPlot({ ...size(), ...plain, ...options }, undefined, parent);
  new ResizeObserver(() => chart.setSize(size())).observe(parent);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.redraw());
  return chart;
}

/** The estimates after some number of paths: pseudo-random, and then by Sobol points. */
export interface Point {
  readonly paths: number;
  readonly estimates: readonly (OutputEstimate | undefined)[];
}

/** Gives a function that draws each estimate against the number of paths, in its 95% band. */
export function convergenceChart(parent: HTMLElement): (points: readonly Point[]) => void {
  const edge = { width: 0, points: { show: false }, spanGaps: true };
  const chart = chartIn(parent, {
    scales: {
      x: {
        time: false,
        distr: 3,
        range: (_, least, most) => [roundedDown(least), Math.max(most, 2 * least)],
      },
    },
    axes: [{ ...axis("paths", compact), filter: labelled }, axis("mean", precise, true)],
    series: [
      {},
      ...INKS.flatMap((
        ink,
      ) => [edge, edge, {
        stroke: colour(ink),
        points: { show: isLone, size: 8, fill: colour(ink) },
        width: 2,
        spanGaps: true,
      }]),
    ],
    bands: INKS.map((ink, k) => ({ series: [3 * k + 1, 3 * k + 2], fill: colour(ink, "38") })),
  });
  return (points) => {
    const line = (k: number, errors: number) =>
      points.map(({ estimates: { [k]: own } }) =>
        own ? own.mean + errors * own.standardError : null
      );
    const lines = REACHES.flatMap((reach, k) => [line(k, reach), line(k, -reach), line(k, 0)]);
    chart.setData([points.map(({ paths }) => paths), ...lines]);
  };
}

function drawQuantiles(chart: uPlot, quantiles: readonly Quantile[]): void {
  const { ctx: pen, bbox: { left, top, width, height } } = chart;
  const unit = devicePixelRatio;
  pen.save();
  pen.strokeStyle = pen.fillStyle = colour("--text")();
  Object.assign(pen, { lineWidth: unit, font: `${12 * unit}px system-ui`, textBaseline: "top" });
  pen.setLineDash([4 * unit, 3 * unit]);
  quantiles.forEach(({ p, value }, at) => {
    const x = Math.round(chart.valToPos(value, "x", true));
    if (!(x >= left && x <= left + width)) return;
    pen.beginPath();
    pen.moveTo(x, top);
    pen.lineTo(x, top + height);
    pen.stroke();
    const side = x > left + 0.8 * width ? -1 : 1;
    pen.textAlign = side < 0 ? "right" : "left";
    pen.fillText(formatShare(p), x + 4 * side * unit, top + 13 * unit * (at % 3));
  });
  pen.restore();
}

/** Gives a function that draws a histogram, with a line at each quantile. */
export function histogramChart(
  parent: HTMLElement,
): (bins?: Bins, quantiles?: readonly Quantile[]) => void {
  let shown: Bins | undefined;
  let marked: readonly Quantile[] = [];
  const bars = uPlot.paths.bars!({ size: [1, WIDEST_BAR] });
  const chart = chartIn(parent, {
    scales: {
      x: {
        time: false,
        range: () =>
          shown ? [shown.start, shown.start + shown.counts.length * shown.width] : [null, null],
      },
      y: { range: (_, __, most) => shown ? [0, (shown.ceiling ?? most) * 1.3] : [null, null] },
    },
    axes: [axis("value", precise), axis("samples", compact, true)],
    series: [{}, { fill: colour("--ink"), width: 0, paths: bars, points: { show: false } }],
    hooks: { draw: [(chart) => drawQuantiles(chart, marked)] },
  });
  return (bins, quantiles = []) => {
    [marked, shown] = [quantiles, bins];
    if (!bins) return chart.setData([[], []]);
    const { start, width, counts } = bins;
    chart.setData([counts.map((_, k) => start + (k + 0.5) * width), [...counts]]);
  };
}
