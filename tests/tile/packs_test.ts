// Long, aligned arrays take shaders of their own, in which a thread holds several elements.

import assert from "node:assert/strict";
import { tile } from "../../mod.ts";
import { LEAST_PACKED_LENGTH } from "../../src/elementwise/submit.ts";
import { TYPED_ARRAYS, wordsOf } from "../support/elements.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { collectivesOf, inputOf } from "../support/tiles.ts";

/** It ends part of the way through a workgroup. */
const LENGTH = LEAST_PACKED_LENGTH + 96;
const PERIOD = 352;

/** Word by word, so that NaNs keep their payloads. */
function repeated(values) {
  const words = wordsOf(values);
  const all = new Uint32Array(LENGTH * values.BYTES_PER_ELEMENT / 4);
  return new values.constructor(all.map((_, at) => words[at % words.length]).buffer);
}

/** What `operation` gives on each tile of `values`. NaNs become the quiet NaN. */
function byTiles(values, size, operation) {
  const results = values.map((_, at) => {
    const rank = at % size;
    const result = operation([...values.subarray(at - rank, at - rank + size)], rank);
    return Number.isNaN(result) ? NaN : result;
  });
  return wordsOf(repeated(results));
}

const SIZES = {
  f32: [1, 2, 4, 8, 16, 32],
  f64: [1, 2, 4, 32],
  i32: [32],
  u32: [4],
  i64: [2],
  u64: [16],
};

for (const type of Object.keys(TYPED_ARRAYS)) {
  testInBothModes(`sums and scans of long ${type} arrays`, async (gpu) => {
    const values = inputOf(type, PERIOD);
    const expected = collectivesOf(type);
    using x = gpu.upload(repeated(values));
    await Promise.all(SIZES[type].flatMap((size) => {
      const t = tile(size);
      const results = {
        reduce_add: t.reduce(x, "add"),
        inclusive_scan: t.inclusive_scan(x),
        exclusive_scan: t.exclusive_scan(x),
      };
      return Object.entries(results).map(async ([name, out]) => {
        const wanted = byTiles(values, size, expected[name]);
        const at = wordsOf(await out.read()).findIndex((word, at) => word !== wanted[at]);
        assert.equal(at, -1, `${name} in tiles of ${size}, at word ${at}`);
      });
    }));
  });
}

testInBothModes("match_any on a long view, in place", async (gpu) => {
  const random = seeded(7);
  const pool = [0, 1, -1, 2 ** 31, 2 ** 31 + 1, 2 ** 16, ...random.words(20)];
  const values = new Uint32Array(PERIOD).map((_, at) => at < 32 ? 5 : random.pick(pool));
  const matches = (own, rank) =>
    own.reduce((mask, value, other) => mask + (value === own[rank]) * 2 ** other, 0);
  for (const size of [1, 2, 4, 8, 16, 32]) {
    using x = gpu.upload(Uint32Array.from([9, 9, 9, 9, ...repeated(values), 9]));
    const view = x.subarray(4, -1);
    tile(size).match_any(view, view);
    const expected = Uint32Array.from([9, 9, 9, 9, ...byTiles(values, size, matches), 9]);
    assert.deepEqual(await x.read(), expected, `tiles of ${size}`);
  }
});
