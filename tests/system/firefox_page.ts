// Runs inside Firefox, and posts what it found.

import { openGpu, selfTest } from "../../mod.ts";

async function findings() {
  const reports = [];
  for (const reproducible of [false, true]) {
    using gpu = await openGpu({ reproducible });
    reports.push(await selfTest(gpu));
  }
  return { reports };
}

const found = await findings().catch((error) => ({ error: `${error}\n${error.stack}` }));
await fetch("/found", { method: "POST", body: JSON.stringify(found) });
