import { kernel, monteCarlo } from "../../../mod.ts";

const THREADS = 256;

/** A kernel that leaves four values a thread in `out`. */
const running = (type, body, spec = {}) => async (gpu) => {
  using run = await kernel(gpu, { buffers: { out: type }, body, ...spec });
  const out = gpu.alloc(type, 4 * THREADS);
  run.run(THREADS, { out });
  return [out];
};

const stored = (...values) => values.map((value, k) => `out[4 * i + ${k}] = ${value};`).join("\n");

const estimating = (spec, values, options) => async (gpu) => {
  using model = await monteCarlo(gpu, spec);
  return [await model.run(values, { paths: 12288, seed: 7n, ...options })];
};

export const ASIAN = {
  params: { spot: "f32" },
  outputs: { price: "f32", end: "f32" },
  body: `
    var sum = 0.0;
    end = spot;
    for (var k = 0; k < 8; k++) {
      end *= exp(0.00375 + 0.07 * curand_normal(&state));
      sum += end;
    }
    price = max(sum / 8.0 - 100.0, 0.0);`,
};

const STARTED = "var state: curandStatePhilox4_32_10_t; curand_init(7, i, 0, &state);";

export const PROGRAM_CASES = {
  "a kicked rotor in f32": running(
    "f32",
    `
    var angle = 0.01 * f32(i);
    var momentum = 0.3;
    var decayed = 1.0;
    var stretch = 0.0;
    for (var k = 0; k < 200; k++) {
      momentum = (momentum + 5.0 * sin(angle)) % 6.2831853;
      angle += momentum;
      decayed *= 0.4 + 0.45 * fract(angle);
      stretch += log(1.0 + abs(5.0 * cos(angle))) / sqrt(f32(k + 1));
    }
    ${stored("angle", "momentum", "decayed", "stretch")}`,
  ),

  "Lorenz's system, with vectors and matrices": running(
    "f32",
    `
    var p = vec3f(1.0, 1.0, 0.1 * f32(i));
    var d = vec3f(1.0, 0.0, 0.0);
    for (var k = 0; k < 400; k++) {
      let slopes = mat3x3f(-10.0, 28.0 - p.z, p.y, 10.0, -1.0, p.x, 0.0, -p.x, -8.0 / 3.0);
      d = normalize(d + 0.02 * (slopes * d));
      p += 0.02 * vec3f(10.0 * (p.y - p.x), p.x * (28.0 - p.z) - p.y, p.x * p.y - 8.0 / 3.0 * p.z);
    }
    ${
      stored("p.x", "dot(p, d)", "mix(p.y, p.z, smoothstep(-1.0, 1.0, d.x))", "length(cross(p, d))")
    }`,
  ),

  "the logistic map in doubles": running(
    "f64",
    `
    var x = (double(i) + 0.5) / ${THREADS};
    for (var k = 0; k < 200; k++) { x = 3.99 * x * (1 - x); }
    ${stored("x", "exp(-730 * x)", "log(x - 0.5)", "x / (x - x) * 0")}`,
  ),

  "integers at their edges": running(
    "i32",
    `
    let edges = array(0, -1, 1, -2147483648, 2147483647, 33, -7, 32);
    let a = edges[i % 8];
    let b = edges[i / 8 % 8];
    ${
      stored(
        "a / b",
        "a % b",
        "(a << u32(b)) ^ (a >> u32(b)) ^ abs(a)",
        "i32(f32(a) * f32(b) / f32(i / 64))",
      )
    }`,
  ),

  "tiles and blocks in a kernel": running(
    "f32",
    `
    let x = 1.0 / f32(i + 1) * 1e-37;
    let t = tile16(local_index);
    ${
      stored(
        "reduce_add(t, x)",
        "inclusive_scan(t, x)",
        "block_reduce_add(x)",
        "block_exclusive_scan(x)",
      )
    }`,
  ),

  "f32 draws in a kernel": running(
    "f32",
    `${STARTED}
    ${
      stored(
        "curand_log_normal(&state, 0.5, 2.0)",
        "curand_normal4(&state).w",
        "random_gamma(&state, 0.7, 3)",
        "random_cauchy(&state)",
      )
    }`,
  ),

  "counts in a kernel": running(
    "u32",
    `${STARTED}
    let rate = double(i * i) / 8 + 0.1;
    ${
      stored(
        "curand_poisson(&state, rate)",
        "random_poisson(&state, rate)",
        "random_binomial(&state, i, 0.3)",
        "random_geometric(&state, 0.01)",
      )
    }`,
  ),

  "an Asian option in f32": estimating(ASIAN, { spot: 100 }),

  "a call in doubles, to a target": estimating(
    {
      outputs: { price: "f64" },
      body: "price = max(100 * exp(0.03 + 0.2 * curand_normal_double(&state)) - 100, 0);",
    },
    {},
    { paths: 2 ** 20, targetError: { price: 0.08 } },
  ),

  "an Asian option with every question": estimating(ASIAN, { spot: 100 }, {
    sampler: "antithetic",
    controls: { end: 105 },
    bump: { spot: 0.5 },
    quantiles: { price: [0.5, 0.99] },
  }),

  "a bridge by Sobol, with cells and a tally": estimating(
    {
      outputs: { levels: ["f32", 6] },
      tallies: { above: 6 },
      body: `
        var w: array<f32, 6>;
        brownian_bridge(&state, &w);
        for (var k = 0; k < 6; k++) {
          levels[k] = w[k] * w[k] / 3.0;
          atomicAdd(&above[k], max(w[k], 0.0));
        }`,
    },
    {},
    { sampler: { sobol: { dimensions: 6 } } },
  ),
};
