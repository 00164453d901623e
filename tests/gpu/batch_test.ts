import assert from "node:assert/strict";
import { createGenerator, kernel, math, monteCarlo, openGpu, reduce } from "../../mod.ts";
import { countCalls, recordApart, testOnGpu } from "../support/gpus.ts";
import { hostWord } from "../support/philox.ts";

const submitsOf = (work) => countCalls(GPUQueue.prototype, "submit", work);
const valuesOf = async (array) => [...await array.read()];

testOnGpu(
  "a batch of thousands of calls is one submit, and a plain call is one too",
  async (gpu) => {
    using add = await kernel(gpu, {
      outputs: { x: "u32" },
      params: { n: "u32" },
      body: "for (var k = 0u; k < 1u + n % 2u; k++) { x[i] += n; }",
    });
    using x = gpu.alloc("u32", 4), rng = createGenerator(gpu, "philox", { seed: 5 });
    using words = gpu.alloc("u32", 3000);
    const calls = () => {
      for (let n = 0; n < 3000; n++) {
        add.run(4, { x, n });
        rng.bits(words.subarray(n, n + 1));
        if (n % 100 === 0) gpu.upload(new Float32Array(5000)).dispose();
      }
    };
    assert.equal(await submitsOf(() => gpu.batch(calls)), 1);
    assert.deepEqual(await valuesOf(x), Array(4).fill(2999 * 1500 + 1500 ** 2));
    assert.deepEqual(await words.read(), new Uint32Array(3000).map((_, n) => hostWord(5n, n)));
    assert.equal(await submitsOf(() => add.run(3, { x: x.subarray(1), n: 1 })), 1);
    assert.equal(await submitsOf(() => gpu.batch(() => {})), 0);
  },
);

testOnGpu("a promise made in a batch sees the data as of its place", async (gpu) => {
  for (const length of [3, 50_000]) {
    using x = gpu.alloc("f32", length);
    const data = new Float32Array(length).fill(2);
    const [first, sum, last] = await gpu.batch(() => {
      const first = x.read();
      x.write(data);
      data.fill(5);
      const sum = reduce.sum(x);
      math.mul(x, 4, x);
      return Promise.all([first, sum, x.read(), gpu.done()]);
    });
    assert.deepEqual([first.at(-1), sum, last.at(-1)], [0, 2 * length, 8]);
  }
});

testOnGpu("if a batch's function throws, what it had called still runs", async (gpu) => {
  using x = gpu.upload(Float32Array.of(1));
  const failing = () => gpu.batch(() => math.add(math.add(x, 1, x), "2"));
  assert.throws(() => gpu.batch(failing), /Operand 2/);
  assert.equal(await submitsOf(() => math.add(x, 1, x)), 1);
  assert.deepEqual(await valuesOf(x), [3]);
});

Deno.test("a Gpu that is disposed inside a batch rejects the batch's promises", async () => {
  const gpu = await openGpu();
  const waits = gpu.batch(() => {
    const waits = [
      math.abs(gpu.alloc("f32", 1)).read(),
      reduce.sum(gpu.alloc("f32", 1)),
      gpu.done(),
    ];
    gpu.dispose();
    return waits;
  });
  await Promise.all(waits.map((wait) => assert.rejects(wait, { kind: "lost" })));
});

testOnGpu("a function that would end later is refused before it runs", (gpu) => {
  const encoder = gpu.device.createCommandEncoder();
  for (const call of [gpu.batch, gpu.scope, (work) => gpu.record(encoder, work)]) {
    assert.throws(() => call(async () => await assert.fail()), /got an async function/);
    assert.throws(() => call(function* () {}), /generator/);
    assert.throws(() => call(7), /needs a function; got 7/);
  }
  assert.throws(() => gpu.record(gpu.device, () => {}), /needs a GPUCommandEncoder/);
});

testOnGpu("recorded calls take their place among the caller's own commands", async (gpu) => {
  using x = gpu.upload(Float32Array.of(1)), seen = gpu.alloc("f32", 3);
  const encoder = gpu.device.createCommandEncoder();
  const look = (n) => encoder.copyBufferToBuffer(x.buffer, 0, seen.buffer, 4 * n, 4);
  let work;
  const submits = await submitsOf(() => {
    work = gpu.record(encoder, () => {
      look(0);
      x.write(Float32Array.of(10));
      look(1);
      math.add(x, 1, x);
      look(2);
      return math.neg(x);
    });
  });
  assert.equal(submits, 0);
  gpu.device.queue.submit([encoder.finish()]);
  work.dispose();
  assert.deepEqual([await valuesOf(seen), await valuesOf(work.value)], [[1, 10, 11], [-11]]);
});

