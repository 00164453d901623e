import assert from "node:assert/strict";
import { createGenerator } from "../../mod.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { philoxBlock } from "../support/philox.ts";
import { seeded } from "../support/seeded.ts";

/** Point `index` of a dimension, from its definition. */
function pointOf(directions, constant, index) {
  const gray = index ^ (index >> 1n);
  return directions.reduce(
    (x, vector, j) => (gray >> BigInt(j)) & 1n ? x ^ BigInt(vector) : x,
    BigInt(constant),
  );
}

testInBothModes("scrambled points keep one point in each interval of width 2^-k", async (gpu) => {
  const [dimensions, k] = [40, 11];
  for (const [engine, call, width] of [["sobol32", "bits", 32], ["sobol64", "bits64", 64]]) {
    using rng = createGenerator(gpu, engine, { dimensions, offset: 3 << k, scramble: { seed: 5 } });
    const cells = Array.from(
      await rng[call](dimensions << k).read(),
      (x) => BigInt(x) >> BigInt(width - k),
    );
    for (let d = 0; d < dimensions; d++) {
      assert.equal(new Set(cells.slice(d << k, (d + 1) << k)).size, 2 ** k, `dimension ${d}`);
    }
    // The first two dimensions are a (0, k, 2)-net, which a scramble keeps.
    const boxes = cells.slice(0, 1 << k).map((x, n) => `${x >> 5n} ${cells[(1 << k) + n] >> 6n}`);
    assert.equal(new Set(boxes).size, 2 ** k);
  }
});

testInBothModes("the scramble of a seed is the documented one", async (gpu) => {
  const [seed, dimensions, points] = [2n ** 40n + 7n, 3, 300];
  const options = { dimensions, offset: 2n ** 45n };
  const plain = await createGenerator(gpu, "sobol64", options).bits64(dimensions * points).read();
  using rng = createGenerator(gpu, "sobol64", { ...options, scramble: { seed } });
  const randoms = [...Array(dimensions).keys()].map((d) =>
    [...Array(65).keys()].map((b) => philoxBlock(seed, (BigInt(d) << 32n) | BigInt(b)))
      .map(([low, high]) => (BigInt(high) << 32n) | BigInt(low))
  );
  (await rng.bits64(dimensions * points).read()).forEach((value, n) => {
    const random = randoms[Math.floor(n / points)];
    let expected = random[64];
    for (let b = 0n; b < 64n; b++) {
      if ((plain[n] >> b) & 1n) expected ^= (1n << b) | BigInt.asUintN(Number(b), random[b]);
    }
    assert.equal(value, expected);
  });
});

testInBothModes("a caller's tables are used as given, and the index wraps", async (gpu) => {
  const random = seeded(2);
  for (const [engine, call, width] of [["sobol32", "bits", 32], ["sobol64", "bits64", 64]]) {
    const table = (length) =>
      width === 32 ? random.words(length) : new BigUint64Array(random.words(2 * length).buffer);
    const scramble = { directions: table(3 * width), constants: table(3) };
    for (const offset of [0n, 2n ** 32n - 700n, 2n ** 40n - 1n, 2n ** 64n - 700n]) {
      using rng = createGenerator(gpu, engine, { dimensions: 2, offset, scramble });
      (await rng[call](2 * 1500).read()).forEach((value, n) => {
        const d = Math.floor(n / 1500);
        const index = BigInt.asUintN(width, offset + BigInt(n % 1500));
        const directions = [...scramble.directions.slice(d * width, (d + 1) * width)];
        assert.equal(BigInt(value), pointOf(directions, scramble.constants[d], index));
      });
    }
  }
});

testOnGpu("bad tables are refused", (gpu) => {
  const create = (scramble) => () => createGenerator(gpu, "sobol32", { dimensions: 2, scramble });
  const [directions, constants] = [new Uint32Array(64), new Uint32Array(2)];
  assert.throws(create({ directions: directions.slice(1), constants }), /63 values.*need 64/);
  assert.throws(create({ directions, constants: new BigUint64Array(2) }), /must be a Uint32Array/);
  assert.throws(create({ directions, constants, seed: 1 }), /seed or tables/);
  assert.throws(create({}), /scramble\.seed/);
});
