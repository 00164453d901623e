import { existsSync } from "node:fs";
import { join } from "node:path";
// deno-lint-ignore no-import-prefix
import { chromium, type Page } from "npm:playwright-core@1.65.2";
import { serveFiles } from "../../examples/page/site.ts";

export { bundle } from "../../examples/page/site.ts";

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function chromiumOnPath(): string {
  const found = Deno.env.get("PATH")!.split(":").map((folder) => join(folder, "chromium")).find(
    existsSync,
  );
  if (!found) throw new Error("These tests need chromium on PATH; ./run test:system installs it");
  return found;
}

/**
 * Serves `files`, a Map from path to text, opens "/" in Chromium with WebGPU, and gives what
 * `drive(page)` returns for that Playwright page. An uncaught error in the page fails it.
 */
export async function withPage<T>(
  files: Map<string, string>,
  drive: (page: Page) => Promise<T>,
  moreFlags: string[] = [],
): Promise<T> {
  await using server = serveFiles(files, 0);
  // Chromium brings its own Vulkan driver, and crashes on Mesa's.
  const { VK_DRIVER_FILES: _, ...env } = Deno.env.toObject();
  const args = [...FLAGS, ...moreFlags];
  const browser = await chromium.launch({ executablePath: chromiumOnPath(), args, env });
  try {
    const page = await browser.newPage({ viewport: { width: 1320, height: 720 } });
    page.setDefaultTimeout(120_000);
    const uncaught: Error[] = [];
    page.on("pageerror", (error) => uncaught.push(error));
    await page.goto(`http://localhost:${server.addr.port}/`);
    const result = await drive(page);
    if (uncaught.length > 0) throw uncaught[0];
    return result;
  } finally {
    await browser.close();
  }
}
