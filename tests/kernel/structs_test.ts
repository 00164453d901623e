import assert from "node:assert/strict";
import { kernel, struct } from "../../mod.ts";
import { errorOf, outputOf } from "../lang/running.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const SCALARS = ["f32", "f64", "i32", "u32", "i64", "u64"];
const VECTORS = [2, 3, 4].flatMap((n) => [`vec${n}f`, `vec${n}i`, `vec${n}u`, `double${n}`]);

function randomStruct(random, name, depth) {
  const typeOf = (key, depth) => {
    const choice = random.below(depth > 0 ? 7 : 5);
    if (choice < 5) return random.pick(choice < 3 ? SCALARS : VECTORS);
    return choice === 5
      ? [typeOf(key, depth - 1), 1 + random.below(3)]
      : randomStruct(random, name + key, depth - 1);
  };
  return struct(
    name,
    Object.fromEntries([..."abcd"].slice(random.below(3)).map((key) => [key, typeOf(key, depth)])),
  );
}

/** A value of `type` whose numbers are what `leaf` gives for the WGSL that follows `path` to each. */
function valueOf(type, path, leaf) {
  if (SCALARS.includes(type)) {
    return type.endsWith("64") && type !== "f64" ? BigInt(leaf(path)) : leaf(path);
  }
  if (type.fields) {
    return Object.fromEntries(
      Object.entries(type.fields).map((
        [key, each],
      ) => [key, valueOf(each, `${path}.${key}`, leaf)]),
    );
  }
  const [element, length] = Array.isArray(type) ? type : ["f32", Number(/\d/.exec(type))];
  return Array.from({ length }, (_, k) => valueOf(element, `${path}[${k}]`, leaf));
}

testInBothModes(
  "random structs have the compiler's own layout, in arrays and as parameters",
  async (gpu) => {
    const random = seeded(16);
    for (let round = 0; round < 6; round++) {
      const S = randomStruct(random, "S", 2);
      const paths = [];
      valueOf(S, "", (path) => paths.push(path));
      const numbered = (base) => valueOf(S, "", (path) => base + paths.indexOf(path));
      using copy = await kernel(gpu, {
        inputs: { given: S },
        outputs: { copies: S },
        buffers: { numbers: "u32" },
        params: { one: S, list: [S, 2] },
        helpers: "fn seen() -> S { return one; }",
        body: `
        var own = given[i];
        if (i == 2) { own = seen(); } else if (i == 3) { own = list[i - 2]; }
        copies[i] = own;
        ${
          paths.map((path, k) => `numbers[i * ${paths.length} + ${k}] = u32(own${path});`).join(
            "\n",
          )
        }`,
      });
      using all = gpu.upload(S, [0, 1000, 2000, 0, 0].map(numbered));
      using copies = gpu.alloc(S, 4), numbers = gpu.alloc("u32", 4 * paths.length);
      copy.run(4, {
        given: all.subarray(1),
        copies,
        numbers,
        one: numbered(3000),
        list: [0, 4000].map(numbered),
      });
      const bases = [1000, 2000, 3000, 4000];
      assert.deepEqual(
        [...await numbers.read()],
        bases.flatMap((base) => paths.map((_, k) => base + k)),
        S.wgsl,
      );
      assert.deepEqual(await copies.read(), bases.map(numbered), S.wgsl);
    }
  },
);

