import { createPhilox, type GpuArray, type RandomGenerator } from "../../mod.ts";
import type { Area, Row } from "../row.ts";
import { checkMoments } from "./random.ts";

type Type = "f32" | "f64" | "u32";
type Moments = readonly [mean: number, variance: number];

interface Law<T extends Type> {
  readonly name: string;
  readonly type: T;
  /** The library that it is measured beside, and the ratio to aim for. */
  readonly beside?: readonly ["PyTorch" | "CuPy", number];
  readonly mostLength?: number;
  readonly moments: Moments | ((length: number) => Moments);
  draw(rng: RandomGenerator, out: GpuArray<T>): unknown;
}

function rowOf<T extends Type>({ name, type, beside, mostLength, moments, draw }: Law<T>): Row {
  const label = beside ? `${beside[0]} ${name}` : undefined;
  return {
    name: beside ? `${name}, beside ${beside[0]}` : name,
    peer: label,
    target: beside?.[1],
    prepare(gpu, bytes, cleanup) {
      const length = Math.min(mostLength ?? Infinity, bytes / (type === "f64" ? 8 : 4));
      const out = cleanup.use(gpu.alloc(type, length));
      const rng = cleanup.use(createPhilox(gpu));
      const [mean, variance] = typeof moments === "function" ? moments(length) : moments;
      return {
        amount: length,
        run: () => void draw(rng, out),
        check: () => checkMoments(out, { mean, variance }),
      };
    },
  };
}

const below = (n: number): Moments => [(n - 1) / 2, (n * n - 1) / 12];
const weights = Array.from({ length: 1000 }, (_, k) => k + 1);

export const distributions: Area = {
  name: "distributions",
  unit: "G values/s",
  peers: ["distributions.py"],
  rows: [
    rowOf({
      name: "exponential f32",
      type: "f32",
      beside: ["PyTorch", 1],
      moments: [1, 1],
      draw: (rng, out) => rng.exponential(out),
    }),
    rowOf({
      name: "integers below 1000",
      type: "u32",
      beside: ["PyTorch", 1.2],
      moments: below(1000),
      draw: (rng, out) => rng.integers(out, { max: 1000 }),
    }),
    rowOf({
      name: "gamma 2.5 f32",
      type: "f32",
      beside: ["PyTorch", 1.5],
      moments: [2.5, 2.5],
      draw: (rng, out) => rng.gamma(out, { shape: 2.5 }),
    }),
    rowOf({
      name: "choice of 1000 weights",
      type: "u32",
      beside: ["PyTorch", 3],
      moments: [666, 999 * 1002 / 18],
      draw: (rng, out) => rng.choice(out, { weights }),
    }),
    rowOf({
      name: "permutation of 2^26",
      type: "u32",
      beside: ["PyTorch", 1.5],
      mostLength: 2 ** 26,
      moments: below,
      draw: (rng, out) => rng.permutation(out),
    }),
    rowOf({
      name: "beta 2, 5 f64",
      type: "f64",
      beside: ["CuPy", 2],
      moments: [2 / 7, 10 / (49 * 8)],
      draw: (rng, out) => rng.beta(out, { a: 2, b: 5 }),
    }),
    rowOf({
      name: "binomial 100, 0.3",
      type: "u32",
      beside: ["CuPy", 4],
      moments: [30, 21],
      draw: (rng, out) => rng.binomial(out, { trials: 100, p: 0.3 }),
    }),
    rowOf({
      name: "Student's t 4 f32",
      type: "f32",
      beside: ["CuPy", 2],
      moments: [0, 2],
      draw: (rng, out) => rng.studentT(out, { df: 4 }),
    }),
    rowOf({
      name: "gamma 2.5 f64",
      type: "f64",
      moments: [2.5, 2.5],
      draw: (rng, out) => rng.gamma(out, { shape: 2.5 }),
    }),
    rowOf({
      name: "exact Poisson 5000",
      type: "u32",
      moments: [5000, 5000],
      draw: (rng, out) => rng.poisson(out, { lambda: 5000, exact: true }),
    }),
  ],
};
