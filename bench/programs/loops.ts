// Math functions on values in registers, where memory hides none of their cost.

import { type FloatType, kernel } from "../../mod.ts";
import { inverseOf, normcdf } from "../exact.ts";
import { type Area, meanRatio, type Row } from "../row.ts";
import { checkLast } from "./check.ts";

const STEPS = 256;

const FUNCTIONS: Record<string, (x: number) => number> = {
  exp: Math.exp,
  log: Math.log,
  sin: Math.sin,
  pow: (x) => x ** x,
  sqrt: Math.sqrt,
  normcdf,
  normcdfinv: inverseOf(normcdf),
};

function row(name: string, type: FloatType): Row {
  const [real, routine] = type === "f32" ? ["f32", `${name}f`] : ["double", name];
  const body = `
    var x = 0.1 + ${real}(i & 1023u) * 1e-4;
    var sum = ${real}(0.0);
    for (var k = 0; k < ${STEPS}; k++) {
      sum += ${routine}(${name === "pow" ? "x, x" : "x"});
      x += 0.002;
    }
    sums[i] = sum;`;
  const expected = (i: number): number =>
    Array.from({ length: STEPS }, (_, k) => FUNCTIONS[name](0.1 + (i & 1023) * 1e-4 + 0.002 * k))
      .reduce((sum, term) => sum + term);
  return {
    name: `${name} ${type} in a loop`,
    peer: `loop ${name} ${type}`,
    async prepare(gpu, bytes, cleanup) {
      const program = cleanup.use(await kernel(gpu, { outputs: { sums: type }, body }));
      const sums = cleanup.use(gpu.alloc(type, bytes / STEPS));
      return {
        amount: sums.length * STEPS,
        run: () => program.run(sums.length, { sums }),
        check: () => checkLast(sums, expected, type === "f32" ? 1e-4 : 1e-10),
      };
    },
  };
}

const rowsOf = (type: FloatType): Row[] => Object.keys(FUNCTIONS).map((name) => row(name, type));
const [singles, doubles] = [rowsOf("f32"), rowsOf("f64")];

export const loops: Area = {
  name: "loops",
  unit: "G calls/s",
  peers: ["loops"],
  rows: [...singles, ...doubles],
  summary: (ours, peers) => [
    `\nGeometric mean in f32: ${meanRatio(singles, ours, peers)} (target 0.7).`,
    `In f64: ${meanRatio(doubles, ours, peers)} (target 1).`,
  ],
};
