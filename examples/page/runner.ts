// The GPU, the run in progress, and what the page says of them.

import { type Gpu, GpuError, openGpu } from "../../mod.ts";
import { formatCount } from "../support/figures.ts";
import { element, make, show } from "./dom.ts";
import type { Editor } from "./editor.ts";
import { resultFile, typeScriptOf } from "./exports.ts";
import { type Job, linkOf, type Plan, planOf } from "./job.ts";
import { clearResults, showFindings } from "./results.ts";
import { type Findings, simulate } from "./simulate.ts";
import { inPageWords, markOf, webGpuAdvice } from "./words.ts";

const LOST =
  "The browser took the GPU away, as it may after sleep or a very long path. Press Run to start again.";

interface Run {
  readonly link: string;
  plan?: Plan;
  findings?: Findings;
  /** How it stands: "Running", "Done" and so on. */
  status: string;
}

export class Runner {
  readonly #editor: Editor;
  readonly #readJob: () => Job;
  #gpu?: Gpu;
  #run?: Run;
  #stopper?: AbortController;

  constructor(editor: Editor, readJob: () => Job) {
    this.#editor = editor;
    this.#readJob = readJob;
  }

  /** Opens the GPU, to say early if there is none. */
  async start(): Promise<void> {
    await this.#open(false).catch((error) => this.#showError(error));
    element("run").disabled = false;
    this.refresh();
  }

  async #open(reproducible: boolean): Promise<Gpu> {
    if (this.#gpu && !!this.#gpu.info.reproducible === reproducible) return this.#gpu;
    this.#gpu?.dispose();
    this.#gpu = undefined;
    // A failure in a run also rejects it, and is shown then.
    const gpu = await openGpu({
      reproducible,
      onError: ({ kind }) => kind === "lost" && (this.#gpu = undefined),
    });
    show("adapter", `${gpu.info.adapter}${gpu.info.software ? ", a software driver" : ""}`);
    return this.#gpu = gpu;
  }

  #showError(error: Error): void {
    const [mark, kind] = [markOf(error), error instanceof GpuError && error.kind];
    if (kind === "lost") this.#gpu = undefined;
    if (this.#run?.link === linkOf(this.#readJob())) this.#editor.mark(mark);
    const hasNone = kind === "adapter" && error.message.startsWith("No WebGPU");
    const advice = hasNone
      ? webGpuAdvice(navigator.userAgent, isSecureContext)
      : kind === "lost" && LOST;
    show(
      "error",
      mark
        ? `Line ${mark.line}, column ${mark.column}: ${mark.reason}`
        : advice || inPageWords(error.message),
    );
  }

  /** Marks results that are partial, or not of the job as it now stands. */
  refresh(): void {
    const { link, status = "Ready", findings } = this.#run ?? {};
    const isStale = !!link && link !== linkOf(this.#readJob());
    const isPartial = status === "Stopped" || status === "Failed";
    show("status", isStale && !this.#stopper ? "Changed since the last run" : status);
    const notes = [
      isStale && "Out of date: the model or its settings have changed since this run.",
      isPartial &&
      `Partial: this run ${status.toLowerCase()} after ${
        formatCount(findings?.plain?.paths ?? 0)
      } paths.`,
    ];
    show("note", findings ? notes.filter(Boolean).join(" ") : "");
    element("results").classList.toggle("doubtful", !!findings && (isStale || status === "Failed"));
    element("download").disabled = element("copy-code").disabled = !findings;
    element("stop").disabled = !this.#stopper;
  }

  /** Runs the job, in place of any run in progress. */
  async run(): Promise<void> {
    this.stop();
    const job = this.#readJob();
    const run: Run = this.#run = { link: linkOf(job), status: "Compiling" };
    const stopper = this.#stopper = new AbortController();
    for (const id of ["error", "code"]) show(id, "");
    this.#editor.mark();
    clearResults();
    this.refresh();
    try {
      const plan = run.plan = planOf(job);
      await simulate(await this.#open(plan.reproducible), plan, stopper.signal, (findings) => {
        if (this.#run !== run) return;
        if (!run.findings) {
          show("code", typeScriptOf(plan, findings));
          // On a phone, the results lie below the form.
          element("estimate").scrollIntoView({ block: "nearest" });
        }
        Object.assign(run, { findings, status: "Running" });
        showFindings(findings);
        this.refresh();
      });
      run.status = "Done";
    } catch (error) {
      run.status = stopper.signal.aborted ? "Stopped" : "Failed";
      if (!stopper.signal.aborted) this.#showError(error as Error);
    }
    if (this.#run === run) this.#stopper = undefined;
    this.refresh();
  }

  stop(): void {
    this.#stopper?.abort();
  }

  /** Takes down a run's error. Advice on getting WebGPU, from before any run, stays. */
  clearError(): void {
    if (this.#run) show("error", "");
  }

  /** Forgets the run, for another example. */
  clear(): void {
    this.stop();
    this.clearError();
    this.#run = this.#stopper = undefined;
    show("code", "");
    clearResults();
    this.refresh();
  }

  download(): void {
    const text = resultFile(
      this.#run!.plan!,
      this.#run!.findings!,
      element("adapter").textContent!,
    );
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    make("a", { href, download: "lanewise-result.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
