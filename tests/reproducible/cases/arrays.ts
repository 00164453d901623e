import {
  argsort,
  cast,
  compact,
  double2,
  map,
  math,
  reduce,
  scan,
  searchsorted,
  sort,
  sortByKey,
  take,
  tile,
} from "../../../mod.ts";
import { awkward } from "../../support/arrays.ts";
import { ARRAYS } from "../../support/bits.ts";
import { seeded } from "../../support/seeded.ts";
import { vectorLines, vectorNames } from "../../support/vectors.ts";

/** More than one block of a reduction. */
const LENGTH = 2 ** 15 + 320;

/** Numbers of many sizes, which no order of addition leaves alone, and no NaN or infinity hides. */
function ordinary(random, type) {
  const scale = () => Number(1n << BigInt(random.below(30))) / 32768;
  return new ARRAYS[type](LENGTH).map(() => (random.unit() - 0.4) * scale());
}

/** Subnormals and their neighbours. */
const tiny = (random, type) =>
  ordinary(random, type).map((x) => x * (type === "f32" ? 1e-41 : 1e-311));

/** Calls on three arrays of a float type. */
const CALLS = {
  arithmetic: (x, y, z) => [
    ...["add", "sub", "mul", "div", "min", "max", "lt", "eq"].map((name) => math[name](x, y)),
    math.fma(x, y, z),
    math.neg(x),
  ],
  astype: (x) => ["f16", "f32", "f64", "i32", "u64"].map((type) => x.astype(type)),
  map: (x, y, z) => [map("max(x * y + z / 3, -y) * k + exp(-abs(x)) * z", { x, y, z, k: 0.1 })],
  tiles: (x) => [tile(32).reduce(x, "add"), tile(8).reduce(x, "min"), tile(16).inclusive_scan(x)],
  sums: (x, y) => [reduce.sum(x), reduce.max(x), reduce.argmin(x), reduce.dot(x, y)],
  moments: (x, y) => [reduce.moments(x), reduce.covariance([x, y])],
  counts: (x) => [
    reduce.histogram(x, { min: -0.7, max: 1.1, bins: 37 }),
    reduce.quantile(x, [0.01, 0.5]),
    reduce.tailMean(x, 0.9),
  ],
  along: (x) =>
    [0, 1].map((axis) => reduce.along(x, { shape: [LENGTH / 32, 32], axis, op: "mean" })),
  scans: (x) => [scan.inclusive(x), scan.exclusive(x, { op: "max" })],
  sorts(x, y) {
    const [sorted, order] = [sort(x), argsort(x, { descending: true })];
    return [sorted, order, take(y, order), searchsorted(sorted, y), sortByKey(x, y).values];
  },
  compact: async (x, y) => [await compact(x, y)],
};

function onFloats(type, call) {
  return async (gpu) => {
    const random = seeded(21);
    const kinds = [ordinary, tiny, (random, type) => awkward(random, type, LENGTH)];
    const results = [];
    for (const make of kinds) {
      using cleanup = new DisposableStack();
      results.push(
        ...await call(...[0, 1, 2].map(() => cleanup.use(gpu.upload(make(random, type))))),
      );
    }
    return results;
  };
}

/** Each conversion on random bits. */
function conversions(gpu) {
  const random = seeded(22);
  return vectorNames("cast").map((name) => {
    const types = vectorLines(`cast/${name}.txt`)[0].match(/[fiu]\d\d/g).slice(0, -1);
    using cleanup = new DisposableStack();
    const input = (type) => cleanup.use(gpu.upload(new ARRAYS[type](random.words(512).buffer)));
    return cast[name](...types.map(input));
  });
}

export const ARRAY_CASES = {
  ...Object.fromEntries(
    ["f32", "f64"].flatMap((type) =>
      Object.entries(CALLS).map(([name, call]) => [`${name} ${type}`, onFloats(type, call)])
    ),
  ),
  double2: onFloats(
    "f64",
    (x, y) => ["add", "mul", "div", "le"].map((name) => double2[name](x, y)),
  ),
  conversions,
};
