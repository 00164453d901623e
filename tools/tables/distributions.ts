// The tables of docs/distributions.md that follow from the table of laws.

import {
  type Distribution,
  DISTRIBUTIONS,
  endsOf,
  MODERATE_SHAPE,
  type Parameter,
  type Range,
} from "../../wgsl/random/laws/table.ts";

/** What the table of laws does not say. */
interface Notes {
  readonly method: string;
  readonly gives?: string;
  /** An option that the call needs to draw this law. */
  readonly option?: string;
  /** What a Sobol generator takes, if it has a method of its own. */
  readonly sobol?: string;
}

const INVERSION = { method: "inversion" };

const NOTES: Record<keyof typeof DISTRIBUTIONS, Notes> = {
  exponential: INVERSION,
  weibull: INVERSION,
  pareto: INVERSION,
  laplace: INVERSION,
  cauchy: INVERSION,
  logistic: INVERSION,
  gumbel: INVERSION,
  gamma: { method: "Marsaglia and Tsang, 2000" },
  chiSquare: { method: "from a gamma" },
  beta: { method: "from gammas" },
  studentT: { method: "Bailey, 1994" },
  truncatedNormal: { method: "Robert, 1995" },
  bernoulli: { method: "a 64-bit comparison", gives: "1 with chance `p`, or 0" },
  geometric: { ...INVERSION, gives: "the trials to the first success, from 1" },
  poisson: {
    method: "inversion below a mean of 10, then Hörmann's PTRS, 1993",
    gives: "a true Poisson count",
    option: "exact: true",
    sobol: "one rate, above 0 and at most 400000",
  },
  binomial: {
    method: "inversion below a mean of 10, then Hörmann's BTRS, 1993",
    gives: "the successes in `trials`",
  },
  negativeBinomial: {
    method: "a Poisson of a gamma",
    gives: "the failures before that many successes",
  },
};

type Law = Distribution & Notes & { readonly call: string };

const LAWS: Law[] = Object.entries(DISTRIBUTIONS).map(([call, law]) => (
  { call, ...law, ...NOTES[call as keyof typeof NOTES] }
));

const code = (texts: readonly string[]): string => texts.map((text) => `\`${text}\``).join(", ");

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => "-"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** One row for all `items` with the same cells. It starts with their names. */
function merged<T>(
  items: readonly T[],
  nameOf: (item: T) => string,
  cellsOf: (item: T) => string[],
): string[][] {
  return [...Map.groupBy(items, (item) => cellsOf(item).join("|")).values()]
    .map((alike) => [code(alike.map(nameOf)), ...cellsOf(alike[0])]);
}

function ruleOf(range?: Range): string {
  if (!range) return "an integer from 0 to 2^32 - 1";
  const [least, most] = endsOf(range, "f64");
  if (most === Infinity) return "any number but NaN";
  const isFinite = most === Number.MAX_VALUE;
  const spell = (x: number) => x < 1e4 ? String(x) : x.toExponential().replace("+", "");
  if (least === 2 ** -1022) {
    return `above 0, ${isFinite ? "finite" : `at most ${spell(most)}`} and not subnormal`;
  }
  if (!isFinite) return `from ${spell(least)} to ${spell(most)}`;
  return least < 0 ? "finite" : `finite, and ${least} or more`;
}

function optionsOf({ parameters, option }: Law): string {
  const each = ({ name, initial }: Parameter) =>
    initial === undefined ? name : `${name} = ${initial}`;
  return code(parameters.map(each).concat(option ?? []));
}

function onSobol({ sobol, isQuantile, hasSlowQuantile }: Law): string {
  if (hasSlowQuantile) return `shapes ${ruleOf(MODERATE_SHAPE)}`;
  return sobol ?? (isQuantile ? "yes" : "no");
}

function callsTable(isCount: boolean): string {
  return table(
    ["call", "options", ...isCount ? ["gives"] : [], "method", "on Sobol points"],
    merged(
      LAWS.filter((law) => !!law.isCount === isCount),
      ({ call }) => call,
      (law) => [optionsOf(law), ...isCount ? [law.gives!] : [], law.method, onSobol(law)],
    ),
  );
}

function parametersTable(): string {
  const uses = LAWS.flatMap(({ call, parameters }) =>
    parameters.map(({ name, range }) => ({ call, name, rule: ruleOf(range) }))
  );
  const options = [...Map.groupBy(uses, ({ name, rule }) => `${name} ${rule}`).values()];
  return table(
    ["option", "of", "must be"],
    merged(
      options,
      ([{ name }]) => name,
      (same) => [code(same.map(({ call }) => call)), same[0].rule],
    ),
  );
}

/** A kernel may leave out the arguments that only shift or scale, which stand together. */
function argumentsOf({ parameters }: Law): string {
  return [...Map.groupBy(parameters, ({ isPlacing }) => !!isPlacing)].map(([isPlacing, run]) => {
    const names = code(run.map(({ name }) => name));
    return isPlacing ? `[${names}]` : names;
  }).join(", ");
}

function routinesTable(): string {
  return table(
    ["routine", "arguments after the state", "gives", "on a Sobol state"],
    merged(LAWS, ({ name }) => `random_${name}`, (law) => [
      argumentsOf(law),
      law.isCount ? "`u32`" : "a float",
      law.isQuantile ? "yes" : "no",
    ]),
  );
}

/** Each table before formatting, by the name of its markers. */
export const distributionTables = (): Record<string, string> => ({
  floats: callsTable(false),
  counts: callsTable(true),
  parameters: parametersTable(),
  routines: routinesTable(),
});
