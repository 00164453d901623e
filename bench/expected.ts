import type { Gpu } from "../mod.ts";
import { columnOf } from "../tools/accuracy/inputs.ts";
import { resultsOf } from "../tools/accuracy/trials.ts";
import { FUNCTIONS, typesOf } from "../tools/math/mod.ts";

/**
 * Each result of a math function on these arguments, to tell a row's output from noise. Where
 * JavaScript lacks the function, a short call in f64 stands in, which the tests hold to MPFR.
 */
export async function expectedResults(
  gpu: Gpu,
  name: string,
  args: readonly ArrayLike<number>[],
): Promise<ArrayLike<number>[]> {
  const { inDoubles } = FUNCTIONS[name];
  const { inputs, results } = typesOf(name, "f64");
  const columns = args.map((values, k) => columnOf(inputs[k], Array.from(values)));
  if (!inDoubles) return await resultsOf(gpu, name, columns);
  const cases = Array.from(args[0], (_, k) => [inDoubles(...columns.map((x) => x[k]))].flat());
  return results.map((_, part) => cases.map((each) => each[part]));
}
