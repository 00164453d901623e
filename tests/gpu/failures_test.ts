// What failed work wrote, and what is computed from it, rejects until it is overwritten.

import assert from "node:assert/strict";
import { createGenerator, GpuError, kernel, math, reduce } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { shader } from "../../src/run/shader.ts";
import { ofKind, openListening, recordApart } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

/** Stores `value` in its array, and fails the work on any driver if that is negative. */
const storing = shader(() => ({
  label: "a store",
  params: { value: "f32", length: "u32" },
  arrays: { out: { type: "f32", access: "write", startUnit: 4 } },
  failure: ([code, bits]) => new GpuError("loop", `code ${code}, bits ${bits.toString(16)}`),
  main: `
  if (local_index < params.length) { out[params.out_start + local_index] = params.value; }
  if (params.value < 0.0) { fail(vec3u(7u, bitcast<u32>(params.value), 0u)); }`,
}));

const isRaised = ofKind("loop", /code 7, bits bf800000/);
const valuesOf = async (array) => [...await array.read()];

function testFailing(name, test) {
  Deno.test(name, async () => {
    const [gpu, heard] = await openListening();
    using _ = gpu;
    const store = (out, value) =>
      contextOf(gpu).dispatch(storing(), 1, { out, value, length: out.length });
    const destroyed = () => {
      const array = gpu.alloc("f32", 1);
      array.buffer.destroy();
      return array;
    };
    await test({ gpu, heard, store, destroyed });
  });
}

testFailing("a kernel cut short rejects its output after an unrelated read", async ({ gpu }) => {
  using count = await kernel(gpu, {
    outputs: { out: "u32" },
    params: { steps: "u32" },
    body: `var n = 0u;
      for (var noise = steps | 1u; n < steps && noise != 0u; noise *= noise + 2u) { n++; }
      out[i] = n;`,
  });
  using short = gpu.alloc("u32", 1), long = gpu.alloc("u32", 1), unrelated = gpu.alloc("u32", 1);
  count.run(1, { out: short, steps: 10 });
  count.run(1, { out: long, steps: 100000 });
  if (contextOf(gpu).target.cutsLoopsShort) {
    for (const array of [unrelated, long, long]) {
      await assert.rejects(array.read(), { kind: "loop" });
    }
  } else assert.deepEqual(await valuesOf(long), [100000]);
  assert.deepEqual(await valuesOf(short), [10]);
  count.run(1, { out: long, steps: 20 });
  assert.deepEqual(await valuesOf(long), [20]);
});

testFailing("a kernel repairs an output only if it is sure to replace it", async (given) => {
  const { gpu, store } = given;
  const REPAIRS = {
    "y[i] = 1.0;": true,
    "let a = 0.5; { y[i] = a; } y[i] += y[i]; return;": true,
    "if (i < 9u) { y[i] = 1.0; } else if (i < 20u) { y[i] = 2.0; } else { y[i] = 3.0; }": true,
    "y[i] = 1.0; workgroupBarrier();": true,
    "y[i] += 1.0;": false,
    "y[i] = y[i] + 1.0;": false,
    "if (i == 0u) { y[i] = 1.0; }": false,
    "if (i > 0u) { return; } y[i] = 1.0;": false,
    "let i = 0u; y[i] = 1.0;": false,
    "y[i] = 1.0; y[i] = y[3];": false,
    "y[i] = last();": false,
    "for (var k = 0u; k < i; k++) { y[i] = 1.0; }": false,
  };
  using y = gpu.alloc("f32", 4);
  for (const [body, repairs] of Object.entries(REPAIRS)) {
    const helpers = body.includes("last") ? "fn last() -> f32 { return y[3]; }" : "";
    using k = await kernel(gpu, { outputs: { y: "f32" }, helpers, body });
    store(y, -1);
    await assert.rejects(gpu.done(), isRaised);
    k.run(3, { y });
    if (repairs) assert.deepEqual(await valuesOf(y.subarray(0, 3)), [1, 1, 1], body);
    else await assert.rejects(y.subarray(0, 3).read(), isRaised, body);
    await assert.rejects(y.subarray(3).read(), isRaised, body);
  }
});

testFailing(
  "a kernel passes a failure on to what it writes, and to nothing else",
  async (given) => {
    const { gpu, store } = given;
    using k = await kernel(gpu, {
      inputs: { x: "f32" },
      outputs: { y: "f32" },
      buffers: { table: "f32" },
      body: "y[i] = x[i] + table[0];",
    });
    using x = gpu.alloc("f32", 2), y = gpu.alloc("f32", 4), table = gpu.upload(Float32Array.of(5));
    store(x, -1);
    k.run(2, { x, y, table });
    k.run(2, { x, y: x, table });
    await assert.rejects(gpu.done(), isRaised);
    for (const array of [x, y]) await assert.rejects(array.read(), isRaised);
    assert.deepEqual([await valuesOf(table), await valuesOf(y.subarray(2))], [[5], [0, 0]]);
  },
);

testFailing("a failure rejects the promises made after it, and no earlier one", async (given) => {
  const { gpu, heard, store } = given;
  using x = gpu.alloc("f32", 1);
  const before = x.read();
  store(x, -1);
  await Promise.all([gpu.done(), gpu.done()].map((wait) => assert.rejects(wait, isRaised)));
  assert.deepEqual([...await before], [0]);
  await gpu.done();
  await assert.rejects(reduce.sum(x), isRaised);
  assert.equal(heard.length, 1);
});

