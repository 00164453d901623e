import assert from "node:assert/strict";
import { createGenerator, curand, curandOrdering, curandRngType, curandStatus } from "../../mod.ts";
import { testOnGpu } from "../support/gpus.ts";

testOnGpu("each misuse gives cuRAND's status, and moves nothing", async (gpu) => {
  const api = curand(gpu);
  const create = (type) => api.curandCreateGenerator(type).generator;
  const [xorwow, twister, sobol] = [100, 142, 200].map(create);
  using floats = gpu.alloc("f32", 8), words = gpu.alloc("u32", 8), longs = gpu.alloc("u64", 8);
  assert.equal(api.curandSetQuasiRandomGeneratorDimensions(sobol, 3), 0);
  const statuses = [
    [101, () => api.curandGenerate(null, words, 8)],
    [101, () => api.curandSetGeneratorOffset({}, 0)],
    [101, () => api.curandDestroyGenerator(undefined)],
    [103, () => api.curandCreateGenerator(7).status],
    [0, () => api.curandGenerateLongLong(xorwow, longs, 0)],
    [0, () => api.curandGeneratePoisson(xorwow, null, 0, -1)],
    [103, () => api.curandGenerateLongLong(sobol, longs, 7)],
    [103, () => api.curandGenerate(xorwow, floats, 8)],
    [103, () => api.curandGenerate(xorwow, null, 8)],
    [104, () => api.curandGenerate(xorwow, words, 9)],
    [104, () => api.curandGenerate(xorwow, words, -1)],
    [104, () => api.curandGenerate(xorwow, words, 1.5)],
    [103, () => api.curandGenerateNormal(xorwow, floats, 8, "0", 1)],
    [105, () => api.curandGenerateNormal(xorwow, floats, 7, 0, 1)],
    [105, () => api.curandGenerateUniform(sobol, floats, 8)],
    [104, () => api.curandGeneratePoisson(sobol, words, 8, 0)],
    [104, () => api.curandGeneratePoisson(xorwow, words, 8, NaN)],
    [104, () => api.curandGeneratePoisson(xorwow, words, 8, 400001)],
    [103, () => api.curandSetPseudoRandomGeneratorSeed(sobol, 1)],
    [104, () => api.curandSetPseudoRandomGeneratorSeed(xorwow, 2 ** 60)],
    [103, () => api.curandSetGeneratorOffset(twister, 0)],
    [103, () => api.curandSetQuasiRandomGeneratorDimensions(xorwow, 2)],
    [104, () => api.curandSetQuasiRandomGeneratorDimensions(sobol, 0)],
    [104, () => api.curandSetQuasiRandomGeneratorDimensions(sobol, 20001)],
    [104, () => api.curandSetGeneratorOrdering(xorwow, 201)],
    [104, () => api.curandSetGeneratorOrdering(sobol, 101)],
    [104, () => api.curandSetGeneratorOrdering(twister, 102)],
    [104, () => api.curandSetGeneratorOrdering(twister, 104)],
    [
      0,
      () => api.curandSetGeneratorOrdering(xorwow, curandOrdering.CURAND_ORDERING_PSEUDO_DYNAMIC),
    ],
  ];
  for (const [status, call] of statuses) assert.equal(call(), status, String(call));

  assert.equal(api.curandGenerate(xorwow, words, 5n), curandStatus.CURAND_STATUS_SUCCESS);
  const expected = await createGenerator(gpu, "xorwow").bits(5).read();
  assert.deepEqual([...await words.read()], [...expected, 0, 0, 0]);
  for (const generator of [xorwow, twister, sobol]) {
    assert.equal(api.curandDestroyGenerator(generator), 0);
  }
  assert.equal(api.curandGenerate(xorwow, words, 8), 101);
});

testOnGpu("without tables, the scrambled types scramble with seed 0", async (gpu) => {
  const api = curand(gpu);
  const { generator } = api.curandCreateGenerator(curandRngType.CURAND_RNG_QUASI_SCRAMBLED_SOBOL32);
  using out = gpu.alloc("u32", 64);
  assert.equal(api.curandGenerate(generator, out, 64), 0);
  using typed = createGenerator(gpu, "sobol32", { scramble: { seed: 0 } });
  assert.deepEqual(await out.read(), await typed.bits(64).read());
});

testOnGpu("tables that a generator refuses are not handed out either", (gpu) => {
  const kinds = [[32, Uint32Array, 202, 102], [64, BigUint64Array, 204, 104]];
  for (const [bits, Words, type, set] of kinds) {
    const cases = [
      [103, null],
      [103, { directions: Array(bits).fill(1), constants: [1] }],
      [103, { directions: new Float64Array(bits), constants: new Words(1) }],
      [104, { directions: new Words(bits), constants: new Words(2) }],
    ];
    for (const [status, tables] of cases) {
      const api = curand(gpu, { [`scramble${bits}`]: tables });
      assert.deepEqual(api.curandCreateGenerator(type), { status, generator: null });
      assert.deepEqual(api[`curandGetDirectionVectors${bits}`](set), { status, vectors: null });
      assert.deepEqual(api[`curandGetScrambleConstants${bits}`](), { status, constants: null });
    }
  }
});
