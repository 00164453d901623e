// The page's runs and results.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EXAMPLES } from "../../examples/page/examples.ts";
import { pageFiles } from "../../examples/page/site.ts";
import { mergeEstimates } from "../../mod.ts";
import { withPage } from "../support/chromium.ts";
import { outputOf, withFolder } from "../support/examples.ts";
import { columnsOf, fill, run, sampleOf, settled, shownOn } from "./playground.ts";

/** The known mean of each example. */
const MEANS = [100 * Math.exp(0.05), 10.4505835722, 5.9402, 4200, Math.sqrt(16 * Math.PI), Math.PI];

const figuresOf = (text) => text.split(" ± ").map(Number);

async function assertExamplesConverge(page) {
  for (const [at, [title, { sobol }]] of Object.entries(EXAMPLES).entries()) {
    await page.selectOption("#examples", title);
    const shown = await run(page, { paths: " 32,768 " });
    assert.deepEqual([shown.status, shown.error, shown.done], ["Done", "", "32,768"], title);
    const [plain, quasi] = [shown.estimate, shown["by-sobol"]].map(figuresOf);
    for (const [mean, error] of sobol === "0" ? [plain] : [plain, quasi]) {
      assert.ok(
        Math.abs(mean - MEANS[at]) < 4 * error + 1e-4 && error < mean / 100,
        `${title}: ${mean}`,
      );
    }
    assert.ok(sobol === "0" || quasi[1] < plain[1] / 3, title);
    assert.ok((await columnsOf(page, "convergence")).length > 300);
    assert.equal((await columnsOf(page, "convergence", true)).length > 300, sobol !== "0", title);
  }
}

async function assertResultsAreMarked(page) {
  await page.selectOption("#examples", { index: 0 });
  assert.deepEqual(Object.values(await shownOn(page)).filter(Boolean), ["Ready"]);
  await page.fill("[aria-label='Value of spot']", "200");
  const shown = await run(page, { paths: "4096", sobol: "" });
  assert.ok(Math.abs(figuresOf(shown.estimate)[0] - 2 * MEANS[0]) < 3, shown.estimate);
  assert.match(shown["found-quantiles"], /5%: 1[45]\d · 50%: 20\d · 95%: 2[89]\d/);
  await fill(page, { seed: "2" });
  const { status, note } = await shownOn(page);
  assert.match(`${status} ${note}`, /^Changed since the last run Out of date/);
  await fill(page, { seed: "1" });
  assert.deepEqual(await shownOn(page), shown);
}

async function assertTrueHistograms(page) {
  const model = sampleOf("return floor(100.0 * curand_uniform(state));");
  await run(page, { model, paths: "2^16", quantiles: "" });
  const flat = (await columnsOf(page, "histogram")).slice(1, -1);
  assert.ok(flat.length > 300 && Math.min(...flat) > 0.7 * Math.max(...flat), `${flat}`);
  const { kept } = await run(page, { model: sampleOf("return expf(3.0 * curand_normal(state));") });
  assert.match(kept, /the first 65,536, less [\d,]+ far out/);
  assert.ok((await columnsOf(page, "histogram")).filter((height) => height > 1).length > 60);

  await run(page, { model: sampleOf("return f32(curand_uniform(state) < 0.5);"), paths: "1000" });
  const coin = await columnsOf(page, "histogram");
  assert.ok(coin.length > 200 && coin.filter(Boolean).length < 60, `${coin}`);
}

async function assertShortRunsAreDrawn(page) {
  // Sobol points come in sixteens, so each estimate has a place of its own.
  await run(page, { paths: "1000", sobol: "1" });
  for (const isOrange of [false, true]) {
    assert.ok((await columnsOf(page, "convergence", isOrange)).some((height) => height > 3));
  }
  await fill(page, { sobol: "" });
}