testInBothModes("a struct carries a generator's state, under any of its names", async (gpu) => {
  for (
    const [short, long] of [["curandStateXORWOW", "curandState"], ["curandStateMRG32k3a"], [
      "curandStatePhilox4_32_10",
    ]]
  ) {
    const body = `var s: ${
      long ?? `${short}_t`
    }; curand_init(5, 1, 0, &s); out[0] = curand(&s); out[1] = curand(&s);`;
    const expected = await outputOf(gpu, "u32", 2, body);
    const Walker = struct("Walker", { steps: "u32", rng: short, drawn: "u32" });
    using step = await kernel(gpu, {
      outputs: { walkers: Walker, spare: short },
      body: `
        let w = &walkers[i];
        if (w.steps == 0) { curand_init(5, 1, 0, &w.rng); }
        w.drawn = curand(&w.rng);
        w.steps++;
        spare[i] = w.rng;`,
    });
    using walkers = gpu.upload(Walker, [{ steps: 0, drawn: 0 }]),
      spare = gpu.alloc(`${short}_t`, 1);
    step.run(1, { walkers, spare });
    const saved = await walkers.read();
    using restored = gpu.upload(struct("Walker", Walker.fields), saved);
    step.run(1, { walkers: restored, spare });
    assert.deepEqual([saved[0].drawn, (await restored.read())[0].drawn], expected);
  }
});

testInBothModes("vectors lie over arrays of their scalars", async (gpu) => {
  const types = {
    vec2f: Float32Array,
    vec4f: Float32Array,
    vec2i: Int32Array,
    vec4i: Int32Array,
    vec2u: Uint32Array,
    vec4u: Uint32Array,
    double3: Float64Array,
    double4: Float64Array,
  };
  for (const [type, Typed] of Object.entries(types)) {
    const width = Number(/\d/.exec(type));
    using turn = await kernel(gpu, {
      tables: { x: type },
      outputs: { y: type },
      params: { shift: type },
      body: `y[i] = x[arrayLength(&x) - 1 - i].${"wzyx".slice(-width)} + shift;`,
    });
    using x = gpu.upload(new Typed(3 * width + 1).map((_, k) => k)),
      y = gpu.upload(new Typed(2 * width));
    turn.run(2, { x: x.subarray(1), y, shift: Array(width).fill(100) });
    assert.deepEqual(
      [...await y.read()],
      Array.from({ length: 2 * width }, (_, k) => 100 + 3 * width - k),
      type,
    );
    const { message } = await errorOf(() => turn.run(2, { x, y, shift: Array(width).fill(0) }));
    assert.ok(
      message.includes(`holds ${type}`) && message.endsWith(`got ${3 * width + 1}`),
      message,
    );
  }
});

testInBothModes(
  "an array parameter is indexed, passed whole, and changed without compiling",
  async (gpu) => {
    using product = await kernel(gpu, {
      outputs: { y: "f64" },
      params: { n: "u32", chol: ["f64", 25], picks: ["i32", 3], long: ["u32", 3000] },
      helpers: `
      fn entry(row: u32, column: i32) -> double { return chol[5 * row + u32(column)]; }
      fn last(all: array<i32, 3>) -> i32 { return all[2]; }`,
      body: `
      for (var k = 0u; k < n; k++) { y[i] += entry(i, picks[k]); }
      y[i] += double(last(picks)) * 1000 + double(long[2999 - i]);`,
    });
    const long = new Uint32Array(3000).map((_, k) => 1e4 * k);
    for (
      const [chol, picks] of [[new Float64Array(25).map((_, k) => k / 7), [4, 0, 2]], [
        Array(25).fill(0.1),
        Int32Array.of(1, 1, 3),
      ]]
    ) {
      using y = gpu.alloc("f64", 5);
      product.run(5, { y, n: 3, chol, picks, long });
      const expected = [0, 1, 2, 3, 4].map((i) =>
        [...picks].reduce((sum, k) => sum + chol[5 * i + k], 0) + (picks[2] * 1000 + long[2999 - i])
      );
      assert.deepEqual([...await y.read()], expected);
    }
  },
);

