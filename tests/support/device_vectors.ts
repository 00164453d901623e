import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { assertWithin, fromHex } from "./curand_calls.ts";

export const STATE_TYPES = {
  philox: "curandStatePhilox4_32_10_t",
  xorwow: "curandStateXORWOW_t",
  mrg32k3a: "curandStateMRG32k3a_t",
};

const AS_BITS = {
  u32: (value) => `ull(${value})`,
  f32: (value) => `ull(bitcast<u32>(${value}))`,
  f64: (value) => `as_ull(${value})`,
};

/** For each recorded call, the type and WGSL of result `n`, in a loop over `n`. */
const CALLS = {
  curand: ["u32", "curand(&state)"],
  curand_uniform: ["f32", "curand_uniform(&state)"],
  curand_uniform_double: ["f64", "curand_uniform_double(&state)"],
  curand_normal: ["f32", "curand_normal(&state)"],
  curand_normal_double: ["f64", "curand_normal_double(&state)"],
  curand_log_normal: ["f32", "curand_log_normal(&state, 0.5, 0.25)"],
  curand_log_normal_double: [
    "f64",
    "curand_log_normal_double(&state, float2double(0.5), float2double(0.25))",
  ],
  curand_poisson: ["u32", "curand_poisson(&state, lambdas[i])"],
};
const MIXED = ["curand", "curand_uniform", "curand_uniform_double"];

function stepOf(call) {
  const draw = (name) => `out[12u * i + n] = ${AS_BITS[CALLS[name][0]](CALLS[name][1])};`;
  if (call === "mixed") {
    return MIXED.map((name, k) => `if (n / 4u == ${k}u) { ${draw(name)} }`).join("\n");
  }
  if (call !== "skipahead") return draw(call);
  return `if (n == 3u) { skipahead(ull(1000003u), &state); }
    if (n == 7u) { skipahead_sequence(ull(77u), &state); }
    ${draw("curand")}`;
}

function toleranceOf({ call, lambda }, type, expected) {
  if (call === "curand_poisson") return lambda > 4000 ? 1 : 0;
  if (!call.includes("normal")) return 0;
  return (type === "f32" ? 1e-5 : 2e-14) * Math.max(1, Math.abs(expected));
}

/** Holds recorded rows of one generator to the recording. States pass between two kernels. */
export async function checkDeviceRows(gpu, generator, rows) {
  const stateType = STATE_TYPES[generator];
  using start = await kernel(gpu, {
    inputs: { seeds: "u64", subsequences: "u64", offsets: "u64" },
    outputs: { states: stateType },
    body: `var state: ${stateType};
      curand_init(seeds[i], subsequences[i], offsets[i], &state);
      states[i] = state;`,
  });
  for (const [call, group] of Map.groupBy(rows, (row) => row.call)) {
    using draw = await kernel(gpu, {
      inputs: { states: stateType, lambdas: "f64" },
      outputs: { out: "u64" },
      helpers: `fn as_ull(x: double) -> ulonglong {
        let bits = double_as_longlong(x);
        return ulonglong(bits.lo, bits.hi);
      }`,
      body: `var state = states[i];
        for (var n = 0u; n < 12u; n++) { ${stepOf(call)} }`,
    });
    const column = (name) => gpu.upload(BigUint64Array.from(group, (row) => BigInt(row[name])));
    using seeds = column("seed"), subsequences = column("subsequence"), offsets = column("offset");
    using lambdas = gpu.upload(Float64Array.from(group, (row) => row.lambda ?? 0));
    using states = gpu.alloc(stateType, group.length), out = gpu.alloc("u64", 12 * group.length);
    start.run(group.length, { seeds, subsequences, offsets, states });
    draw.run(group.length, { states, lambdas, out });
    const results = await out.read();
    group.forEach((row, r) => {
      assert.equal(row.out.length, 12);
      row.out.forEach((hex, n) => {
        const [type] = CALLS[call === "mixed" ? MIXED[n >> 2] : call] ?? CALLS.curand;
        const expected = fromHex(type, hex);
        const actual = fromHex(type, results[12 * r + n].toString(16));
        const where = `${generator} ${call} ${row.lambda ?? ""} with seed ${row.seed}, result ${n}`;
        assertWithin(actual, expected, toleranceOf(row, type, expected), where);
      });
    });
  }
}
