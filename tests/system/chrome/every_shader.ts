// Calls that between them make every kind of shader that the library writes.

import {
  argsort,
  cast,
  compact,
  createGenerator,
  double2,
  kernel,
  map,
  math,
  monteCarlo,
  reduce,
  scan,
  searchsorted,
  sort,
  sortByKey,
  take,
  tile,
} from "../../../mod.ts";
import { LEAST_PACKED_LENGTH } from "../../../src/elementwise/submit.ts";
import { FUNCTIONS, typesOf } from "../../../tools/math/mod.ts";
import { STATE_TYPES } from "../../support/device_vectors.ts";
import { TYPED_ARRAYS } from "../../support/elements.ts";
import { REAL_DRAWS, WHOLE_DRAWS } from "../../support/law_draws.ts";
import { vectorLines, vectorNames } from "./vectors.ts";

const SCALARS = Object.keys(TYPED_ARRAYS);
/** Long enough for packs, with a remainder that goes singly. */
const LENGTH = LEAST_PACKED_LENGTH + 1;

function elementwise(gpu) {
  for (const type of ["f32", "f64"]) {
    using x = gpu.alloc(type, LENGTH);
    using counts = gpu.alloc("i32", LENGTH);
    for (const [name, call] of Object.entries(math)) {
      const types = name in FUNCTIONS
        ? typesOf(name, type).inputs
        : Array(call.length - 1).fill(type);
      call(...types.map((each) => each === type ? x : counts));
    }
    math.fma(x, 2, x, x);
  }
  for (const name of vectorNames("cast")) {
    const inputs = vectorLines(`cast/${name}.txt`)[0].match(/[fiu]\d\d/g).slice(0, -1);
    cast[name](...inputs.map((type) => gpu.alloc(type, LENGTH)));
  }
  using pairs = gpu.alloc("f64", LENGTH + 1), halves = gpu.alloc("f16", 4);
  cast.double2half(pairs);
  double2.select(double2.lt(pairs, [1, 2]), pairs, 0);
  halves.subarray(1, 2).write(Float16Array.of(1));
}

function tiles(gpu) {
  for (const t of [1, 2, 4, 8, 16, 32].map(tile)) {
    using words = gpu.alloc("u32", 32);
    for (const vote of [t.ballot, t.any, t.all, t.match_any]) vote(words);
    t.match_any(gpu.alloc("u32", LEAST_PACKED_LENGTH));
    for (const type of t.size === 8 ? SCALARS : ["f32"]) {
      using packed = gpu.alloc(type, LEAST_PACKED_LENGTH);
      for (const scan of [t.inclusive_scan, t.exclusive_scan]) scan(packed, packed);
      t.reduce(packed, "add", packed);
      using x = gpu.alloc(type, 32);
      for (const shuffle of [t.shfl, t.shfl_up, t.shfl_down, t.shfl_xor]) shuffle(x, words);
      for (const operator of ["add", "min", "max"]) t.reduce(x, operator);
      for (const scan of [t.inclusive_scan, t.exclusive_scan]) scan(x);
    }
  }
}

async function reductions(gpu) {
  for (const type of SCALARS) {
    using whole = gpu.alloc(type, 2 ** 16);
    for (const x of [whole, whole.subarray(1, 100)]) {
      await Promise.all([
        ...[reduce.sum, reduce.min, reduce.max, reduce.moments].map((call) => call(x)),
        ...[7, 50_000].map((bins) => reduce.histogram(x, { min: 0, max: 1e5, bins })),
      ]);
    }
  }
}

async function arrays(gpu) {
  gpu.alloc("f16", 4).fill(1).subarray(1).copy();
  for (const type of SCALARS) {
    using x = gpu.alloc(type, 2 ** 16 + 1).fill(1);
    for (const to of [...SCALARS, "f16"]) x.subarray(1, 9).astype(to).astype(type);
    const text = "var s = x; for (var j = 0u; j < n; j++) { s = max(s, one) * k; } s";
    map(text, { x, one: x.subarray(0, 1), k: 2, n: 3 }, { out: x });
    map("exp(f32(x)) > k || i == 0", { x, k: 2 });
    for (const op of ["add", "max"]) scan.exclusive(scan.inclusive(x, { op }), { op, out: x });
    scan.inclusive(x, { out: x });
    take(x, argsort(x));
    if (!type.startsWith("f")) take(x, x);
    searchsorted(sort(x), sortByKey(x, x.astype("f64")).keys);
    for (const op of ["mean", "min"]) reduce.along(x, { shape: [1, x.length], axis: 1, op });
    await Promise.all([x, x.subarray(1, 100)].flatMap((view) => [
      compact(view, view),
      reduce.tailMean(view, 0.5),
      reduce.argmin(view),
      reduce.dot(view, view.copy()),
      reduce.covariance([view, view.copy()]),
    ]));
  }
}

