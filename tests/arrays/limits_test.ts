// Arrays that no one binding holds, and the unrolled shaders that only hardware gets by itself.

import assert from "node:assert/strict";
import {
  compact,
  map,
  openGpu,
  reduce,
  scan,
  searchsorted,
  sort,
  sortByKey,
  take,
} from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { awkward, orderOf, picked, viewOf, withSmallBindings } from "../support/arrays.ts";
import { assertSameBits } from "../support/bits.ts";
import { sharedGpu } from "../support/gpus.ts";
import { scanOf } from "../support/scans.ts";
import { seeded } from "../support/seeded.ts";

const LENGTH = 2 ** 17 + 2 ** 15 + 9;

Deno.test("every call on arrays past the binding limit", () =>
  withSmallBindings(async (gpu) => {
    const random = seeded(1);
    const values = new Float64Array(LENGTH).map(() => random.below(2 ** 16) / 7);
    const x = viewOf(gpu, values, 1);
    const order = orderOf(values);
    const sorted = picked(values, order);

    const ranks = map("i", { x });
    const byKey = sortByKey(x, ranks);
    assertSameBits(await byKey.keys.read(), sorted, "sortByKey's keys");
    assertSameBits(await byKey.values.read(), order, "sortByKey's values");
    assertSameBits(await scan.inclusive(x).read(), scanOf(values, "f64", "add"), "scan");
    const kept = await compact(x, map("x > 1000", { x }));
    assertSameBits(await kept.read(), values.filter((x) => x > 1000), "compact");
    const places = await searchsorted(byKey.keys, x).read();
    assert.ok(places.every((at, k) => sorted[at] === values[k] && !(sorted[at - 1] >= values[k])));

    assert.equal(await reduce.quantile(x, 0.75), sorted[(LENGTH - 1) * 0.75]);
    assert.equal(await reduce.argmax(byKey.keys), sorted.indexOf(sorted.at(-1)));
    const dot = order.reduce((sum, at, k) => sum + BigInt(at * k), 0n);
    assert.equal(await reduce.dot(ranks, byKey.values), dot);
    const roomy = (await sharedGpu()).upload(values);
    for (const shape of [[1, LENGTH], [LENGTH, 1], [2, 81924], [4000, 40], [23407, 7]]) {
      for (const axis of [0, 1]) {
        const [found, expected] = [x, roomy].map((array) =>
          reduce.along(array.subarray(0, shape[0] * shape[1]), { shape, axis, op: "mean" }).read()
        );
        assertSameBits(await found, await expected, `the means of ${shape} along ${axis}`);
      }
    }
    assertSameBits(await take(x, byKey.values, x).read(), sorted, "take in place");
  }));

Deno.test("the shaders for hardware give the same bits", async () => {
  using gpu = await openGpu();
  const context = contextOf(gpu);
  context.target = { ...context.target, software: false };
  const values = awkward(seeded(2), "f32", 2 ** 15 + 4099);
  using x = gpu.upload(values), one = gpu.upload(Float32Array.of(1));
  assertSameBits(await sort(x).read(), picked(values, orderOf(values)), "sort");
  const mask = map("select(0, i + 1, x < one)", { x, one });
  const numbers = Uint32Array.from(values, (x, i) => x < 1 ? i + 1 : 0);
  assertSameBits(await scan.inclusive(mask).read(), scanOf(numbers, "u32", "add"), "scan");
  assertSameBits(await (await compact(x, mask)).read(), values.filter((x) => x < 1), "compact");

  // Some turns hold a value whose square would overflow.
  const doubles = new Float64Array(9000).map((_, at) => at % 5000 === 300 ? 1e150 : at / 3);
  const moments = [gpu, await sharedGpu()].map((each) => reduce.moments(each.upload(doubles)));
  assert.deepEqual(...await Promise.all(moments));
});
