// Each answer of a run, against JavaScript's statistics of the model's own samples.

import assert from "node:assert/strict";
import { mergeEstimates, monteCarlo } from "../../mod.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import {
  assertClose,
  covarianceOf,
  meanOf,
  sampled,
  standardErrorOf,
  sumOf,
  throughJson,
  unitsOf,
} from "../support/statistics.ts";

const SAMPLERS = [undefined, "antithetic", { sobol: { dimensions: 2, replicates: 64 } }];

const EVERYTHING = {
  params: { spot: "f32", slope: "f64" },
  tables: { strikes: "f32" },
  outputs: { call: "f32", curve: ["f32", 3], stock: "f32", line: "f64", pair: ["f64", 2] },
  tallies: { mass: 4 },
  helpers: `
    fn draw(state: ptr<function, PathState>) -> f32 { return curand_normal(state); }
    fn fill(cells: ptr<function, array<f32, 3>>, stock: f32) {
      for (var k = 0; k < 3; k++) { cells[k] += max(stock - strikes[k], 0.0); }
    }`,
  body: `
    stock = spot * expf(0.2 * draw(&state) - 0.02);
    let u = curand_uniform(&state);
    call = max(stock - 100.0, 0.0) + u * u;
    fill(&curve, stock);
    line = slope * slope * double(u - stock);
    pair = array(line, 1e9);
    let last = &pair[1];
    *last += double(u * u);
    atomicAdd(&mass[min(u32(4.0 * u), 3)], stock);`,
};

const valuesOn = (gpu) => ({
  spot: 100,
  slope: 3,
  strikes: gpu.upload(Float32Array.of(90, 100, 110)),
});
const QUESTIONS = {
  controls: { stock: 100 },
  bump: { spot: 0.5, slope: 0.25 },
  quantiles: { call: [0, 0.3, 0.99, 1], line: [0.5] },
};

/** Each scalar's and cell's samples, with the way to its figure among those of an estimate. */
function columnsOf(samples) {
  return Object.entries(EVERYTHING.outputs).flatMap(([name, type]) =>
    typeof type === "string"
      ? [{ name, values: samples[name], pick: (figure) => figure }]
      : Array.from({ length: type[1] }, (_, cell) => ({
        name,
        values: samples[name].filter((_, at) => at % type[1] === cell),
        pick: (figure) => figure[cell],
      }))
  );
}

function checkControlled({ controlled }, samples, sampler) {
  const [y, x] = [samples.call, samples.stock].map((values) => unitsOf(values, sampler));
  const [n, slope, miss] = [x.length, covarianceOf(x, y) / covarianceOf(x), meanOf(x) - 100];
  const residual = covarianceOf(y.map((value, at) => value - slope * x[at])) * (n - 1) / (n - 2);
  assert.deepEqual(Object.keys(controlled), ["call", "line"]);
  assertClose(controlled.call.mean, meanOf(y) - slope * miss, 1e-12, "controlled mean");
  assertClose(
    controlled.call.variance,
    covarianceOf(samples.call.map((value, at) => value - slope * samples.stock[at])),
    1e-9,
    "its variance",
  );
  assertClose(
    controlled.call.standardError,
    Math.sqrt(residual * (1 / n + miss ** 2 / (n - 1) / covarianceOf(x))),
    1e-9,
    "its error",
  );
}

function checkQuantiles({ quantiles }, samples, sampler) {
  for (const [name, probabilities] of Object.entries(QUESTIONS.quantiles)) {
    const sorted = samples[name].toSorted((a, b) => a - b);
    quantiles[name].forEach(({ p, value, low, high, tailMean }, at) => {
      assert.equal(p, probabilities[at]);
      assertClose(
        value,
        sorted[Math.max(1, Math.ceil(sorted.length * p)) - 1],
        2 ** -10,
        `${name} at ${p}`,
      );
      assertClose(
        tailMean,
        meanOf(sorted.slice(-Math.max(1, Math.round(sorted.length * (1 - p))))),
        2 ** -10,
        "tail",
      );
      assert.ok(sampler ? Number.isNaN(low) && Number.isNaN(high) : low < value && value < high);
    });
  }
}

