import assert from "node:assert/strict";
import { normalCdf } from "../../examples/support/closed_forms.ts";
import { createGenerator, monteCarlo, openGpu } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { assertClose, sampled } from "../support/statistics.ts";

/** A model whose one output is each part of each of `draws`, as doubles. */
function drawing(draws) {
  const lines = draws.flatMap((draw, n) => {
    const count = Number(/[24]/.exec(draw) ?? 1);
    const call = `let v${n} = curand_${draw}(&state${draw.includes("log") ? ", 0.5, 2.0" : ""});`;
    return Array.from(
      { length: count },
      (_, k) => ({
        draw,
        text: `${k ? "" : call} x[@] = double(v${n}${count > 1 ? `[${k}]` : ""});`,
      }),
    );
  });
  const body = lines.map(({ text }, at) => text.replace("@", at)).join("\n");
  return [{ outputs: { x: ["f64", lines.length] }, body }, lines.map(({ draw }) => draw)];
}

const shapesOf = (law) =>
  ["", "2", "4"].flatMap((count) => [`${law}${count}`, `${law}${count}_double`]).filter((draw) =>
    draw !== "uniform2"
  );
const columnOf = (values, width, k) => values.filter((_, at) => at % width === k);
const toNormal = (draw, x) => draw.includes("log") ? (Math.log(x) - 0.5) / 2 : x;

testOnGpu(
  "an antithetic pair shares a stream, and its second path mirrors the first",
  async (gpu) => {
    for (const law of ["uniform", "normal", "log_normal"]) {
      const [spec, draws] = drawing(shapesOf(law));
      using model = await monteCarlo(gpu, spec);
      const { x: plain } = await sampled(model, {}, { paths: 50, seed: 1 });
      const { x } = await sampled(model, {}, { paths: 100, seed: 1, sampler: "antithetic" });
      plain.forEach((value, at) => {
        const [draw, first] = [draws[at % draws.length], at + at - at % draws.length];
        const [own, other] = [x[first], x[first + draws.length]];
        assertClose(own, value, 2e-6, draw);
        const sum = law === "uniform"
          ? own + other - 1
          : toNormal(draw, own) + toNormal(draw, other);
        const tolerance = !draw.endsWith("double")
          ? 1e-6
          : draw === "uniform_double"
          ? 2 ** -32
          : 1e-15;
        assert.ok(Math.abs(sum) <= (law === "normal" ? 0 : tolerance), `${draw}: ${own}, ${other}`);
      });
    }
  },
);

testInBothModes(
  "each draw takes the next of Sobol's dimensions, scrambled apart in each replicate",
  async (gpu) => {
    const [points, replicates] = [64, 4];
    for (
      const chosen of [shapesOf("uniform"), [
        "normal2",
        "log_normal",
        "normal_double",
        "log_normal2_double",
      ]]
    ) {
      const [spec, draws] = drawing(chosen);
      const dimensions = draws.length - 1;
      using model = await monteCarlo(gpu, spec);
      using sobol = createGenerator(gpu, "sobol32", { dimensions });
      const plain = await sobol.bits(dimensions * points).read();
      const { x } = await sampled(model, {}, {
        paths: points * replicates,
        seed: 9,
        sampler: { sobol: { dimensions, replicates } },
      });
      draws.forEach((draw, k) => {
        const all = columnOf(x, draws.length, k).map((value) =>
          draw.includes("normal") ? normalCdf(toNormal(draw, value)) : value
        );
        const cells = Array.from(
          { length: replicates },
          (_, r) => columnOf(all, replicates, r).map((u) => Math.floor(u * points)),
        );
        assert.ok(
          all.every((u) => u > 0 && u < 1) && new Set(cells.map(String)).size === replicates,
        );
        if (k === dimensions) {
          return assert.ok(new Set(cells[0]).size < points, "the last is pseudo-random");
        }
        // Owen's scrambling keeps how many leading bits any two points share.
        const original = [...plain.subarray(k * points, (k + 1) * points)].map((word) =>
          word >>> 26
        );
        const shared = (own) => own.flatMap((a) => own.map((b) => Math.clz32(a ^ b)));
        for (const own of cells) {
          assert.deepEqual(shared(own), shared(original), `${draw}, dimension ${k}`);
        }
      });
    }
  },
);

testOnGpu("raw words, Poisson counts and a model's own states stay pseudo-random", async (gpu) => {
  using model = await monteCarlo(gpu, {
    outputs: { word: "f64", count: "f64", own: "f32", replayed: "f32" },
    helpers:
      "fn next(state: ptr<function, curandStatePhilox4_32_10_t>) -> f32 { return curand_uniform(state); }",
    body: `
      var copy = state;
      replayed = next(&copy);
      copy = state;
      replayed -= next(&copy);
      word = double(curand(&state));
      count = double(curand_poisson(&state, 4.0));
      curand_init(3, path, 0, &copy);
      own = next(&copy);`,
  });
  const plain = await sampled(model, {}, { paths: 64 });
  assert.deepEqual(
    await sampled(model, {}, { paths: 64, sampler: { sobol: { dimensions: 5 } } }),
    plain,
  );
  const paired = await sampled(model, {}, { paths: 64, sampler: "antithetic" });
  assert.deepEqual(paired.count, plain.count.slice(0, 32).flatMap((count) => [count, count]));
  assert.deepEqual(paired.own, plain.own);
});