function generators(gpu) {
  const engines = [
    ...["philox", "xorwow", "mrg32k3a", "mtgp32", "mt19937"].map((name) => [name]),
    ["xorwow", { ordering: "seeded" }],
    ["mrg32k3a", { ordering: "legacy", offset: 5 }],
    ...["sobol32", "sobol64"].map((name) => [name, { scramble: { seed: 1 } }]),
  ];
  for (const [engine, options] of engines) {
    using rng = createGenerator(gpu, engine, options);
    const draws = [
      engine === "sobol64" ? ["bits64", "u64"] : ["bits", "u32"],
      ...["uniform", "normal", "logNormal"].flatMap((call) => [[call, "f32"], [call, "f64"]]),
      ["logNormal", "f32", { stddev: 10 }],
      ...[0.5, 4, 100, 5000, 10_000].map((lambda) => ["poisson", "u32", { lambda }]),
    ];
    for (const isAligned of [true, false]) {
      for (const [call, type, parameters] of draws) {
        using out = gpu.alloc(type, 2 ** 16);
        rng[call](isAligned ? out : out.subarray(1, 100), parameters);
      }
    }
    // Only a long draw makes an engine jump ahead.
    using _ = rng.uniform(2 ** 24 + 2 ** 23);
  }
}

function distributions(gpu) {
  using rng = createGenerator(gpu, "philox"), sobol = createGenerator(gpu, "sobol64");
  for (const [call, options] of WHOLE_DRAWS) rng[call](8, options);
  for (const type of ["f32", "f64"]) {
    for (const [call, options] of REAL_DRAWS) rng[call](8, { ...options, type });
    using x = gpu.alloc(type, 2 ** 20);
    for (const call of ["uniform", "truncatedNormal"]) rng[call](x.length, { max: x });
    sobol.logNormal(x, { mean: x });
    sobol.exponential(x);
    sobol.choice(8, { weights: x });
  }
  for (const type of ["i32", "u64"]) {
    using x = gpu.alloc(type, 8);
    rng.integers(x, { min: x, max: 9 });
    sobol.integers(x, { max: x });
  }
}

async function usersCode(gpu) {
  for (const state of Object.values(STATE_TYPES)) {
    using _ = await kernel(gpu, {
      inputs: { pairs: "double2" },
      outputs: { states: state, sums: "f64" },
      buffers: { counts: "atomic<u32>" },
      params: Object.fromEntries(SCALARS.map((type) => [`p_${type}`, type])),
      body: `var state = states[i];
        for (var k = 0u; k < p_u32; k++) { atomicAdd(&counts[0], curand(&state)); }
        sums[i] = tile8_reduce_add_f64(tile8(local_index), dadd(pairs[i].x, p_f64));`,
    });
  }
  using _ = await kernel(gpu, {
    outputs: { x: "f64" },
    workgroupSize: 100,
    body: `while (block_reduce_max(x[i]) > 1) { x[i] /= block_reduce_add(x[i]); }
      x[i] = block_broadcast(block_exclusive_scan(x[i]), block_inclusive_scan(1u));`,
  });
  using _discrete = await kernel(gpu, {
    tables: { table: "u32" },
    outputs: { counts: "vec4u" },
    body: `var state: curandStatePhilox4_32_10_t;
      counts[i] = curand_discrete4(&state, table) + curand_discrete(&state, table);`,
  });
  for (const outputs of [{ a: "f32" }, { a: "f32", b: "f32" }, { a: "f32", b: "f64" }]) {
    using _ = await monteCarlo(gpu, {
      outputs,
      params: { steps: "u32" },
      body: `if (curand_uniform(&state) < 0.5) { return; }
        for (var k = 0u; k < steps; k++) { a += curand_normal(&state); }`,
    });
  }
}

export const KINDS = {
  elementwise,
  tiles,
  reductions,
  arrays,
  generators,
  distributions,
  usersCode,
};
