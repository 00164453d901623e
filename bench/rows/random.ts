import {
  createGenerator,
  type EngineName,
  type GpuArray,
  type RandomGenerator,
  reduce,
} from "../../mod.ts";
import { type Area, meanRatio, PORTABLE, type Row } from "../row.ts";

export const ENGINES: readonly EngineName[] = [
  "philox",
  "xorwow",
  "mrg32k3a",
  "mtgp32",
  "mt19937",
  "sobol32",
  "sobol64",
];

type Out = GpuArray<"u32" | "u64" | "f32" | "f64">;

interface Distribution {
  readonly name: string;
  readonly type: Out["type"];
  readonly mean: number;
  readonly variance: number;
  fill(rng: RandomGenerator, out: Out): void;
}

const real = (
  name: string,
  call: "uniform" | "normal" | "logNormal",
  type: "f32" | "f64",
  mean: number,
  variance: number,
): Distribution => (
  {
    name: `${name} ${type}`,
    type,
    mean,
    variance,
    fill: (rng, out) => rng[call](out as GpuArray<"f32">),
  }
);

function distributionsOf(engine: EngineName): Distribution[] {
  const [type, call, range] = engine === "sobol64"
    ? ["u64", "bits64", 2 ** 64] as const
    : ["u32", "bits", 2 ** 32] as const;
  return [
    {
      name: "bits",
      type,
      mean: range / 2,
      variance: range ** 2 / 12,
      fill: (rng, out) => rng[call](out as never),
    },
    real("uniform", "uniform", "f32", 1 / 2, 1 / 12),
    real("normal", "normal", "f32", 0, 1),
    real("log-normal", "logNormal", "f32", Math.sqrt(Math.E), Math.E * (Math.E - 1)),
    real("uniform", "uniform", "f64", 1 / 2, 1 / 12),
    real("normal", "normal", "f64", 0, 1),
    ...[4, 100, 5000].map((lambda): Distribution => ({
      name: `Poisson ${lambda}`,
      type: "u32",
      mean: lambda,
      variance: lambda,
      fill: (rng, out) => rng.poisson(out as GpuArray<"u32">, { lambda }),
    })),
  ];
}

/** Holds the moments of all of `out` to the distribution's, within ten standard errors or so. */
export async function checkMoments(
  out: Out,
  expected: { mean: number; variance: number },
): Promise<void> {
  const { count, mean, variance } = await reduce.moments(out);
  const slack = 10 / Math.sqrt(count);
  const isNear = Math.abs(mean - expected.mean) < slack * Math.sqrt(expected.variance) &&
    Math.abs(variance / expected.variance - 1) < 10 * slack;
  if (!isNear) throw new Error(`its output has mean ${mean} and variance ${variance}`);
}

function rowOf(engine: EngineName, distribution: Distribution, length?: number): Row {
  const name = `${engine} ${distribution.name}`;
  return {
    name,
    peer: name,
    prepare(gpu, bytes, cleanup) {
      const fitting = bytes / (distribution.type.endsWith("64") ? 8 : 4);
      const out = cleanup.use(gpu.alloc(distribution.type, Math.min(length ?? fitting, fitting)));
      const rng = cleanup.use(createGenerator(gpu, engine));
      return {
        amount: out.length,
        run: () => distribution.fill(rng, out),
        check: () => checkMoments(out, distribution),
      };
    },
  };
}

const TARGETS: Record<string, number> = {
  "philox bits": 1,
  "philox uniform f32": 1,
  "philox normal f32": 1.2,
  "philox uniform f64": 1.8,
  "philox normal f64": 1,
  "xorwow uniform f32": 2.2,
  "xorwow normal f32": 8,
};

const rows = ENGINES.flatMap((engine) =>
  distributionsOf(engine).map((each) => rowOf(engine, each))
);

export const random: Area = {
  name: "random",
  unit: "G values/s",
  peers: ["curand"],
  alsoBeside: "dynamic",
  rows: rows.map((row) => ({ ...row, target: TARGETS[row.name] ?? 0.8 })),
  summary: (ours, peers) => [
    `\nGeometric mean of the ratios: ${meanRatio(rows, ours, peers)} (target 1.5).`,
    `To cuRAND's dynamic ordering: ${meanRatio(rows, ours, peers, " dynamic")}.`,
  ],
};

export const randomPortable: Area = {
  name: "random-portable",
  unit: "G values/s",
  peers: ["curand"],
  rows: rows.filter(({ name }) =>
    /^philox|(uniform|\bnormal) f32$/.test(name) && !/[^x] log-/.test(name)
  )
    .map((row) => ({
      ...row,
      without: PORTABLE,
      target: row.name === "philox uniform f32" ? 0.55 : undefined,
    })),
};

export const randomSizes: Area = {
  name: "random-sizes",
  unit: "G values/s",
  peers: ["curand"],
  rows: Array.from({ length: 10 }, (_, step) => {
    const name = `philox 2^${10 + 2 * step}`;
    return {
      ...rowOf("philox", distributionsOf("philox")[1], 2 ** (10 + 2 * step)),
      name,
      peer: name,
    };
  }),
};