testInBothModes("a bridge is Brownian motion, and draws the widest spans first", async (gpu) => {
  for (const [type, times] of [["f32", 1], ["f32", 8], ["f32", 13], ["f32", 65], ["f64", 6]]) {
    using model = await monteCarlo(gpu, {
      outputs: { w: [type, times] },
      body: "brownian_bridge(&state, &w);",
    });
    const draw = type === "f32" ? "curand_normal" : "curand_normal_double";
    using normals = await monteCarlo(gpu, {
      outputs: { z: [type, times] },
      body: `for (var k = 0; k < ${times}; k++) { z[k] = ${draw}(&state); }`,
    });
    const options = { paths: 16, sampler: { sobol: { dimensions: 4 } } };
    const [{ w }, { z }] = [await sampled(model, {}, options), await sampled(normals, {}, options)];
    for (let path = 0; path < 16; path++) {
      // Undone span by span, it must give back the normals in their order.
      const at = (time) => time === 0 ? 0 : w[path * times + time - 1];
      const found = [at(times) / Math.sqrt(times)];
      for (let parts = 1; parts < times; parts *= 2) {
        for (let part = 0; part < parts; part++) {
          const [left, middle, right] = [0, 0.5, 1].map((share) =>
            Math.floor((part + share) * times / parts)
          );
          if (middle === left || middle === right) continue;
          const mean = (at(left) * (right - middle) + at(right) * (middle - left)) / (right - left);
          found.push(
            (at(middle) - mean) / Math.sqrt((middle - left) * (right - middle) / (right - left)),
          );
        }
      }
      assert.equal(found.length, times);
      found.forEach((value, k) =>
        assert.ok(
          Math.abs(value - z[path * times + k]) < (type === "f32" ? 1e-5 : 1e-14),
          `${times} times`,
        )
      );
    }
  }
  await assert.rejects(
    monteCarlo(gpu, { outputs: { x: "f32" }, body: "brownian_bridge(&state, &x);" }),
    /column 25: brownian_bridge fills an array/,
  );
});

testOnGpu("hardware's bridge is the same, whether or not the dimensions last", async (gpu) => {
  using hardware = await openGpu({ device: gpu.device });
  using software = await openGpu({ device: gpu.device });
  contextOf(hardware).target = { ...contextOf(gpu).target, software: false };
  contextOf(software).target = { ...contextOf(gpu).target, software: true };
  const spec = {
    outputs: { w: ["f32", 19], next: "f32" },
    body:
      "next = curand_normal(&state); brownian_bridge(&state, &w); next += curand_normal(&state);",
  };
  using overlapped = await monteCarlo(hardware, spec);
  using singly = await monteCarlo(software, spec);
  for (const dimensions of [0, 1, 19, 20, 21]) {
    const options = { paths: 16, sampler: dimensions ? { sobol: { dimensions } } : undefined };
    const [found, wanted] = [
      await sampled(overlapped, {}, options),
      await sampled(singly, {}, options),
    ];
    for (const name of ["w", "next"]) {
      const gap = Math.max(...wanted[name].map((x, k) => Math.abs(x - found[name][k])));
      assert.ok(gap < 1e-5, `${name} with ${dimensions} dimensions: ${gap}`);
    }
  }
});

testOnGpu("Sobol points and a bridge cut an Asian option's error fifteenfold", async (gpu) => {
  using asian = await monteCarlo(gpu, {
    outputs: { price: "f32" },
    body: `
      var w: array<f32, 64>;
      brownian_bridge(&state, &w);
      var sum = 0.0;
      for (var k = 0; k < 64; k++) { sum += 100.0 * expf(0.03 / 64.0 * f32(k + 1) + 0.025 * w[k]); }
      price = max(sum / 64.0 - 100.0, 0.0);`,
  });
  const plain = (await asian.run({}, { paths: 2 ** 16 })).outputs.price;
  for (const seed of [1, 2, 3]) {
    const { price } =
      (await asian.run({}, { paths: 2 ** 16, seed, sampler: { sobol: { dimensions: 64 } } }))
        .outputs;
    assert.ok(
      15 * price.standardError < plain.standardError,
      `${price.standardError}, ${plain.standardError}`,
    );
    assert.ok(Math.abs(price.mean - 6.136) < 4 * price.standardError + 1e-3, `${price.mean}`);
    assertClose(price.variance, plain.variance, 0.05, "one path's variance");
  }
});