testOnGpu(
  "an array that is disposed before its recording is submitted lasts until then",
  async (gpu) => {
    const x = gpu.upload(Float32Array.of(3, 4));
    const [work, submit] = recordApart(gpu, () => math.neg(x));
    x.dispose();
    using _other = gpu.upload(Float32Array.of(7, 7));
    gpu.trim();
    submit();
    work.dispose();
    assert.deepEqual(await valuesOf(work.value), [-3, -4]);
    assert.equal(gpu.alloc("f32", 2).buffer, x.buffer);
  },
);

testOnGpu("a recording refuses promises, and a batch or a recording refuses one", async (gpu) => {
  using x = gpu.alloc("f32", 2), rng = createGenerator(gpu, "philox");
  using model = await monteCarlo(gpu, { outputs: { u: "f32" }, body: "u = 1.0;" });
  const [work] = recordApart(gpu, () => {
    const waits = [x.read.bind(x), gpu.done, rng.save, () => model.run({}, { paths: 1 })];
    for (const wait of [...waits, () => reduce.sum(x), () => reduce.moments(x.subarray(2))]) {
      assert.throws(wait, { name: "TypeError", message: /inside gpu.record/ });
    }
    assert.throws(() => recordApart(gpu, () => {}), /inside another gpu.record/);
  });
  work.dispose();
  assert.throws(() => gpu.batch(() => recordApart(gpu, () => {})), /inside gpu.batch/);
  assert.throws(() => recordApart(gpu, () => math.add(x, null)), /Operand 2/);
  assert.deepEqual(await valuesOf(math.add(x, 1, x)), [1, 1]);
});

testOnGpu("reads that are awaited together share their maps", async (gpu) => {
  const lengths = [...Array(2000).fill(1), 16384, 16385, 3, 16000, 16000, 16000, 16000, 100_000];
  using all = gpu.upload(new Uint32Array(110_000).map((_, n) => n));
  const maps = await countCalls(GPUBuffer.prototype, "mapAsync", async () => {
    const parts = await Promise.all(lengths.map((length, n) => all.subarray(n, n + length).read()));
    parts.forEach((part, n) =>
      assert.deepEqual(part, new Uint32Array(lengths[n]).map((_, k) => n + k))
    );
  });
  assert.ok(maps > 0 && maps < 10, `${maps} maps`);
});

const writesOf = (work) => countCalls(GPUQueue.prototype, "writeBuffer", work);

testOnGpu(
  "a loop that repeats a call, or counts up in it, seldom writes parameters",
  async (gpu) => {
    using rng = createGenerator(gpu, "philox", { seed: 5 });
    using words = gpu.alloc("u32", 1024), x = gpu.alloc("f32", 4);
    const repeated = (call) => () => Array.from({ length: 640 }, call);
    assert.ok(await writesOf(repeated(() => rng.bits(words))) <= 14);
    assert.deepEqual(
      await words.read(),
      new Uint32Array(1024).map((_, n) => hostWord(5n, 639 * 1024 + n)),
    );
    assert.equal(await writesOf(repeated(() => math.exp(x, x))), 1);
  },
);

testOnGpu(
  "each submit gets its own parameters and writes, whatever came before it",
  async (gpu) => {
    using mix = await kernel(gpu, {
      buffers: { written: "u32" },
      outputs: { hash: "u32" },
      params: { a: "u32", b: "u32" },
      body: "hash[i] = (hash[i] * 31u + a) * 31u + b + 7u * written[i];",
    });
    using hash = gpu.alloc("u32", 1), written = gpu.alloc("u32", 1);
    let [expected, held, a, b] = [0, 0, 0, 0];
    const call = () => {
      mix.run(1, { hash, written, a, b });
      expected = (Math.imul(Math.imul(expected, 31) + a, 31) + b + 7 * held) >>> 0;
    };
    const writing = (calls) => () =>
      gpu.batch(() => {
        written.write(Uint32Array.of(held = a));
        for (let n = 0; n < calls; n++) call();
      });
    // The last is too long to be forecast.
    const submits = [call, writing(1), writing(3), writing(15), writing(200)];
    let draws = 0;
    const choose = (choices) => choices[hostWord(9n, draws++) % choices.length];
    for (let stretch = 0; stretch < 120; stretch++) {
      const submit = choose(submits);
      const [stepA, stepB] = [choose([0, 1, -1, 2 ** 31 + 5]), choose([0, 0, 3])];
      const length = choose(submit === submits.at(-1) ? [3] : [1, 2, 3, 5, 70]);
      for (let n = 0; n < length; n++) {
        [a, b] = [(a + stepA) >>> 0, b + stepB];
        submit();
      }
      if (stretch % 4 === 3) assert.deepEqual(await valuesOf(hash), [expected]);
    }
  },
);
