// Remakes docs/page.png: deno run -A tools/screenshot.ts

import { pageFiles } from "../examples/page/site.ts";
import { withPage } from "../tests/support/chromium.ts";

await withPage(await pageFiles(), async (page) => {
  await page.setViewportSize({ width: 1320, height: 790 });
  await page.selectOption("#examples", { index: 2 });
  await page.click("#run");
  await page.waitForSelector("#status:text('Done')");
  await page.screenshot({ path: "docs/page.png" });
});
