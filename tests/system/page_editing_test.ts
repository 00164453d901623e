// The page keeps and shares a user's work, by any means of input.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { EXAMPLES } from "../../examples/page/examples.ts";
import { withPage } from "../support/chromium.ts";
import { runExample, withFolder } from "../support/examples.ts";
import { fill, modelOf, run, sampleOf, settled, shownOn } from "./playground.ts";

const [FIRST, SECOND] = Object.values(EXAMPLES);
const MINE = sampleOf("return 7.0 + curand_uniform(state); // é & 100% #1");

/** The static files, as a server would give them from a folder of its own. */
const files = await withFolder(async (folder) => {
  const { code, text } = await runExample("page/serve.ts", ["--build", folder], {
    permissions: ["-A"],
  });
  assert.equal(code, 0, text);
  const licences = readFileSync(join(folder, "licences.txt"), "utf8");
  for (const holder of ["Frances Y. Kuo", "Marijn Haverbeke", "Leon Sorokin", "wesl@"]) {
    assert.ok(licences.includes(holder), holder);
  }
  const built = readdirSync(folder).map((
    name,
  ) => [`/site/${name}`, readFileSync(join(folder, name), "utf8")]);
  return new Map([["/", ""], ...built]);
});

async function visit(page, url, options = {}, prepare = undefined) {
  const context = await page.context().browser().newContext(options);
  if (prepare) await context.addInitScript(prepare);
  const other = await context.newPage();
  await other.goto(url);
  await other.waitForSelector("#run:enabled");
  return other;
}

async function assertEditsAreKept(page, home) {
  await fill(page, { model: MINE, seed: "42" });
  await page.reload();
  assert.deepEqual([await modelOf(page), await page.inputValue("#seed")], [MINE, "42"]);
  await page.press("#examples", "ArrowDown");
  assert.equal(await modelOf(page), SECOND.model);
  await page.press("#examples", "ArrowUp");
  assert.equal(await modelOf(page), MINE);
  await page.click("#reset");
  assert.equal(await modelOf(page), FIRST.model);
  await page.press(".cm-content", "ControlOrMeta+z");
  await page.goto(home);
  assert.equal(await modelOf(page), MINE);
}

async function assertLinksOpenAsText(page, home) {
  await fill(page, { paths: "1000" });
  await page.click("#add");
  await page.keyboard.type("extra");
  await page.keyboard.press("Tab");
  await page.keyboard.type("3");
  await page.click("#copy-link");
  const link = page.url();
  const friend = await visit(page, home);
  await fill(friend, { model: "// Their own work" });
  await friend.goto(link);
  await friend.waitForSelector("option:text('From link 1')", { state: "attached" });
  assert.equal(await modelOf(friend), MINE);
  assert.equal(await friend.inputValue("[aria-label='Value of extra']"), "3");
  assert.deepEqual(Object.values(await shownOn(friend)).filter(Boolean), ["Ready"]);
  assert.equal((await run(friend)).estimate, (await run(page)).estimate);
  await friend.selectOption("#examples", { index: 0 });
  assert.equal(await modelOf(friend), "// Their own work");
  assert.match((await shownOn(await visit(page, link.slice(0, -30)))).error, /cut short/);
}

async function assertKeyboardIsEnough(page) {
  await fill(page, { model: sampleOf("") });
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("return normcdfi");
  await page.waitForSelector(".cm-completionLabel:text('normcdfinvf')");
  // The list ignores keys for a moment after it opens.
  await page.waitForTimeout(300);
  await page.keyboard.press("Enter");
  await page.keyboard.type("(0.5f);");
  assert.equal(await page.textContent(".tok-macroName"), "normcdfinv");
  assert.equal(await page.locator(".tok-keyword").count(), 2);
  await page.keyboard.press("ControlOrMeta+Enter");
  assert.equal((await settled(page)).estimate, "0, with no error bar");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate("document.activeElement.id"), "run");
}

const PHONE = {
  viewport: { width: 360, height: 740 },
  isMobile: true,
  hasTouch: true,
  colorScheme: "dark",
  userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) Version/18.5 Safari/604.1",
};

async function assertPhonesWork(page, home) {
  const phone = await visit(page, home, PHONE);
  assert.equal((await run(phone, { paths: "4096" })).status, "Done");
  assert.equal(await phone.evaluate("document.documentElement.scrollWidth"), 360);
  assert.equal(
    await phone.evaluate("getComputedStyle(document.body).backgroundColor"),
    "rgb(18, 22, 29)",
  );
  const old = await visit(page, home, PHONE, () => {
    delete Navigator.prototype.gpu;
    delete globalThis.localStorage;
  });
  assert.match((await shownOn(old)).error, /^This browser gives no WebGPU. Update to iOS 26/);
  await fill(old, { model: MINE });
  await old.waitForURL(/7\.0/);
  await old.reload();
  assert.equal(await modelOf(old), MINE);
}

Deno.test("the page as static files, in Chromium", (t) =>
  withPage(files, async (page) => {
    const home = `${page.url()}site/index.html`;
    await page.goto(home);
    await t.step("an edit outlasts a reload, the menu and Reset", () =>
      assertEditsAreKept(page, home));
    await t.step("a link opens as text, beside the reader's own", () =>
      assertLinksOpenAsText(page, home));
    await t.step("the editor completes, colours and runs by keyboard", () =>
      assertKeyboardIsEnough(page));
    await t.step("a phone runs it in the dark, or is told how to", () =>
      assertPhonesWork(page, home));
  }));
