import type { Target } from "../../wgsl/template.ts";
import type { Offered } from "../device/device.ts";
import { scoped } from "../device/monitor.ts";
import { Context } from "../run/context.ts";
import { PROBE_LOOP_COUNT, PROBE_THREADS, probeShader } from "./probe.wgsl.ts";

const SAMPLE_BYTES = 144;
/** Sample 0 tests fusing, 1 subnormal operands and 2 subnormal results; the rest are ordinary. */
const FIRST_ORDINARY = 3;

/** Typed views of one `Sample`. */
function sampleAt(bytes: ArrayBuffer, index: number) {
  const start = index * SAMPLE_BYTES;
  return {
    doubles: new Float64Array(bytes, start, 9),
    integers: new BigUint64Array(bytes, start, 10),
    floats: new Float32Array(bytes, start + 80, 5),
    converted: new Float32Array(bytes, start + 112, 1),
    trig: new Float32Array(bytes, start + 116, 3),
    keptDouble: new Float64Array(bytes, start + 128, 1),
    kept: new Float32Array(bytes, start + 136, 2),
    counts: new Uint32Array(bytes, start + 100, 3),
  };
}

function questions(): ArrayBuffer {
  const bytes = new ArrayBuffer(PROBE_THREADS * SAMPLE_BYTES);
  const directed = [
    [[1 + 2 ** -30, 1 - 2 ** -30, -1], [1 + 2 ** -15, 1 - 2 ** -15, -1]],
    [[2 ** -1060, 2 ** 100], [2 ** -140, 2 ** 100]],
    [[2 ** -1000, 2 ** -60], [2 ** -100, 2 ** -40]],
  ];
  for (let index = 0; index < PROBE_THREADS; index++) {
    const { doubles, floats, trig } = sampleAt(bytes, index);
    trig[0] = 2 * Math.PI * index / (PROBE_THREADS - 1);
    doubles.set(directed[index]?.[0] ?? [Math.PI * index, Math.E / index ** 3]);
    floats.set(directed[index]?.[1] ?? []);
  }
  sampleAt(bytes, 0).counts[0] = PROBE_LOOP_COUNT;
  // Words on and beside a tie between two floats, where a conversion that rounds twice goes wrong.
  [0xc0000081n, 0xc000017fn, 0xc0000080n, 0xc0000180n].forEach((word, n) => {
    sampleAt(bytes, FIRST_ORDINARY + n).integers[0] = (0x3ff12345n << 32n) | word;
  });
  return bytes;
}

function judge(claimed: Target, bytes: ArrayBuffer): Target {
  const samples = Array.from({ length: PROBE_THREADS }, (_, index) => sampleAt(bytes, index));
  const [fusing, smallOperand, smallResult] = samples;
  const int64 = claimed.int64 &&
    samples.every(({ integers: n }) => n[9] === BigInt.asUintN(64, n[0] * n[1]));
  const f64 = claimed.f64 && int64 &&
    samples.slice(FIRST_ORDINARY).every(({ doubles }) => {
      const [a, b, , sum, product, quotient, root, , residue] = doubles;
      return sum === a + b && product === a * b && quotient === a / b && root === Math.sqrt(a) &&
        residue === a + b - a;
    });
  const fusedF32 = fusing.floats[3] === -(2 ** -30);
  const fusedF64 = f64 && fusing.doubles[7] === -(2 ** -60);
  const keepsFma = fusedF32 && (!fusedF64 || fusing.keptDouble[0] === 2 ** -60) &&
    samples.every(({ trig: [angle], kept: [lost, absorbed] }) =>
      lost === angle * angle - Math.fround(angle * angle) && absorbed === 0
    );
  const size = fusing.counts[2];
  const subgroups = claimed.subgroupMinSize > 0 && samples.every(({ counts }) => counts[1] === 1);
  return {
    ...claimed,
    f64,
    int64,
    nearestWordToFloat: samples.every(({ integers, converted }) =>
      converted[0] === Math.fround(Number(integers[0] & 0xffffffffn))
    ),
    sharpSine: samples.every(({ trig: [angle, sine, cosine] }) =>
      Math.max(Math.abs(sine - Math.sin(angle)), Math.abs(cosine - Math.cos(angle))) < 1e-6
    ),
    fusedF32,
    fusedF64,
    keepsFma,
    subnormalsF32: smallOperand.floats[4] === 2 ** -40 && smallResult.floats[4] === 2 ** -140,
    subnormalsF64: f64 && smallOperand.doubles[4] === 2 ** -960 &&
      smallResult.doubles[4] === 2 ** -1060,
    subgroupMinSize: subgroups ? Math.min(size, claimed.subgroupMinSize) : 0,
    subgroupMaxSize: subgroups ? Math.max(size, claimed.subgroupMaxSize) : 0,
    cutsLoopsShort: fusing.counts[0] !== PROBE_LOOP_COUNT,
  };
}

async function answers(device: GPUDevice, claimed: Target): Promise<ArrayBuffer> {
  const context = new Context(device, claimed, () => {});
  try {
    return await context.recorder.batch(() => {
      const samples = context.recorder.upload(new Uint32Array(questions()));
      context.dispatch(probeShader(), 1, { samples });
      return context.read(samples);
    });
  } finally {
    context.dispose();
  }
}

/** Measures, in one small dispatch, how the device's arithmetic and subgroups really behave. */
export async function probe(
  device: GPUDevice,
  offered: Offered,
  reproducible: boolean,
): Promise<Target> {
  const info = device.adapterInfo;
  const compiles = async (code: string): Promise<boolean> =>
    !await scoped(device, "Probing", () => device.createShaderModule({ code }))[1];
  const claimed: Target = {
    f64: offered.f64 && offered.int64,
    int64: offered.int64,
    nearestWordToFloat: false,
    sharpSine: false,
    fusedF32: false,
    fusedF64: false,
    keepsFma: false,
    subnormalsF32: false,
    subnormalsF64: false,
    subgroupMinSize: offered.subgroups ? info.subgroupMinSize || 4 : 0,
    subgroupMaxSize: offered.subgroups ? info.subgroupMaxSize || 128 : 0,
    subgroupDirective: offered.subgroups && await compiles("enable subgroups;"),
    cutsLoopsShort: false,
    software: info.isFallbackAdapter ||
      /llvmpipe|swiftshader|basic render/i.test(`${info.architecture} ${info.description}`),
    reproducible,
  };
  return Object.freeze(judge(claimed, await answers(device, claimed)));
}
