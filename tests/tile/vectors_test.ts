import assert from "node:assert/strict";
import { kernel, tile } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { vectorLines } from "../support/vectors.ts";

const [{ input }, ...rows] = vectorLines("tile.jsonl").map((line) => JSON.parse(line));

const vote = (name) => ({
  wgsl: `u32(tileN_${name}(t, v % 8u < k))`,
  call: (t, of, k) => t[name](of((v) => Number(v % 8 < k))),
});
const shuffle = (name) => ({
  wgsl: `tileN_${name}_u32(t, v, k)`,
  call: (t, of, k) => t[name](of((v) => v), k),
});
const scan = (name) => ({
  wgsl: `tileN_${name}_u32(t, v)`,
  call: (t, of) => t[name](of((v) => v)),
});

/** Each recorded operation, in a kernel and, where there is one, as a call on arrays. */
const OPERATIONS = {
  shfl: shuffle("shfl"),
  shfl_up: shuffle("shfl_up"),
  shfl_down: shuffle("shfl_down"),
  shfl_xor: shuffle("shfl_xor"),
  shfl_by_value: {
    wgsl: "tileN_shfl_u32(t, v, v % 64u)",
    call: (t, of) => t.shfl(of((v) => v), of((v) => v % 64)),
  },
  ballot: vote("ballot"),
  any: vote("any"),
  all: vote("all"),
  match_any: {
    wgsl: "tileN_match_any_u32(t, v % 4u)",
    call: (t, of) => t.match_any(of((v) => v % 4)),
  },
  reduce_add: {
    wgsl: "tileN_reduce_add_u32(t, v)",
    call: (t, of) => t.reduce(of((v) => v), "add"),
  },
  inclusive_scan_add: scan("inclusive_scan"),
  exclusive_scan_add: scan("exclusive_scan"),
  thread_rank: { wgsl: "tileN_thread_rank(t)" },
  meta_group_rank: { wgsl: "tileN_meta_group_rank(t)" },
};
const NAMES = Object.keys(OPERATIONS);

async function checkRows(chosen, resultOf) {
  assert.ok(chosen.length > 20);
  const results = await Promise.all(chosen.map(resultOf));
  chosen.forEach(({ op, k, out }, at) => assert.deepEqual([...results[at]], out, `${op} ${k}`));
}

for (const size of new Set(rows.map((row) => row.size))) {
  const ofSize = rows.filter((row) => row.size === size);

  testInBothModes(`tiles of ${size} in a kernel match CUDA`, async (gpu) => {
    const calls = NAMES.map((name, at) => `out[${at * 64}u + i] = ${OPERATIONS[name].wgsl};`);
    using everything = await kernel(gpu, {
      inputs: { x: "u32" },
      buffers: { out: "u32" },
      params: { k: "u32" },
      workgroupSize: 64,
      body: `let t = tileN(local_index); let v = x[i]; ${calls.join("\n")}`
        .replaceAll("tileN", `tile${size}`),
    });
    using x = gpu.upload(Uint32Array.from(input));
    using out = gpu.alloc("u32", 64 * NAMES.length);
    await checkRows(ofSize, ({ op, k = 0 }) => {
      everything.run(64, { x, out, k });
      return out.subarray(64 * NAMES.indexOf(op), 64 * NAMES.indexOf(op) + 64).read();
    });
  });

  testInBothModes(`tile(${size}) on arrays matches CUDA`, async (gpu) => {
    using cleanup = new DisposableStack();
    const of = (value) => cleanup.use(gpu.upload(Uint32Array.from(input, value)));
    await checkRows(
      ofSize.filter(({ op }) => OPERATIONS[op].call),
      ({ op, k }) => cleanup.use(OPERATIONS[op].call(tile(size), of, k)).read(),
    );
  });
}
