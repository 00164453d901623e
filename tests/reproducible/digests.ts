// The digests of a reproducible Gpu's results. They show that adapters agree, and that a release
// changes nothing; the cases' own checks and the other tests show that the results are right.

import assert from "node:assert/strict";
import DIGESTS from "../fixtures/digests.json" with { type: "json" };
import { testReproducibly } from "../support/gpus.ts";

/** A hash of the bits of a list of typed arrays and plain data. */
async function digestOf(results) {
  const parts = results.map((result) =>
    ArrayBuffer.isView(result) ? result : JSON.stringify(result, exactly)
  );
  const hash = await crypto.subtle.digest("SHA-256", await new Blob(parts).arrayBuffer());
  return new DataView(hash).getBigUint64(0).toString(16).padStart(16, "0");
}

const exactly = (_, value) =>
  Object.is(value, -0) ? "-0" : /number|bigint/.test(typeof value) ? String(value) : value;

/** Frees what `run(gpu)` makes, and gives the digest of its arrays, promises and plain data. */
export async function digestOfCase(gpu, run) {
  const isArray = (result) => typeof result.read === "function";
  const results = await run(gpu);
  const found = await Promise.all(results.map((each) => isArray(each) ? each.read() : each));
  results.filter(isArray).forEach((array) => array.dispose());
  return digestOf(found);
}

/**
 * Registers a test of each `step`th case. With DIGESTS=all it takes every case, and with DIGESTS=0
 * or 1 every case in one of the two modes, by turns, so that two drivers cover both between them.
 */
export function testDigests(cases, step) {
  const wanted = Deno.env.get("DIGESTS");
  Object.entries(cases).forEach(([name, run], k) => {
    if (k % step > 0 && !wanted) return;
    const modes = /^[01]$/.test(wanted)
      ? [(k + Number(wanted)) % 2 ? "native" : "portable"]
      : undefined;
    const test = async (gpu) => assert.equal(await digestOfCase(gpu, run), DIGESTS[name], name);
    testReproducibly(`${name} has its digest`, test, modes);
  });
}
