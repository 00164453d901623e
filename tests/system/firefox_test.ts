import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "../support/chromium.ts";
import { withFolder } from "../support/examples.ts";

const PATIENCE_MS = 300_000;

const PREFERENCES = {
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
  // It then reaches no host but this one.
  "network.dns.forceResolve": "127.0.0.1",
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

/** Runs a module in Firefox, on Mesa's software driver, and gives the JSON that it posts. */
async function postedBy(module, profile) {
  const script = await bundle(fileURLToPath(new URL(module, import.meta.url)));
  const { promise, resolve, reject } = Promise.withResolvers();
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => {
      if (request.method === "POST") resolve(await request.json());
      const [text, kind] = request.url.endsWith(".js")
        ? [script, "javascript"]
        : ['<script type="module" src="main.js"></script>', "html"];
      return new Response(text, { headers: { "content-type": `text/${kind}; charset=utf-8` } });
    },
  );
  const lines = Object.entries(PREFERENCES).map((pair) =>
    `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  await using firefox = new Deno.Command(Deno.env.get("FIREFOX") ?? "firefox", {
    args: [
      "--headless",
      "--no-remote",
      "--profile",
      profile,
      `http://127.0.0.1:${server.addr.port}/`,
    ],
    env: { HOME: profile, VK_DRIVER_FILES: Deno.env.get("MESA_26_ICD") },
    stdout: "null",
    stderr: "null",
  }).spawn();
  firefox.status.then(({ code }) => reject(new Error(`Firefox ended with ${code}`)));
  const timer = setTimeout(() => reject(new Error("Firefox posted nothing")), PATIENCE_MS);
  return await promise.finally(() => clearTimeout(timer));
}

Deno.test("Firefox passes selfTest, and gives the reproducible digests", () =>
  withFolder(async (profile) => {
    const { reports, error } = await postedBy("firefox_page.ts", profile);
    assert.equal(error, undefined);
    assert.deepEqual(reports.map(({ info }) => !!info.reproducible), [false, true]);
    for (const { passed, text } of reports) assert.ok(passed && text.includes("Firefox/"), text);
  }));
