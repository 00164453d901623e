// Runs inside Chromium, for browser_features_test.ts.

import { mergeEstimates, monteCarlo, openGpu, reduce, tile } from "../../mod.ts";
import { TYPED_ARRAYS } from "../support/elements.ts";

/** Results that must be the same bits in every runtime, as text. */
export async function results() {
  using gpu = await openGpu();
  const found = {};
  for (const [type, Typed] of Object.entries(TYPED_ARRAYS)) {
    const isFloat = type.startsWith("f");
    const cast = isFloat ? (k) => k / 7 : type.endsWith("64") ? BigInt : Number;
    const values = new Typed(40000).map((_, k) => cast(k * k % 1001 - 300));
    if (isFloat) values.fill(type === "f32" ? 2 ** -149 : 2 ** -1074, 0, 8);
    using x = gpu.upload(values);
    const head = x.subarray(0, 64);
    const arrays = [tile(4), tile(32)].flatMap((t) =>
      type === "u32"
        ? [t.ballot(head), t.match_any(head), t.shfl(head, head)]
        : isFloat
        ? [t.reduce(head, "max"), t.exclusive_scan(head)]
        : []
    );
    found[type] = await Promise.all([
      ...arrays.map((array) => array.read()),
      reduce.sum(x),
      reduce.min(x),
      reduce.moments(x).then(JSON.stringify),
      reduce.histogram(x, { min: -20, max: 90.5, bins: 7 }),
    ]).then((all) => all.map(String));
  }
  using model = await monteCarlo(gpu, {
    outputs: { u: "f32", w: "f64" },
    body: "u = curand_uniform(&state); if (u < 0.1) { return; } w = curand_uniform_double(&state);",
  });
  const shard = (index) => model.run({}, { paths: 20001, seed: 3, shard: { index, count: 2 } });
  return { ...found, estimate: mergeEstimates([await shard(1), await shard(0)]) };
}
