// A run as a file of results, and as a program.

import type { Plan } from "./job.ts";
import { type Findings, runsOf } from "./simulate.ts";

/** The job and its estimates, which `mergeEstimates` and `resume` take as they are. */
export function resultFile(plan: Plan, { spec, plain, sobol }: Findings, adapter: string): string {
  const { values, seed, paths, reproducible } = plan;
  const job = { model: spec, values, seed: String(seed), paths, reproducible, adapter };
  return `${JSON.stringify({ ...job, estimate: plain, sobolEstimate: sobol }, null, 2)}\n`;
}

/** A TypeScript literal on one line, for plain data whose keys are names. */
function literal(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value!).map(([key, each]) => `${key}: ${literal(each)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** A program that makes the same runs. */
export function typeScriptOf(plan: Plan, { spec, name }: Findings): string {
  const runs = Object.entries(runsOf(plan, name)).map(([kind, options]) =>
    `const ${kind} = await model.run(values, ${literal(options)});
console.log(${kind}.outputs.${name}${"quantiles" in options ? `, ${kind}.quantiles.${name}` : ""});
`
  );
  return `import { monteCarlo, openGpu } from "@lanewise/lanewise";

using gpu = await openGpu(${plan.reproducible ? "{ reproducible: true }" : ""});
using model = await monteCarlo(gpu, {
  params: ${literal(spec.params)},
  outputs: ${literal(spec.outputs)},
  helpers: \`
${plan.model.replace(/\\|`|\$(?=\{)/g, "\\$&")}\`,
  body: ${literal(spec.body)},
});
const values = ${literal(plan.values)};
${runs.join("")}`;
}