async function assertMistakesAreTold(page) {
  const { error } = await run(page, {
    model: sampleOf("let a = 1.0;\nreturn bad; // <img src=x>"),
  });
  assert.match(error, /^Line 3, column 8: .*named bad/);
  assert.doesNotMatch(error, /params|helpers/);
  assert.equal(await page.textContent(".cm-lintRange-error"), "bad");
  for (const model of [sampleOf("return my_own_function();"), `x = 1;\n${sampleOf("")}`]) {
    assert.match(
      (await run(page, { model })).error,
      /(declare it with fn|move this into a function)$/,
    );
  }
  assert.match((await run(page, { model: "" })).error, /must declare fn sample/);
  assert.match((await run(page, { paths: "<img src=x>" })).error, /Paths must be .*<img src=x>/);
  assert.equal(await page.locator("img[src]").count(), 0);

  const helpers = "fn path() -> f32 { return 2.0; }\nfn result() -> f32 { return path(); }\n";
  const named = await run(page, { model: helpers + sampleOf("return result();"), paths: "10" });
  assert.deepEqual([named.status, named.estimate], ["Done", "2, with no error bar"]);

  const late = sampleOf("return sqrtf(curand_uniform(state) - 2e-5);");
  const failed = await run(page, { model: late, paths: "2^20" });
  assert.match(failed.error, /^Path [\d,]+ gave NaN, so there is no mean/);
  assert.match(failed.note, /^Partial: this run failed after [\d,]+ paths/);

  const rare = await run(page, {
    model: sampleOf("return f32(curand_normal(state) > 5.0);"),
    paths: "1000",
  });
  assert.match(rare.warnings, /^The result has not varied in 1000 paths/);
  assert.equal(rare.estimate, "0, with no error bar");

  await page.locator(".parameter input").first().fill("my spot");
  assert.match((await run(page)).error, /^Cannot use "my spot" as a name under Parameters/);
  await page.click("#reset");
  assert.equal((await shownOn(page)).error, "");
}

async function assertRunsEnd(page) {
  const endless = async () => {
    await fill(page, { paths: "2^53" });
    await page.click("#run");
    await page.waitForSelector("#status:text('Running')");
  };
  await endless();
  await page.click("#stop");
  assert.match((await settled(page)).note, /^Partial: this run stopped/);
  await endless();
  await page.evaluate("lastDevice.destroy()");
  assert.match((await settled(page)).error, /took the GPU away/);
  assert.equal((await run(page, { paths: "1000" })).status, "Done");
}

async function assertExports(page, folder) {
  await page.selectOption("#examples", "Pi");
  await page.check("#reproducible");
  const model = `// \`\${1}\` \\\n${EXAMPLES.Pi.model}`;
  await run(page, { model, paths: "8192", quantiles: "50%" });
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const saved = JSON.parse(readFileSync(await download.path(), "utf8"));
  assert.equal(saved.model.helpers, model);

  const library = new URL("../../mod.ts", import.meta.url).href;
  const program = join(folder, "main.ts");
  writeFileSync(program, (await page.textContent("#code")).replace("@lanewise/lanewise", library));
  const { code, text } = await outputOf(Deno.execPath(), ["run", "--check", program]);
  assert.equal(code, 0, text);
  for (const estimate of [saved.estimate, saved.sobolEstimate]) {
    const { standardError } = mergeEstimates([estimate]).outputs.result;
    assert.ok(text.includes(`standardError: ${standardError}`), text);
  }
}

function keepDevices() {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (...args) {
    return globalThis.lastDevice = await requestDevice.apply(this, args);
  };
}

Deno.test("the page's runs, in Chromium", async (t) =>
  withPage(await pageFiles(), async (page) => {
    await page.addInitScript(keepDevices);
    await page.reload();
    await t.step("each example converges, and sooner by Sobol", () => assertExamplesConverge(page));
    await t.step(
      "a result of another job is cleared or marked",
      () => assertResultsAreMarked(page),
    );
    await t.step(
      "whole numbers make no comb, and a tail no lone bar",
      () => assertTrueHistograms(page),
    );
    await t.step("a run of one stage shows as dots", () => assertShortRunsAreDrawn(page));
    await t.step("mistakes are told in the page's words", () => assertMistakesAreTold(page));
    await t.step("a run can be stopped, or lose its device", () => assertRunsEnd(page));
    await t.step(
      "the file and the program give the same bits",
      () => withFolder((folder) => assertExports(page, folder)),
    );
  }));