testOnGpu(
  "a malformed struct, table or parameter is refused with its value and the rule",
  async (gpu) => {
    const P = struct("P", { at: "vec2f", id: "u32" });
    assert.deepEqual([P.byteLength, P.offsets.id], [16, 8]);
    const make = (spec) => kernel(gpu, { body: "", ...spec });
    using takes = await make({ tables: { ps: P }, params: { w: ["f32", 3], p: P } });
    using ps = gpu.upload(P, [{ at: [1, 2], id: 3 }]),
      others = gpu.alloc(struct("P", { id: "u32" }), 1);
    const run = (values) => takes.run(1, { ps, w: [1, 2, 3], p: { at: [0, 0], id: 0 }, ...values });
    const cyclic = ["f32", 1];
    cyclic[0] = cyclic;
    for (
      const [work, pattern] of [
        [() => struct("a b", { x: "f32" }), /"a b" as a struct's name/],
        [() => struct("double3", { x: "f32" }), /replace a library type/],
        [() => struct("S", {}), /from 1 to 256 fields; got 0/],
        [() => struct("S", ["f32"]), /must map names to types/],
        [() => struct("S", { "x: f32, y": "f32" }), /as a field of S/],
        [() => struct("S", { self: "f32" }), /reserved word/],
        [() => struct("S", { x: "float" }), /S\.x must be .*"f32".*got "float"/],
        [() => struct("S", { x: ["f32", 0] }), /from 1 to 4096; got 0/],
        [
          () => struct("S", { x: ["f64", 2048], y: "f32" }),
          /S takes 16392 bytes; the limit is 16384/,
        ],
        [() => struct("S", { x: cyclic }), /nests 9 deep; the limit is 8/],
        [() => struct("P", { inner: P }), /Two different structs are called P/],
        [() => gpu.alloc({ ...P }, 1), /unless a struct, must be one of/],
        [() => gpu.upload(P, { at: [1, 2], id: 3 }), /from an array of objects/],
        [
          () => gpu.upload(P, [null]),
          /objects\[0\] must be an object with the fields of P; got null/,
        ],
        [() => ps.write([{ at: [7, 7] }]), /objects\[0\]\.id must be a number; got undefined/],
        [() => ps.write([{ at: [7, 7, 7], id: 1 }]), /objects\[0\]\.at must have 2 values; got 3/],
        [() => ps.write([{ at: [7, 7], id: -1 }]), /from 0 to 4294967295; got -1/],
        [() => ps.write([]), /Cannot write 0 values to an array that needs 1/],
        [() => make({ tables: { t: "tally" } }), /tables\.t.*must be one of.*got "tally"/],
        [() => make({ tables: { P: P } }), /"P".*already declared by tables/],
        [
          () => make({ tables: { t: "f32" }, body: "t[0] = 1.0;" }),
          /line 1, column 1: .*read-only/,
        ],
        [
          () => make({ params: { w: ["f32", 2] }, body: "w[0] = 1.0;" }),
          /line 1, column 1: .*cannot be changed/,
        ],
        [
          () => make({ params: { w: ["f32", 2] }, body: "_ = w[2];" }),
          /column 7: the index 2 is out of range/,
        ],
        [
          () => make({ params: { w: ["f32", 2.5] } }),
          /params\.w has a length that must be an integer.*2\.5/,
        ],
        [() => make({ params: { w: ["f64", 1537] } }), /12296 bytes; the limit is 12288/],
        [() => make({ params: { s: "curandState" } }), /cannot hold a generator state/],
        [() => run({ w: [1, 2] }), /The parameter w must have 3 values; got 2/],
        [() => run({ w: [1, 2, "3"] }), /The parameter w\[2\] must be a number; got "3"/],
        [() => run({ w: "123" }), /must be an array of 3 values/],
        [() => run({ p: { at: [0, 0] } }), /The parameter p\.id must be a number/],
        [() => run({ ps: others }), /array of P; got P, a struct of that name with other fields/],
      ]
    ) {
      const { message } = await errorOf(work);
      assert.ok(pattern.test(message), `${work}: ${message}`);
    }
    assert.deepEqual(await ps.read(), [{ at: [1, 2], id: 3 }]);
  },
);
