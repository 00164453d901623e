import assert from "node:assert/strict";
import { createGenerator, restoreGenerator } from "../../mod.ts";
import { assertSameValues } from "../support/draws.ts";
import { testOnGpu } from "../support/gpus.ts";

const BLOCK = 624 * 8192;

/** The standard generator's first outputs, from the recurrence. */
function standardWords(seed, count) {
  const x = [seed];
  for (let n = 1; n < 624; n++) {
    x.push((Math.imul(1812433253, x[n - 1] ^ (x[n - 1] >>> 30)) + n) >>> 0);
  }
  return extended(x, 624 + count).slice(624).map(temper);
}

function extended(words, length) {
  const x = [...words];
  for (let n = 0; x.length < length; n++) {
    const y = (x[n] & 0x80000000) | (x[n + 1] & 0x7fffffff);
    x.push((x[n + 397] ^ (y >>> 1) ^ (y & 1 ? 0x9908b0df : 0)) >>> 0);
  }
  return x;
}

function temper(y) {
  y ^= y >>> 11;
  y ^= (y << 7) & 0x9d2c5680;
  y ^= (y << 15) & 0xefc60000;
  return (y ^ (y >>> 18)) >>> 0;
}

function untemper(word) {
  const undo = (y, shift) => Array(5).fill().reduce((x) => y ^ shift(x), y);
  let y = undo(word, (x) => x >>> 18);
  y = undo(y, (x) => (x << 15) & 0xefc60000);
  y = undo(y, (x) => (x << 7) & 0x9d2c5680);
  return undo(y, (x) => x >>> 11) >>> 0;
}

/** One stream's words, in its own order, out of whole blocks of cuRAND's layout. */
function streamOf(output, stream) {
  const bands = [1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568];
  const words = [];
  for (let row = 0; row < output.length / 65536; row++) {
    const r = row % 78;
    [0, 113, 170, 283, 340, 397, 510, 567].forEach((first, t) => {
      const place = r === 0 ? first : bands[Math.floor((r - 1) / 7)] + (r - 1) % 7 + 7 * t;
      words[624 * Math.floor(row / 78) + place] = output[65536 * row + 8 * stream + t];
    });
  }
  return words;
}

testOnGpu(
  "MT19937's streams follow the recurrence across blocks, calls and a restore",
  async (gpu) => {
    using rng = createGenerator(gpu, "mt19937", { seed: 5489 });
    using out = gpu.alloc("u32", 4 * BLOCK);
    const cuts = [0, 1001, BLOCK, BLOCK + 70001, 3 * BLOCK + 5, 4 * BLOCK];
    let saved;
    for (let n = 1; n < cuts.length; n++) {
      saved = await rng.save();
      rng.bits(out.subarray(cuts[n - 1], cuts[n]));
    }
    const output = await out.read();
    assert.equal(output[0], 3499211612);
    assertSameValues(streamOf(output, 0), standardWords(5489, 4 * 624), "stream 0");
    for (const stream of [1, 2, 3, 1027, 8191]) {
      const words = streamOf(output, stream);
      const expected = extended(words.slice(0, 624).map(untemper), 4 * 624).map(temper);
      assertSameValues(words, expected, `stream ${stream}`);
    }
    using restored = restoreGenerator(gpu, saved);
    assertSameValues(
      await restored.bits(5000).read(),
      output.subarray(cuts[4], cuts[4] + 5000),
      "restored",
    );
    // Three elements bring the stream to a multiple of 16 bytes, from where stores are whole packs.
    let at = cuts[4] + 5000;
    for (
      const [type, count] of [["f64", 3], ["f64", 70002], ["f64", 2], ["f32", 4000], ["f32", 77]]
    ) {
      const Floats = type === "f32" ? Float32Array : Float64Array;
      const expected = Floats.from(
        output.subarray(at, at += count),
        (word) => (word + 0.5) * 2 ** -32,
      );
      assertSameValues(
        await restored.uniform(count, { type }).read(),
        expected,
        `${count} ${type}`,
      );
    }
  },
);
