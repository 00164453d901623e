// What the test and benchmark tasks decide before they run or write anything.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { ratesIn } from "../../bench/peers.ts";
import { isComplete } from "../../bench/row.ts";
import { jobsOf, testFiles } from "../../tools/test_suites.ts";

Deno.test("a test file is in the same suite however its path is spelt", () => {
  for (const path of ["tests/system", "./tests/system/", resolve("tests/system")]) {
    const files = testFiles(path);
    assert.ok(files.includes("tests/system/tasks_test.ts"), path);
    assert.deepEqual([jobsOf("system", files).length, jobsOf("main", files)], [files.length, []]);
  }
});

Deno.test("a table that lacks a peer is not complete", () => {
  assert.deepEqual(ratesIn(""), []);
  const peers = new Map(ratesIn("a warning\nscan f32\t389.5\n"));
  assert.deepEqual([...peers], [["scan f32", 389.5]]);
  const rows = [{ name: "scan", peer: "scan f32" }, { name: "alone" }];
  const ours = new Map([["scan", 1], ["alone", 1], ["quantile", 1]]);
  assert.ok(isComplete(rows, ours, peers));
  assert.ok(!isComplete([...rows, { name: "quantile", peer: "quantile" }], ours, peers));
  assert.ok(!isComplete([...rows, { name: "failed" }], ours, peers));
});
