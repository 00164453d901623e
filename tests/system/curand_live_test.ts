// Seeded random scripts of calls, played on real cuRAND's CPU generators and on ours. The scripts
// keep clear of the places where cuRAND's CPU generators differ from its GPU ones.

import assert from "node:assert/strict";
import { curand } from "../../mod.ts";
import { assertWithin, OUTPUT_TYPES, play, toleranceOf } from "../support/curand_calls.ts";
import { TYPED_ARRAYS } from "../support/elements.ts";
import { MODES, sharedGpu } from "../support/gpus.ts";
import { libcurand, returned, scrambleTables } from "../support/libcurand.ts";
import { seeded } from "../support/seeded.ts";

const [MTGP32, MT19937, SCRAMBLED_SOBOL64] = [141, 142, 204];
const TYPES = {
  XORWOW: 101,
  MRG32k3a: 121,
  MTGP32,
  MT19937,
  Philox: 161,
  Sobol32: 201,
  "scrambled Sobol32": 202,
  Sobol64: 203,
  "scrambled Sobol64": SCRAMBLED_SOBOL64,
};
const RATES = [-1, 1e-9, 0.5, 9.99, 10, 31.9, 32, 1999.9, 2000, 8000, 8000.5, 400000];

function randomScript(type, random) {
  const steps = [];
  let dimensions = 1;
  const big = (bits) => String(random.word64() >> BigInt(64 - 1 - random.below(bits)));
  const setters = [
    () => ({ call: "curandSetPseudoRandomGeneratorSeed", value: random.pick(["0", big(64)]) }),
    () => ({
      call: "curandSetGeneratorOrdering",
      value: random.pick([type === MT19937 ? 101 : 100, 101, 102, 103, 201]),
    }),
    () => ({ call: "curandSetGeneratorOffset", value: big(type === SCRAMBLED_SOBOL64 ? 31 : 62) }),
    () => ({
      call: "curandSetQuasiRandomGeneratorDimensions",
      value: dimensions = random.pick([1, 2, 7, 300, 20000]),
    }),
  ];
  for (let n = 0; n < 12; n++) {
    // MTGP32 on a GPU finishes its round after a new seed, and MT19937 takes seconds over one.
    if (n < 2 || (random.below(4) === 0 && type !== MTGP32 && type !== MT19937)) {
      steps.push(random.pick(setters)());
      continue;
    }
    const call = random.pick([
      ...Object.keys(OUTPUT_TYPES),
      "curandGeneratePoisson",
      "curandGeneratePoisson",
    ]);
    const length = random.below(random.pick([8, 5000, type === MT19937 ? 2000000 : 400000]));
    const multiple = random.below(8) === 0 ? 1 : type > 200 ? dimensions : random.pick([1, 2, 2]);
    const rate = random.pick([random.pick(RATES), 10 ** (4 * random.unit())]);
    const args = call.endsWith("Poisson")
      ? [rate]
      : call.includes("Normal")
      ? random.pick([[0, 1], [0.5, 0.25]])
      : [];
    steps.push({ call, n: Math.ceil(length / multiple) * multiple, args });
  }
  return steps;
}

function playOnCpu(generator, step) {
  if (!step.args) {
    return {
      status: libcurand[step.call](
        generator,
        typeof step.value === "string" ? BigInt(step.value) : step.value,
      ),
    };
  }
  const output = new TYPED_ARRAYS[OUTPUT_TYPES[step.call]](step.n);
  return { status: libcurand[step.call](generator, output, BigInt(step.n), ...step.args), output };
}

const tables = { scramble32: scrambleTables(32), scramble64: scrambleTables(64) };

for (const [name, type] of Object.entries(TYPES)) {
  Deno.test(`${name} agrees with cuRAND through random scripts`, async () => {
    const random = seeded(type);
    for (let script = 0; script < (type === MT19937 ? 1 : 6); script++) {
      const gpu = await sharedGpu(script % 3 === 2 ? MODES.portable : MODES.native);
      const api = curand(gpu, tables);
      const ours = api.curandCreateGenerator(type).generator;
      const theirs = returned("curandCreateGeneratorHost", type);
      const steps = randomScript(type, random);
      for (const [n, step] of steps.entries()) {
        const where = JSON.stringify(steps.slice(0, n + 1));
        const [actual, expected] = [play(gpu, api, ours, step), playOnCpu(theirs, step)];
        assert.equal(actual.status, expected.status, where);
        const tolerance = toleranceOf(type, step);
        (await actual.output)?.forEach((value, at) => {
          const wanted = expected.output[at];
          if (value !== wanted) {
            assertWithin(value, wanted, tolerance(wanted), `element ${at} of ${where}`);
          }
        });
      }
      api.curandDestroyGenerator(ours);
      libcurand.curandDestroyGenerator(theirs);
    }
  });
}
