import assert from "node:assert/strict";
import { MODELS, SAMPLE } from "../../examples/page/models.ts";
import { pageFiles } from "../../examples/page/site.ts";
import { withPage } from "../support/chromium.ts";

const files = await pageFiles();

/** The known mean of each ready-made model. */
const MEANS = [100 * Math.exp(0.05), 10.4505835722, Math.sqrt(16 * Math.PI), Math.PI];

const sampleOf = (statements) => `${SAMPLE} {\n${statements}\n}`;

async function run(page, fields) {
  for (const [id, text] of Object.entries(fields)) await page.fill(`#${id}`, text);
  await page.click("#run");
  await page.waitForSelector("#run:enabled");
  const ids = ["status", "error", "estimate", "done", "rate", "kept"];
  return Object.fromEntries(
    await Promise.all(ids.map(async (id) => [id, await page.textContent(`#${id}`)])),
  );
}

/** How many of a chart's pixels are blue. */
function inkOf(page, id) {
  return page.$eval(`#${id} canvas`, (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && data[at + 2] > red + 100).length;
  });
}

Deno.test("the page in Chromium", (t) =>
  withPage(files, async (page) => {
    await page.waitForSelector("#run:enabled");

    await t.step("each model converges on its known mean, and both charts are drawn", async () => {
      for (const [at, title] of Object.keys(MODELS).entries()) {
        await page.selectOption("#models", title);
        const shown = await run(page, { paths: " 100,000 " });
        assert.deepEqual([shown.status, shown.error, shown.done], ["Done", "", "100,000"]);
        const [mean, error] = shown.estimate.split(" ± ").map(Number);
        assert.ok(
          Math.abs(mean - MEANS[at]) < 4 * error && error < 0.1,
          `${title}: ${shown.estimate}`,
        );
        assert.match(shown.rate, /^\d/);
        assert.equal(shown.kept, "the first 65,536");
        assert.ok(await inkOf(page, "convergence") > 5000 && await inkOf(page, "histogram") > 500);
      }
    });

    await t.step("an error gives its line, and the user's text stays text", async () => {
      const { error } = await run(page, {
        model: sampleOf("let a = 1.0;\nreturn b; // <img src=x>"),
      });
      assert.match(error, /^Cannot compile: line 3, column 8: .*named b [^]*<img src=x>/);
      assert.equal(await page.textContent("#lines mark"), "3");
      assert.equal(await page.locator("img").count(), 0);
      assert.equal(await inkOf(page, "histogram"), 0);
      assert.match((await run(page, { model: "" })).error, /must declare fn sample/);
      const infinite = sampleOf("return expf(100.0 + curand_uniform(state));");
      assert.match((await run(page, { model: infinite })).error, /must be finite.* path 0/);
      assert.match((await run(page, { paths: "many" })).error, /Paths must be a whole number/);
    });

    await t.step("a constant model runs, and Stop ends a long run", async () => {
      const shown = await run(page, { model: sampleOf("return 2.5;"), paths: "10" });
      assert.deepEqual([shown.status, shown.estimate], ["Done", "2.5 ± 0"]);
      await page.fill("#paths", "2^53");
      await page.click("#run");
      await page.waitForSelector("#status:text('Running')");
      await page.click("#stop");
      await page.waitForSelector("#status:text('Stopped')");
    });
  }));
