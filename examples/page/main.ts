/// <reference lib="dom" />

import { type Gpu, GpuError, LinkError, openGpu } from "../../mod.ts";
import { parsePaths, parseSeed } from "../support/counts.ts";
import { formatCount, formatEstimate, formatRate } from "../support/figures.ts";
import { convergenceChart, histogramChart, type Point } from "./charts.ts";
import { MODELS, SAMPLE } from "./models.ts";
import { simulate } from "./simulate.ts";

const element = <T extends HTMLElement = HTMLInputElement>(id: string) =>
  document.getElementById(id) as T;
const show = (id: string, text: string) => element(id).textContent = text;

const editor = element<HTMLTextAreaElement>("model");
const drawConvergence = convergenceChart(element("convergence"));
const drawHistogram = histogramChart(element("histogram"));

function numberLines(faultyLine?: number): void {
  element("lines").replaceChildren();
  editor.value.split("\n").forEach((_, at) => {
    const number = document.createElement(at + 1 === faultyLine ? "mark" : "span");
    element("lines").appendChild(number).textContent = `${at + 1}`;
  });
  element("lines").scrollTop = editor.scrollTop;
}

/** The library calls the editor's text "helpers"; the body is the page's own call of `sample`. */
function showError(error: Error): void {
  const place = /\b(helpers|body), line (\d+)/.exec(error.message);
  const isOfModel = place && (error instanceof GpuError || error instanceof LinkError);
  if (isOfModel && place[1] === "body") {
    show("error", `The model must declare ${SAMPLE}`);
  } else {
    show("error", isOfModel ? error.message.replace("helpers, line", "line") : error.message);
    if (isOfModel) numberLines(Number(place[2]));
  }
  show("status", "Failed");
}

function clearResults(): void {
  for (const id of ["error", "estimate", "done", "rate", "kept"]) show(id, "");
  numberLines();
  drawConvergence([]);
  drawHistogram(new Uint32Array(), 0, 1);
}

async function run(gpu: Gpu, signal: AbortSignal): Promise<void> {
  const paths = parsePaths("Paths", element("paths").value);
  const seed = parseSeed("Seed", element("seed").value);
  const points: Point[] = [];
  show("status", "Compiling");
  await simulate(gpu, editor.value, { paths, seed, signal }, {
    onPoint(point, rate) {
      show("status", "Running");
      show("estimate", formatEstimate(point));
      show("done", formatCount(point.paths));
      show("rate", formatRate(rate));
      // Points closer than this share a pixel, and a long run would pile them up without end.
      if (point.paths < 1.01 * (points.at(-2)?.paths ?? 0)) points.pop();
      points.push(point);
      drawConvergence(points);
    },
    onHistogram(counts, min, max, samples) {
      show("kept", `the first ${formatCount(samples)}`);
      drawHistogram(counts, min, max);
    },
  });
  show("status", "Done");
}

function setUpEditor(): void {
  const menu = element<HTMLSelectElement>("models");
  menu.append(...Object.keys(MODELS).map((title) => new Option(title)));
  const load = (): void => {
    editor.value = MODELS[menu.value];
    numberLines();
  };
  menu.onchange = load;
  editor.oninput = () => numberLines();
  editor.onscroll = () => element("lines").scrollTop = editor.scrollTop;
  editor.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) element("run").click();
  };
  load();
}

function setUpRuns(gpu: Gpu): void {
  const setRunning = (isRunning: boolean): void => {
    element("run").disabled = isRunning;
    element("stop").disabled = !isRunning;
  };
  element("form").onsubmit = async (event) => {
    event.preventDefault();
    const controller = new AbortController();
    element("stop").onclick = () => controller.abort();
    setRunning(true);
    clearResults();
    await run(gpu, controller.signal).catch((error) =>
      error === controller.signal.reason ? show("status", "Stopped") : showError(error)
    );
    setRunning(false);
  };
  show("adapter", `${gpu.info.adapter}${gpu.info.software ? ", a software driver" : ""}`);
  show("status", "Ready");
  element("paths").value = gpu.info.software ? "2^23" : "2^32";
  setRunning(false);
}

setUpEditor();
await openGpu({ onError: showError }).then(setUpRuns, showError);