testInBothModes(
  "every answer is the statistic of the model's samples, under each sampler",
  async (gpu) => {
    using model = await monteCarlo(gpu, EVERYTHING);
    const values = valuesOn(gpu);
    for (const sampler of SAMPLERS) {
      const paths = { paths: 9024, firstPath: 2 ** 32 - 4160, seed: 5, sampler };
      const estimate = await model.run(values, { ...paths, ...QUESTIONS });
      const samples = await sampled(model, values, paths);
      const columns = columnsOf(samples);
      for (const { name, values, pick } of columns) {
        const { mean, variance, standardError } = estimate.outputs[name];
        assertClose(pick(mean), meanOf(values), 1e-13, `${name}'s mean`);
        const deviations = values.map((value) => value - values[0]);
        assertClose(pick(variance), covarianceOf(deviations), 1e-12, `${name}'s variance`);
        assertClose(
          pick(standardError),
          standardErrorOf(deviations, sampler),
          1e-6,
          `${name}'s error`,
        );
      }
      assert.deepEqual(Object.keys(estimate.covariance), ["call", "stock", "line"]);
      assertClose(
        estimate.covariance.line.call,
        covarianceOf(samples.line, samples.call),
        1e-12,
        "covariance",
      );
      assertClose(sumOf(estimate.tallies.mass), meanOf(samples.stock), 1e-13, "tally");
      checkControlled(estimate, samples, sampler);
      checkQuantiles(estimate, samples, sampler);

      for (const [parameter, h] of Object.entries(QUESTIONS.bump)) {
        const moved = async (by) =>
          columnsOf(
            await sampled(model, { ...values, [parameter]: values[parameter] + by }, paths),
          );
        const [up, down] = [await moved(h), await moved(-h)];
        columns.forEach(({ name, values, pick }, k) => {
          const expected = {
            first: values.map((_, at) => (up[k].values[at] - down[k].values[at]) / (2 * h)),
            second: values.map((middle, at) =>
              (up[k].values[at] - middle + (down[k].values[at] - middle)) / h ** 2
            ),
          };
          for (const [order, differences] of Object.entries(expected)) {
            const { mean, standardError } = estimate.sensitivities[name][parameter][order];
            assertClose(
              pick(mean),
              meanOf(differences),
              1e-10,
              `${name} by ${parameter}, ${order}`,
            );
            assertClose(
              pick(standardError),
              standardErrorOf(differences, sampler),
              1e-8,
              "its error",
            );
          }
        });
      }
    }
  },
);

testOnGpu("with every option at once, shards and a resumed run equal one run", async (gpu) => {
  using model = await monteCarlo(gpu, EVERYTHING);
  const values = valuesOn(gpu);
  for (const sampler of SAMPLERS) {
    const options = { paths: 30016, firstPath: 64, seed: 2, sampler, ...QUESTIONS };
    const whole = await model.run(values, options);
    const shards = [4, 0, 2, 9, 3, 1, 7, 8, 6, 5].map((index) =>
      model.run(values, { ...options, shard: { index, count: 10 } })
    );
    const parts = (await Promise.all(shards)).map(throughJson);
    assert.deepEqual(parts.reduce((a, b) => mergeEstimates([throughJson(a), b])), whole);
    assert.deepEqual(
      await model.run(values, { ...options, resume: mergeEstimates(parts.slice(0, 3)) }),
      whole,
    );

    for (
      const change of [{ controls: { stock: 99 } }, { bump: { spot: 1 } }, { quantiles: {} }, {
        sampler: { sobol: { dimensions: 1, replicates: 64 } },
      }]
    ) {
      await assert.rejects(
        model.run(values, { ...options, ...change, resume: whole }),
        /resume belongs to another job/,
      );
    }
    const strikes = gpu.upload(Float32Array.of(90, 100, 111));
    await assert.rejects(
      model.run({ ...values, strikes }, { ...options, skip: whole }),
      /another job/,
    );
  }
});

testOnGpu("a plain run averages the very values that sample gives", async (gpu) => {
  for (
    const body of [
      "x = a * curand_normal(&state) + 0.1;",
      "for (var k = 0; k < 3; k++) { x = x * a + curand_uniform(&state); }",
    ]
  ) {
    // The second output sums the first's low bits, which no rounding of the sums can hide.
    const spec = {
      params: { a: "f32" },
      outputs: { x: "f32", low: "f64" },
      body: `${body} low = double(bitcast<u32>(x) & 0xffff);`,
    };
    using model = await monteCarlo(gpu, spec);
    const options = { paths: 2 ** 20 + 5000, firstPath: 77, seed: 3 };
    const { x, low } = await sampled(model, { a: 0.7 }, options);
    const bits = new Uint32Array(Float32Array.from(x).buffer);
    assert.ok(low.every((value, at) => value === (bits[at] & 0xffff)));
    const estimate = await model.run({ a: 0.7 }, options);
    assert.deepEqual([estimate.format, estimate.outputs.low.mean], [1, meanOf(low)]);
  }
});

testInBothModes("outputs too small to square keep their error bars", async (gpu) => {
  using model = await monteCarlo(gpu, {
    params: { size: "f64" },
    outputs: { x: "f64", y: "f64" },
    body:
      "x = select(size, -size, (path.lo & 1) == 1); y = x + select(0.0, size, (path.lo & 2) == 2);",
  });
  for (const size of [1e-170, 2 ** -381, 2 ** -391, 3e-158, 2 ** -1060]) {
    for (const quantiles of [undefined, { x: [0.5] }]) {
      const { outputs, warnings } = await model.run({ size }, { paths: 4096, quantiles });
      assertClose(outputs.x.standardError, size / Math.sqrt(4095), 1e-14, `the error at ${size}`);
      assertClose(
        outputs.y.standardError,
        size * Math.sqrt(1.25 / 4095),
        1e-14,
        `the other at ${size}`,
      );
      assert.deepEqual(warnings, []);
    }
    const { controlled } = await model.run({ size }, { paths: 4096, controls: { x: 0 } });
    assertClose(
      controlled.y.standardError,
      size * Math.sqrt(0.25 / 4094),
      1e-12,
      `controlled at ${size}`,
    );
  }
});
