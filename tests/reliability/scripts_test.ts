// Seeded scripts of every kind of call give the same bits however their calls are grouped.

import assert from "node:assert/strict";
import {
  argsort,
  cast,
  compact,
  createGenerator,
  createPhilox,
  curand,
  curandRngType,
  double2,
  kernel,
  map,
  math,
  reduce,
  restoreGenerator,
  scan,
  searchsorted,
  sort,
  sortByKey,
  take,
  tile,
} from "../../mod.ts";
import { recordApart, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const ENGINES = ["philox", "xorwow", "mrg32k3a", "mtgp32", "mt19937", "sobol32", "sobol64"];
/** Few, so that buffers are used again. The last is written through a buffer of its own. */
const LENGTHS = [64, 200, 3000];
const CALLS = 500;

/** Calls that give no promise. Each takes the script's state and its source of choices. */
const CHANGES = [
  ({ view }, { unit }) => {
    const x = view();
    x.write(new Float32Array(x.length).map(unit));
  },
  ({ gpu, replace }, { pick, unit }) =>
    replace(gpu.upload(new Float32Array(pick(LENGTHS)).map(unit))),
  ({ gpu, replace }, { pick }) => replace(gpu.alloc("f32", pick(LENGTHS))),
  ({ view, replace }, { unit }) => replace(math.add(view(64), unit())),
  ({ gpu, view, replace }) => replace(gpu.scope(() => math.max(math.neg(view(64)), view(64)))),
  ({ apart }) => math.sub(...apart(), apart.last),
  ({ apart }) => tile(2).shfl_xor(apart()[0], 1, apart.last),
  ({ apart, reverse }) => {
    const [x, y] = apart();
    reverse.run(x.length, { x, y, last: x.length - 1 });
  },
  ({ view, repeat }, { below }) => {
    const y = view();
    repeat.run(y.length, { y, steps: below(5) });
  },
  ({ view, rng }) => rng().uniform(view()),
  ({ view, rng }, { unit }) => rng().normal(view(), { mean: unit() }),
  ({ view, rng }) => {
    using doubles = rng().uniform(20, { type: "f64" });
    double2.store(doubles, 3, [0.25, -7]);
    cast.double2float_rn(doubles, view(20));
  },
  ({ view, rng }, { below }) => {
    // More rates than there is room for tables.
    using counts = rng().poisson(40, { lambda: 1 + below(80) / 10 });
    cast.uint2float_rn(counts, view(40));
  },
  ({ view, halves }, { below, unit }) => {
    const part = halves.subarray(below(4), 4 + below(4));
    part.write(new Float16Array(part.length).map(unit));
    cast.half2float(halves, view(8));
  },
  ({ generators }, { below, word }) => generators[below(4)].setSeed(word()),
  ({ gpu, generators }, { word }) => {
    generators[5].dispose();
    generators[5] = createGenerator(gpu, "sobol32", { scramble: { seed: word() } });
  },
  ({ gpu, view, saved }) => {
    using again = restoreGenerator(gpu, saved);
    again.uniform(view());
  },
  ({ api, handle, view }) => assert.equal(api.curandGenerateUniform(handle, view(30), 30), 0),
  ({ gpu }) => gpu.trim(),
  ({ apart, view }, { unit }) =>
    map("0.5 * x + k * one", { x: apart()[0], one: view(1), k: unit() }, { out: apart.last }),
  ({ view, replace }, { unit }) => (replace(view(64).copy()), view(9).fill(unit())),
  ({ gpu, view, replace }) => replace(gpu.scope(() => view(64).astype("i32").astype("f32"))),
  ({ apart }) => scan.inclusive(apart()[0], { op: "max", out: apart.last }),
  ({ view, replace }) => replace(scan.exclusive(view(64))),
  ({ view }) => sort(view(40), { out: view(40) }),
  ({ gpu, view, replace }) => replace(gpu.scope(() => sortByKey(view(64), view(64)).values)),
  ({ gpu, view }) => gpu.scope(() => void take(view(50), argsort(view(50)), view(50))),
  ({ gpu, view, replace }) =>
    replace(gpu.scope(() => searchsorted(sort(view(9)), view(64)).astype("f32"))),
  ({ view, rng }, { unit }) => rng().uniform(view(), { min: -unit(), interval: "[)" }),
  ({ view, rng }) => rng().laplace(view(30), { scale: 0.5 }),
  ({ gpu, view, generators }, { below }) => {
    const rng = generators[below(5)];
    gpu.scope(() => void rng.gamma(view(30), { shape: rng.uniform(30) }));
  },
  ({ view, generators }, { below, unit }) => {
    generators[below(5)].dirichlet(view(30), { alpha: [unit() + 0.1, 2] });
    generators[below(5)].multivariateNormal(view(30), { covariance: [1, 0.5, 0.5, 1 + unit()] });
  },
  ({ gpu, view, generators, rng }, { below, unit }) =>
    gpu.scope(() => {
      cast.uint2float_rn(generators[below(5)].permutation(40), view(40));
      cast.uint2float_rn(generators[below(5)].choice(40, { weights: [1, unit(), 2] }), view(40));
      cast.uint2float_rn(rng().integers(40, { max: 9, type: "u32" }), view(40));
    }),
  ({ view }) => reduce.along(view(60), { shape: [5, 12], axis: 0, op: "min", out: view(12) }),
];

const QUESTIONS = [
  ({ view }) => view().read(),
  ({ view }) => reduce.sum(view()),
  ({ view }) => reduce.moments(view()),
  ({ view }) => reduce.histogram(view(), { min: -1, max: 1, bins: 5 }),
  ({ generators }, { pick }) => generators[pick([0, 1, 3, 4, 5])].save(),
  ({ gpu }) => gpu.done(),
  ({ view }, { pick }) => reduce.quantile(view(), Array(pick([1, 9])).fill(0.3)),
  ({ view }) =>
    Promise.all([reduce.tailMean(view(), 0.8), reduce.argmin(view()), reduce.argmax(view())]),
  ({ view }) =>
    Promise.all([reduce.dot(view(33), view(33)), reduce.covariance([view(9), view(9)])]),
  ({ view }) =>
    compact(view(64), view(64)).then((kept) => kept.read().finally(() => kept.dispose())),
];

/** The script of `seed` as a list of calls, and a last one that gives all that it saw. */
function scriptOf(gpu, fixtures, seed) {
  const random = seeded(seed);
  const arrays = LENGTHS.flatMap((length) => [0, 1].map(() => gpu.alloc("f32", length)));
  const generators = ENGINES.map((engine) => createGenerator(gpu, engine));
  const api = curand(gpu);
  const handle = api.curandCreateGenerator(curandRngType.CURAND_RNG_PSEUDO_XORWOW).generator;
  const view = (wanted, array = random.pick(arrays)) => {
    const length = wanted ?? random.pick([array.length, 1 + random.below(array.length)]);
    const begin = random.below(array.length - length + 1);
    return array.subarray(begin, begin + length);
  };
  const apart = () => {
    const x = view(30, random.pick(arrays).subarray(0, 32));
    return [x, apart.last = view(30, random.pick(arrays).subarray(32))];
  };
  const replace = (array) => arrays.splice(random.below(arrays.length), 1, array)[0].dispose();
  const halves = gpu.alloc("f16", 8);
  const rng = () => random.pick(generators);
  const state = { ...fixtures, gpu, generators, api, handle, halves, view, apart, replace, rng };

  const answers = [];
  const calls = Array.from({ length: CALLS }, () => {
    const isQuestion = random.below(12) === 0;
    const call = random.pick(isQuestion ? QUESTIONS : CHANGES);
    const run = isQuestion ? () => answers.push(call(state, random)) : () => call(state, random);
    return { isQuestion, run };
  });
  const finish = () => {
    answers.push(...arrays.map((array) => array.read()), generators[2].save());
    for (const thing of [...arrays, ...generators, halves]) thing.dispose();
    api.curandDestroyGenerator(handle);
    return Promise.all(answers);
  };
  return { calls, finish };
}

const runAll = (calls) => calls.forEach(({ run }) => run());

function nested(gpu, calls, random) {
  if (calls.length < 4) return runAll(calls);
  const middle = random.below(calls.length);
  for (const part of [calls.slice(0, middle), calls.slice(middle)]) {
    if (random.below(2)) gpu.batch(() => nested(gpu, part, random));
    else nested(gpu, part, random);
  }
}

/** Other work, which takes whatever buffers and tables the pool will give it. */
function distract(gpu, random) {
  gpu.scope(() => {
    const rng = createPhilox(gpu);
    for (const length of [20, 40, ...LENGTHS]) gpu.upload(new Float32Array(length).fill(NaN));
    for (let n = 0; n < 10; n++) rng.poisson(40, { lambda: 1 + random.below(80) / 10 });
  });
  if (random.below(3) === 0) gpu.trim();
}

function recorded(gpu, calls, random) {
  let previous;
  for (let at = 0; at < calls.length;) {
    let end = at;
    while (end < calls.length && !calls[end].isQuestion && random.below(20) > 0) end++;
    const [work, submit] = recordApart(gpu, () => nested(gpu, calls.slice(at, end), random));
    previous?.dispose();
    distract(gpu, random);
    submit();
    previous = work;
    calls[end]?.run();
    at = end + 1;
  }
  previous.dispose();
}

const WAYS = {
  batched: (gpu, calls) => gpu.batch(() => runAll(calls)),
  nested,
  recorded,
};

testOnGpu("seeded scripts give the same bits plain, batched, nested and recorded", async (gpu) => {
  using reverse = await kernel(gpu, {
    inputs: { x: "f32" },
    outputs: { y: "f32" },
    params: { last: "u32" },
    body: "y[i] = x[last - i];",
  });
  using repeat = await kernel(gpu, {
    outputs: { y: "f32" },
    params: { steps: "u32" },
    body: "for (var k = 0u; k < steps; k++) { y[i] = 0.5 * y[i] + 0.25; }",
  });
  using source = createGenerator(gpu, "xorwow");
  source.uniform(5).dispose();
  const fixtures = { reverse, repeat, saved: await source.save() };

  for (const seed of [1, 2]) {
    const play = (way) => {
      const { calls, finish } = scriptOf(gpu, fixtures, seed);
      way(gpu, calls, seeded(100 + seed));
      return finish();
    };
    const plain = await play((_, calls) => runAll(calls));
    assert.ok(plain.length > 20);
    for (const [name, way] of Object.entries(WAYS)) {
      (await play(way)).forEach((answer, n) =>
        assert.deepEqual(answer, plain[n], `seed ${seed}, ${name}, answer ${n}`)
      );
    }
  }
});
