import type { Target } from "../../wgsl/template.ts";
import { hasFxc, isSoftware, type Offered } from "../device/device.ts";
import { scoped } from "../device/monitor.ts";
import { Context } from "../run/context.ts";
import { roundUp } from "../run/spans.ts";
import {
  DOUBLES,
  FLOATS,
  LOSS_NAMES,
  type NUMBERS,
  PROBE_LOOP_COUNT,
  PROBE_THREADS,
  probeShader,
  WORDS,
} from "./probe.wgsl.ts";

const SAMPLE_BYTES = roundUp(8 * DOUBLES.length + 4 * (FLOATS.length + WORDS.length), 8);
/** Sample 0 tests fusing, 1 subnormal operands and 2 subnormal results; the rest are ordinary. */
const FIRST_ORDINARY = 3;

/** Typed views of one `Sample`. */
function viewsAt(bytes: ArrayBuffer, index: number) {
  const start = index * SAMPLE_BYTES;
  const floats = new Float32Array(bytes, start + 8 * DOUBLES.length, FLOATS.length);
  return {
    doubles: new Float64Array(bytes, start, DOUBLES.length),
    integers: new BigUint64Array(bytes, start, DOUBLES.length),
    floats,
    words: new Uint32Array(bytes, floats.byteOffset + floats.byteLength, WORDS.length),
  };
}

function named<Name extends string, Value>(names: readonly Name[], values: ArrayLike<Value>) {
  return Object.fromEntries(names.map((name, at) => [name, values[at]])) as Record<Name, Value>;
}

function questions(): ArrayBuffer {
  const bytes = new ArrayBuffer(PROBE_THREADS * SAMPLE_BYTES);
  const directed = [
    [[1 + 2 ** -30, 1 - 2 ** -30, -1], [1 + 2 ** -15, 1 - 2 ** -15, -1]],
    [[2 ** -1060, 2 ** 100], [2 ** -140, 2 ** 100]],
    [[2 ** -1000, 2 ** -60], [2 ** -100, 2 ** -40]],
    // Sums and products that are ties, whose even neighbour lies below and then above.
    [[1 + 2 ** -27, 1 + 2 ** -26], [1 + 2 ** -12, 1 + 2 ** -12]],
    [[1 + 2 ** -52, 1.5], [1 + 2 ** -23, 1.5]],
    [[1 + 3 * 2 ** -52, 1.5], [1 + 3 * 2 ** -23, 1.5]],
  ];
  for (let index = 0; index < PROBE_THREADS; index++) {
    const { doubles, floats } = viewsAt(bytes, index);
    const ordinary = [Math.PI * index, Math.E / (index % 2 ? index : -index) ** 3];
    doubles.set(directed[index]?.[0] ?? ordinary);
    floats.set(directed[index]?.[1] ?? ordinary);
    floats[FLOATS.indexOf("angle")] = 2 * Math.PI * index / (PROBE_THREADS - 1);
  }
  viewsAt(bytes, 0).words[WORDS.indexOf("iterations")] = PROBE_LOOP_COUNT;
  // Words on and beside a tie between two floats, where a conversion that rounds twice goes wrong.
  [0xc0000081n, 0xc000017fn, 0xc0000080n, 0xc0000180n].forEach((word, n) => {
    viewsAt(bytes, directed.length + n).integers[0] = (0x3ff12345n << 32n) | word;
  });
  return bytes;
}

type Numbers = Record<typeof NUMBERS[number], number>;

/** What one width's samples show. `loss` is what the first one's product loses. */
function judgeWidth(samples: readonly Numbers[], round: (x: number) => number, loss: number) {
  const [fusing, ...small] = samples.slice(0, FIRST_ORDINARY);
  const isNearest = samples.slice(FIRST_ORDINARY).every(({ x, y, sum, product, residue }) =>
    sum === round(x + y) && product === round(x * y) && residue === round(sum - x)
  );
  return {
    isNearest,
    isFused: isNearest && fusing.absorbed === 0 &&
      LOSS_NAMES.every((name) => fusing[name] === loss),
    keepsSubnormals: small.every(({ x, y, product }) => product === x * y && product > 0),
  };
}

function judge(claimed: Target, bytes: ArrayBuffer): Target {
  const views = Array.from({ length: PROBE_THREADS }, (_, index) => viewsAt(bytes, index));
  const doubles = views.map((view) => named(DOUBLES, view.doubles));
  const integers = views.map((view) => named(DOUBLES, view.integers));
  const floats = views.map((view) => named(FLOATS, view.floats));
  const words = views.map((view) => named(WORDS, view.words));
  const single = judgeWidth(floats, Math.fround, -(2 ** -30));
  const double = judgeWidth(doubles, Number, -(2 ** -60));

  const int64 = claimed.int64 &&
    integers.every(({ x, y, wide }) => wide === BigInt.asUintN(64, x * y));
  const f64 = claimed.f64 && int64 && double.isNearest;
  const holdsInF64 = (holds: (sample: typeof doubles[0], at: number) => boolean): boolean =>
    f64 && doubles.every((sample, at) => at < FIRST_ORDINARY || holds(sample, at));
  const size = words[0].subgroup_size;
  const subgroups = claimed.subgroupMinSize > 0 &&
    words.every(({ lane_order }) => lane_order === 1);
  return {
    ...claimed,
    f64,
    int64,
    nearestQuotientF64: holdsInF64(({ x, y, quotient }) => quotient === x / y),
    nearestRootF64: holdsInF64(({ x, root }) => root === Math.sqrt(x)),
    nearestDoubleToFloat: holdsInF64(({ x }, at) => floats[at].narrowed === Math.fround(x)),
    nearestF32: single.isNearest,
    nearestWordToFloat: integers.every(({ x }, at) =>
      floats[at].converted === Math.fround(Number(x & 0xffffffffn))
    ),
    sharpSine: floats.every(({ angle, sine, cosine }) =>
      Math.max(Math.abs(sine - Math.sin(angle)), Math.abs(cosine - Math.cos(angle))) < 1e-6
    ),
    fusedF32: single.isFused,
    fusedF64: f64 && double.isFused,
    subnormalsF32: single.keepsSubnormals,
    subnormalsF64: f64 && double.keepsSubnormals,
    subgroupMinSize: subgroups ? Math.min(size, claimed.subgroupMinSize) : 0,
    subgroupMaxSize: subgroups ? Math.max(size, claimed.subgroupMaxSize) : 0,
    cutsLoopsShort: words[0].iterations !== PROBE_LOOP_COUNT,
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
    nearestQuotientF64: false,
    nearestRootF64: false,
    nearestDoubleToFloat: false,
    nearestF32: false,
    nearestWordToFloat: false,
    sharpSine: false,
    fusedF32: false,
    fusedF64: false,
    subnormalsF32: false,
    subnormalsF64: false,
    subgroupMinSize: offered.subgroups ? info.subgroupMinSize || 4 : 0,
    subgroupMaxSize: offered.subgroups ? info.subgroupMaxSize || 128 : 0,
    subgroupDirective: offered.subgroups && await compiles("enable subgroups;"),
    cutsLoopsShort: false,
    fxc: hasFxc(device),
    software: isSoftware(device) || hasFxc(device),
    reproducible,
  };
  return Object.freeze(judge(claimed, await answers(device, claimed)));
}
