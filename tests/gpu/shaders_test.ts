// What follows from a shader's declaration.

import assert from "node:assert/strict";
import { openGpu } from "../../mod.ts";
import { isSameKey } from "../../src/core/recent.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { shader } from "../../src/run/shader.ts";
import { countCalls, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

/** Each type of parameter, with WGSL for each of its words. */
const TYPES = [
  ...["u32", "i32", "f32"].map((type) => [type, (name) => [`bitcast<u32>(${name})`]]),
  ["vec2u", (name) => [`${name}.x`, `${name}.y`]],
  ["vec4u", (name) => [0, 1, 2, 3].map((k) => `${name}[${k}]`)],
  [["vec4u", 2], (name) => [0, 1, 2, 3, 4, 5, 6, 7].map((k) => `${name}[${k >> 2}][${k & 3}]`)],
];

const echo = shader((_, kinds) => ({
  label: "an echo",
  params: Object.fromEntries(kinds.map((kind, n) => [`p${n}`, TYPES[kind][0]])),
  arrays: { out: { type: "u32", access: "write", startUnit: 4 } },
  workgroupSize: 1,
  main: kinds.flatMap((kind, n) => TYPES[kind][1](`params.p${n}`))
    .map((word, at) => `out[params.out_start + ${at}u] = ${word};`).join("\n"),
}));

testOnGpu("seeded lists of parameters are packed as the compiler lays them out", async (gpu) => {
  const random = seeded(5);
  await Promise.all(Array.from({ length: 30 }, async () => {
    const kinds = Array.from({ length: 1 + random.below(9) }, () => random.below(TYPES.length));
    const words = kinds.map((kind) => random.words(TYPES[kind][1]("").length).map((w) => w >>> 2));
    const values = words.map((own, n) =>
      own.length > 1 ? own : TYPES[kinds[n]][0] === "f32" ? new Float32Array(own.buffer)[0] : own[0]
    );
    const expected = Uint32Array.from(words.flatMap((own) => [...own]));
    const out = gpu.alloc("u32", 200).subarray(random.below(100)).subarray(0, expected.length);
    const args = Object.fromEntries(values.map((value, n) => [`p${n}`, value]));
    contextOf(gpu).dispatch(echo(kinds), 1, { ...args, out });
    assert.deepEqual(await out.read(), expected);
  }));
});

testOnGpu("each of more groups than one row holds runs once, and no other", async (gpu) => {
  const tally = shader(() => ({
    label: "a tally",
    arrays: { counts: { type: "u32", access: "read_write" } },
    workgroupSize: 1,
    main: "counts[group] += 1u;",
  }));
  const groups = 2 * 65535 + 1;
  using counts = gpu.alloc("u32", groups + 5);
  contextOf(gpu).dispatch(tally(), groups, { counts });
  assert.deepEqual(await counts.read(), new Uint32Array(groups + 5).fill(1, 0, groups));
});

Deno.test("variants are the same key exactly when they are equal", () => {
  const [f, g] = [() => 1, () => 1];
  const variants = () => [
    ...[1, "1", true, "true", undefined, null, f, g, "a,1:b", ""].map((value) => [value]),
    ...[["a", "b"], [["a"], "b"], [{ a: 1 }], [{ b: 1 }], [{ a: [1] }], [{ a: f }], [{ a: g }]],
  ];
  const all = () => [...variants(), [{ a: 1, b: 1 }], [{ a: 1, b: undefined, c: 2 }], ["a"]];
  all().forEach((a, n) => all().forEach((b, m) => assert.equal(isSameKey(a, b), n === m)));
});

Deno.test("the cache of pipelines is bounded, and keeps what is in use", async () => {
  using gpu = await openGpu();
  const { pipelines, target } = contextOf(gpu);
  const numbered = shader((_, n) => ({
    label: `${n}`,
    arrays: {},
    main: "",
    link: (bindings, rest) => bindings + rest,
  }));
  const compiles = (...numbers) =>
    countCalls(gpu.device, "createShaderModule", () => {
      for (const n of numbers) pipelines.get(numbered(n), target);
    });
  assert.equal(await compiles(...Array.from({ length: 600 }, (_, n) => [0, n]).flat()), 600);
  assert.deepEqual([await compiles(0, 599, 100), await compiles(1)], [0, 1]);
});
