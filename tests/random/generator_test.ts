import assert from "node:assert/strict";
import { createGenerator, openGpu } from "../../mod.ts";
import { assertSameValues } from "../support/draws.ts";
import { testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { hostWord } from "../support/philox.ts";

Deno.test("a bad call names its value, and leaves the generator where it was", () =>
  withDefaultLimits(async (gpu) => {
    using other = await openGpu();
    using rng = createGenerator(gpu, "philox", { seed: 1 });
    const disposed = gpu.alloc("f32", 4);
    disposed[Symbol.dispose]();
    const refusals = [
      [() => rng.bits(1.5), RangeError, /count of bits.*1\.5/],
      [() => rng.uniform(-1), RangeError, /count of uniform.*-1/],
      [() => rng.uniform("8"), TypeError, /count of uniform.*"8"/],
      [() => rng.uniform(2 ** 26 + 1), RangeError, /67108865 f32.*268435456/],
      [() => rng.uniform(gpu.alloc("u32", 4)), TypeError, /f32 or f64; got u32/],
      [() => rng.uniform(gpu.alloc("f32", 4), { type: "f64" }), TypeError, /f64; got f32/],
      [() => rng.uniform(4, { type: "f16" }), TypeError, /"f16"/],
      [() => rng.uniform(new Float32Array(4)), TypeError, /gpu\.upload/],
      [() => rng.uniform(other.alloc("f32", 4)), TypeError, /another Gpu/],
      [() => rng.uniform(disposed), TypeError, /disposed/],
      [() => rng.bits64(4), TypeError, /philox has no bits64/],
      [() => rng.normal(4, { stddev: -1 }), RangeError, /stddev.*-1/],
      [() => rng.normal(4, { mean: NaN }), RangeError, /mean.*NaN/],
      [() => rng.normal(4, { mean: 1e39 }), RangeError, /f32.*1e\+39/],
      [() => rng.logNormal(4, { std: 2 }), TypeError, /"std".*stddev/],
      [() => rng.poisson(4, { lambda: 0 }), RangeError, /lambda.*got 0/],
      [() => rng.poisson(4, { lambda: NaN }), RangeError, /lambda.*NaN/],
      [() => rng.poisson(0, { lambda: 1e10 }), RangeError, /400000; got 10000000000/],
      [() => rng.setSeed(2 ** 53), RangeError, /safe integer.*9007199254740992/],
      [() => rng.setSeed(-1n), RangeError, /seed.*-1/],
      [() => rng.setOffset(2n ** 64n), RangeError, /offset.*18446744073709551616/],
      [() => rng.setOrdering("seeded"), TypeError, /ordering of philox.*"seeded"/],
    ];
    for (const [n, [call, type, message]] of refusals.entries()) {
      assert.throws(call, { name: type.name, message });
      assert.equal((await rng.bits(1).read())[0], hostWord(1n, n));
    }
  }));

testOnGpu("each engine refuses the options that cuRAND's lacks", (gpu) => {
  const create = (engine, options) => () => createGenerator(gpu, engine, options);
  assert.throws(create("pcg"), /"philox".*got "pcg"/);
  assert.throws(create("philox", { seed: 2 ** 60 }), /safe integer/);
  assert.throws(create("philox", { dimensions: 2 }), /philox cannot have "dimensions"/);
  assert.throws(create("mt19937", { offset: 0 }), /mt19937 cannot have "offset"/);
  assert.throws(create("sobol32", { seed: 1 }), /sobol32 cannot have "seed"/);
  assert.throws(create("sobol32", { dimensions: 20001 }), /1 to 20000; got 20001/);
  assert.throws(() => create("mtgp32")().setOffset(0), /mtgp32 has no offset/);
  assert.throws(() => create("sobol64")().setSeed(1), /sobol64 has no seed/);
  assert.throws(() => create("sobol64")().bits(1), /call bits64/);
  assert.throws(() => create("sobol32", { dimensions: 3 })().bits(4), /3 dimensions; got 4/);
  const rng = create("xorwow")();
  rng[Symbol.dispose]();
  assert.throws(() => rng.bits(1), /disposed/);
});

testOnGpu("a new seed or ordering starts afresh at the last offset set", async (gpu) => {
  for (const engine of ["philox", "xorwow", "mrg32k3a", "mtgp32"]) {
    const offset = engine === "mtgp32" ? undefined : 12345;
    using rng = createGenerator(gpu, engine, { seed: 1 });
    if (offset) rng.setOffset(offset);
    const fresh = (options) =>
      createGenerator(gpu, engine, { offset, ...options }).bits(20000).read();
    rng.uniform(1001, { type: "f64" });
    rng.setSeed(2);
    assertSameValues(await rng.bits(20000).read(), await fresh({ seed: 2 }), engine);
    rng.setSeed(2);
    assertSameValues(await rng.bits(20000).read(), await fresh({ seed: 2 }), engine);
    rng.setOrdering("legacy");
    assertSameValues(
      await rng.bits(20000).read(),
      await fresh({ seed: 2, ordering: "legacy" }),
      engine,
    );
  }
});

testOnGpu("an odd count of normals drops the last pair's second value", async (gpu) => {
  for (const engine of ["xorwow", "mrg32k3a"]) {
    using odd = createGenerator(gpu, engine), even = createGenerator(gpu, engine);
    assert.deepEqual(await odd.normal(5).read(), (await even.normal(6).read()).slice(0, 5));
    assert.deepEqual(await odd.bits(9).read(), await even.bits(9).read());
  }
});

testOnGpu(
  "log-normals are the exponentials of normals, up to overflow and underflow",
  async (gpu) => {
    for (const options of [{ mean: 2, stddev: 2 }, { mean: -10, stddev: 40 }]) {
      const normals = await createGenerator(gpu, "philox").normal(20000, options).read();
      const values = await createGenerator(gpu, "philox").logNormal(20000, options).read();
      values.forEach((value, n) => {
        const expected = Math.fround(Math.exp(normals[n]));
        const slack = 2 ** -149 + expected * 3e-7 * (2 + Math.abs(normals[n]));
        assert.ok(
          value === expected || Math.abs(value - expected) <= slack,
          `${value}, ${expected}`,
        );
      });
    }
  },
);

testOnGpu(
  "a new seed, a new rate and a repeated call compile and allocate nothing",
  async (gpu) => {
    using rng = createGenerator(gpu, "xorwow");
    using counts = gpu.alloc("u32", 5000);
    const draw = (seed) => (rng.setSeed(seed), rng.poisson(counts, { lambda: 3 }));
    draw(1);
    const made = [];
    for (const name of ["createShaderModule", "createBuffer"]) {
      gpu.device[name] = (
        ...args
      ) => (made.push(name), GPUDevice.prototype[name].apply(gpu.device, args));
    }
    draw(2);
    assert.deepEqual(made, []);
    rng.poisson(counts, { lambda: 3.5 });
    assert.ok(!made.includes("createShaderModule"));
    delete gpu.device.createShaderModule, delete gpu.device.createBuffer;
    await gpu.done();
  },
);
