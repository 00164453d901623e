// Math functions on values in registers, where memory hides none of their cost.

import { type FloatType, kernel } from "../../mod.ts";
import { FUNCTION_NAMES, FUNCTIONS, isInCuda, routineOf, typesOf } from "../../tools/math/mod.ts";
import { expectedResults } from "../expected.ts";
import { type Area, meanRatio, type Row } from "../row.ts";
import { CHECKED, checkLast } from "./check.ts";

const STEPS = 256;
const PERIOD = 1024;
/** One of the last threads lands on 1/2, where some functions jump, so these are not checked. */
const SKIPPED = 4;
/** An integer argument is the step's number modulo this. */
const COUNTS = 8;

/** Those that simulations lean on most. */
const COMMON = ["exp", "log", "sin", "pow", "sqrt", "normcdf", "normcdfinv"];
/** The functions that set no target on arrays of their own. */
const OTHERS = FUNCTION_NAMES.filter((name) =>
  isInCuda(FUNCTIONS[name]) && !FUNCTIONS[name].target
);

function row(name: string, type: FloatType): Row {
  const { offsets = [] } = FUNCTIONS[name];
  const { inputs, results } = typesOf(name, type);
  const real = type === "f32" ? "f32" : "double";
  const args = inputs.map((input, k) =>
    input === "i32" ? `k & ${COUNTS - 1}` : offsets[k] ? `x + ${offsets[k]}` : "x"
  );
  const body = `
    var x = 0.1 + ${real}(i & ${PERIOD - 1}u) * 1e-4;
    var sum = ${real}(0.0);
    for (var k = 0; k < ${STEPS}; k++) {
      let y = ${routineOf(name, type)}(${args});
      sum += ${results.length > 1 ? "y.x + y.y" : results[0] === "i32" ? `${real}(y)` : "y"};
      x += 0.002;
    }
    sums[i] = sum;`;
  const round = type === "f32" ? Math.fround : Number;
  /** The arguments of the last threads, whose sums are checked, a thread after another. */
  const argumentsOf = (threads: number) => {
    const xs = Array.from({ length: threads }, (_, t) => {
      let x = round(0.1 + (PERIOD - SKIPPED - threads + t) * 1e-4);
      return Array.from({ length: STEPS }, () => [x, x = round(x + round(0.002))][0]);
    }).flat();
    return inputs.map((input, at) =>
      xs.map((x, k) => input === "i32" ? k % COUNTS : round(x + round(offsets[at] ?? 0)))
    );
  };
  return {
    name: `${name} ${type} in a loop`,
    peer: `loop ${name} ${type}`,
    async prepare(gpu, bytes, cleanup) {
      const program = cleanup.use(await kernel(gpu, { outputs: { sums: type }, body }));
      const sums = cleanup.use(gpu.alloc(type, bytes / STEPS));
      return {
        amount: sums.length * STEPS,
        run: () => program.run(sums.length, { sums }),
        async check() {
          const parts = await expectedResults(gpu, name, argumentsOf(CHECKED));
          const expected = (i: number): number => {
            const start = (i - sums.length + SKIPPED + CHECKED) * STEPS;
            return parts.flatMap((part) => Array.from(part).slice(start, start + STEPS))
              .reduce((sum, term) => sum + term);
          };
          await checkLast(sums.subarray(0, -SKIPPED), expected, type === "f32" ? 1e-4 : 1e-10);
        },
      };
    },
  };
}

const GROUPS = [
  ["the first seven", COMMON, { f32: 0.7, f64: 1 }],
  ["the others", OTHERS, { f32: 0.6, f64: 0.9 }],
] as const;

const groups = GROUPS.flatMap(([title, names, targets]) =>
  (["f32", "f64"] as const).map((type) => (
    {
      title: `${title} in ${type}`,
      rows: names.map((name) => row(name, type)),
      target: targets[type],
    }
  ))
);

export const loops: Area = {
  name: "loops",
  unit: "G calls/s",
  peers: ["loops"],
  rows: groups.flatMap(({ rows }) => rows),
  summary: (ours, peers) =>
    groups.map(({ title, rows, target }) =>
      `\nGeometric mean of ${title}: ${meanRatio(rows, ours, peers)} (target ${target}).`
    ),
};
