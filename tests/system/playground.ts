// What a user does on the page.

import { SAMPLE } from "../../examples/page/examples.ts";

export const sampleOf = (statements) => `${SAMPLE} {\n${statements}\n}`;

export const modelOf = async (page) =>
  (await page.locator(".cm-line").allTextContents()).join("\n");

export async function fill(page, { model, ...fields }) {
  if (model !== undefined) {
    await page.click(".cm-content");
    await page.keyboard.press("ControlOrMeta+a");
    await (model ? page.keyboard.insertText(model) : page.keyboard.press("Delete"));
  }
  for (const [id, text] of Object.entries(fields)) await page.fill(`#${id}`, text);
}

const SHOWN = "status error note estimate by-sobol done kept warnings found-quantiles".split(" ");

export const shownOn = (page) =>
  page.evaluate(
    (ids) => Object.fromEntries(ids.map((id) => [id, document.getElementById(id).textContent])),
    SHOWN,
  );

export async function settled(page) {
  await page.waitForSelector("#stop:disabled");
  return await shownOn(page);
}

export async function run(page, fields = {}) {
  await fill(page, fields);
  await page.click("#run");
  return await settled(page);
}

/** The heights, in pixels, of a chart's blue columns. With `isOrange`, of its orange ones. */
export function columnsOf(page, id, isOrange = false) {
  return page.$eval(`#${id} canvas`, (canvas, isOrange) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const heights = Array(width).fill(0);
    for (let at = 0; at < data.length; at += 4) {
      if ((data[at + 2] - data[at]) * (isOrange ? -1 : 1) > 100) heights[at / 4 % width]++;
    }
    return heights.slice(heights.findIndex(Boolean), heights.findLastIndex(Boolean) + 1);
  }, isOrange);
}