testFailing("seeded calls spoil just the elements that a mirror says", async ({ gpu, store }) => {
  const random = seeded(3);
  const arrays = [0, 1, 2].map(() => gpu.alloc("f32", 12));
  const mirrors = arrays.map(() => Array(12).fill(false));
  const viewOf = (which, length) => {
    const begin = random.below(13 - length);
    return {
      array: arrays[which].subarray(begin, begin + length),
      isSpoilt: () => mirrors[which].slice(begin, begin + length).includes(true),
      set: (isSpoilt) => mirrors[which].fill(isSpoilt, begin, begin + length),
    };
  };
  const CALLS = [
    (_, to) => (store(to.array, -1), to.set(true)),
    (_, to) => (store(to.array, 1), to.set(false)),
    (_, to) => (to.array.write(new Float32Array(to.array.length)), to.set(false)),
    (from, to) => (math.neg(from.array, to.array), to.set(from.isSpoilt())),
    (_, to) => (math.neg(to.array, to.array), to.set(to.isSpoilt())),
    (from, to) => {
      using between = math.neg(from.array);
      math.neg(between, to.array);
      to.set(from.isSpoilt());
    },
  ];
  const calls = () => {
    for (let n = 0; n < 8; n++) {
      const [which, length] = [random.below(3), 1 + random.below(6)];
      random.pick(CALLS)(viewOf(which, length), viewOf((which + 1) % 3, length));
    }
  };
  const seen = new Set();
  for (let round = 0; round < 30; round++) {
    if (round % 3 === 0) calls();
    else if (round % 3 === 1) gpu.batch(calls);
    else {
      const [work, submit] = recordApart(gpu, calls);
      submit();
      work.dispose();
    }
    await gpu.done().catch((error) => assert.ok(isRaised(error)));
    const views = Array.from({ length: 20 }, () => viewOf(random.below(3), 1 + random.below(3)));
    const outcomes = await Promise.allSettled(views.map(({ array }) => array.read()));
    assert.deepEqual(
      outcomes.map(({ status }) => status === "rejected"),
      views.map((view) => view.isSpoilt()),
      `round ${round}`,
    );
    for (const { status } of outcomes) seen.add(status);
  }
  assert.equal(seen.size, 2);
});

testFailing("a batch that fails validation fails whole", async ({ gpu, heard, destroyed }) => {
  using x = gpu.alloc("f32", 2), y = gpu.alloc("f32", 2), kept = gpu.upload(Float32Array.of(4, 5));
  using lanes = createGenerator(gpu, "xorwow"), counter = createGenerator(gpu, "philox");
  const isInvalid = ofKind("validation", /destroyed/);
  const inside = gpu.batch(() => {
    x.write(Float32Array.of(1, 2));
    const reading = kept.read();
    lanes.uniform(y);
    counter.poisson(100, { lambda: 3 });
    math.abs(destroyed());
    return reading;
  });
  await assert.rejects(inside, isInvalid);
  assert.deepEqual(await valuesOf(kept), [4, 5]);
  for (const array of [x, y, math.add(kept, x), lanes.uniform(2)]) {
    await assert.rejects(array.read(), isInvalid);
  }
  assert.equal(heard.length, 1);

  // What keeps no state on the GPU goes on, with the table that the failed batch made.
  assert.ok(Math.abs((await reduce.moments(counter.poisson(1e4, { lambda: 3 }))).mean - 3) < 0.1);
  lanes.setSeed(1);
  await lanes.uniform(y).read();
  x.dispose();
  using again = gpu.alloc("f32", 2);
  assert.deepEqual([again.buffer, ...await valuesOf(again)], [x.buffer, 0, 0]);
});

testFailing("a recording's failure counts from when it is submitted", async (given) => {
  const { gpu, heard, store } = given;
  using x = gpu.alloc("f32", 2), other = gpu.alloc("f32", 2);
  const [work, submit] = recordApart(gpu, () => (store(x, -1), math.neg(x)));
  for (let n = 0; n < 2; n++) assert.deepEqual(await valuesOf(other), [0, 0]);
  submit();
  using derived = math.neg(work.value);
  store(x, 2);
  await assert.rejects(gpu.done(), isRaised);
  for (let n = 0; n < 2; n++) {
    await assert.rejects(derived.read(), isRaised);
    assert.deepEqual(await valuesOf(x), [2, 2]);
  }
  work.dispose();
  assert.deepEqual([await valuesOf(x), heard.length], [[2, 2], 1]);
});

testFailing("a recording's validation errors are the caller's", async (given) => {
  const { gpu, heard, destroyed } = given;
  const broken = destroyed();
  gpu.device.pushErrorScope("validation");
  const [work, submit] = recordApart(gpu, () => math.abs(broken));
  submit();
  work.dispose();
  assert.match((await gpu.device.popErrorScope()).message, /destroyed/);
  await gpu.done();
  assert.deepEqual(heard, []);
});

testFailing("one failure among thousands of dispatches spoils only its own", async (given) => {
  const { gpu, store } = given;
  using x = gpu.alloc("f32", 2500);
  gpu.batch(() => {
    for (let n = 0; n < 2500; n++) store(x.subarray(n, n + 1), n === 2100 ? -1 : n);
  });
  await assert.rejects(x.read(), isRaised);
  await assert.rejects(x.subarray(2100, 2101).read(), isRaised);
  assert.equal(await reduce.sum(x.subarray(0, 2100)), 2099 * 1050);
  assert.equal(await reduce.min(x.subarray(2101)), 2101);
});
