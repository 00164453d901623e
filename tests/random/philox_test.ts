import assert from "node:assert/strict";
import { createGenerator, createPhilox } from "../../mod.ts";
import { testInBothModes, testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { hostWord, philoxBlock, uniformOf } from "../support/philox.ts";
import { seeded } from "../support/seeded.ts";

Deno.test("the tests' own Philox gives Random123's known answer", () => {
  assert.deepEqual(
    philoxBlock(0x299f31d0a4093822n, 0x0370734413198a2e85a308d3243f6a88n),
    [0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1],
  );
});

testInBothModes("every bit of the seed and the offset counts", async (gpu) => {
  const first = async (options, call = "bits") => {
    using rng = createGenerator(gpu, "philox", options);
    using out = rng[call](1);
    return (await out.read())[0];
  };
  assert.equal(await first({ seed: 5 }), 3289868317);
  assert.equal(await first({ seed: 2 ** 32 + 5 }), 10192444);
  assert.equal(await first({ seed: 2n ** 64n - 1n }), 1923381001);
  assert.equal(await first({ offset: 2 ** 32 }), 1010494210);
  assert.equal(await first({ offset: 11607254 }, "uniform"), 1);
});

testInBothModes(
  "seeded offsets and lengths follow the model, across the counter's carry",
  async (gpu) => {
    const random = seeded(1);
    for (
      const offset of [
        2n ** 50n - 300001n,
        ...Array.from({ length: 6 }, () => random.word64() >> 1n),
      ]
    ) {
      const seed = random.word64();
      using rng = createPhilox(gpu, { seed, offset });
      using out = rng.uniform(300000 + random.below(3000000));
      const values = await out.read();
      for (
        const at of [
          0,
          out.length - 1,
          ...Array.from({ length: 200 }, () => random.below(out.length)),
        ]
      ) {
        assert.equal(
          values[at],
          uniformOf(hostWord(seed, offset + BigInt(at))),
          `${offset} + ${at}`,
        );
      }
    }
  },
);

Deno.test("with default limits, every length is right to its last element", () =>
  withDefaultLimits(async (gpu) => {
    for (const length of [0, 1, 65535 * 64 + 1, 2 ** 25 + 1]) {
      using rng = createPhilox(gpu, { seed: 9 });
      using out = rng.bits(length);
      using next = rng.bits(1);
      const words = await out.read();
      assert.equal(words.length, length);
      const nearEnds = (at) => at < 8 || length - at < 8 || (at + 4) % 2 ** 14 < 8;
      for (let at = 0; at < length; at++) {
        if (nearEnds(at)) assert.equal(words[at], hostWord(9n, at), `${at} of ${length}`);
      }
      assert.equal((await next.read())[0], hostWord(9n, length));
    }
  }));

testOnGpu("a loop of equal calls goes on where each one ended", async (gpu) => {
  using rng = createPhilox(gpu, { seed: 3 });
  using out = gpu.alloc("u32", 64);
  const reads = Array.from({ length: 200 }, () => rng.bits(out).read());
  (await Promise.all(reads)).forEach((words, call) => {
    assert.deepEqual([words[0], words[63]], [
      hostWord(3n, 64 * call),
      hostWord(3n, 64 * call + 63),
    ]);
  });
});
