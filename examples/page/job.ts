// A model and its settings: as the user typed them, as a link, and as numbers.

import { InputError, parseCount, parsePaths, parseSeed } from "../support/counts.ts";

export const PARAMETER_TYPES = ["f32", "f64", "i32"] as const;
export type ParameterType = typeof PARAMETER_TYPES[number];

export interface Parameter {
  readonly name: string;
  readonly type: ParameterType;
  readonly value: string;
}

export const SETTINGS = ["paths", "seed", "sobol", "quantiles"] as const;

/** All that the form holds. Nothing in it has been checked. */
export interface Job extends Record<typeof SETTINGS[number], string> {
  readonly model: string;
  readonly parameters: readonly Parameter[];
  readonly reproducible: boolean;
}

export const USUAL: Omit<Job, "model"> = {
  parameters: [],
  paths: "2^24",
  seed: "1",
  sobol: "0",
  quantiles: "0.05, 0.5, 0.95",
  reproducible: false,
};

export const MOST_PARAMETERS = 64;

/** The part of a link after its #. Two jobs are the same if these are. */
export function linkOf(job: Job): string {
  return new URLSearchParams([
    ...SETTINGS.map((name) => [name, job[name]]),
    ...job.reproducible ? [["reproducible", "yes"]] : [],
    ...job.parameters.flatMap((
      { name, type, value },
    ) => [["name", name], ["type", type], ["value", value]]),
    ["model", job.model],
    ["end", ""],
  ]).toString();
}

/** The job in a link, if it has one. */
export function jobOf(link: string): Job | undefined {
  const fields = new URLSearchParams(link);
  if (!["model", ...SETTINGS].some((name) => fields.has(name))) return undefined;
  if (!fields.has("end")) {
    throw new InputError(
      "This link has been cut short, so its model is not whole. Ask for it again.",
    );
  }
  const [names, types, values] = ["name", "type", "value"].map((key) => fields.getAll(key));
  const parameters = names.slice(0, MOST_PARAMETERS).map((name, at) => ({
    name,
    type: PARAMETER_TYPES.find((each) => each === types[at]) ?? "f32",
    value: values[at] ?? "",
  }));
  return {
    ...USUAL,
    ...Object.fromEntries(SETTINGS.map((name) => [name, fields.get(name) ?? USUAL[name]])),
    model: (fields.get("model") ?? "").replace(/\r\n?/g, "\n"),
    parameters,
    reproducible: fields.has("reproducible"),
  };
}

/** A job whose settings have been read. */
export interface Plan {
  readonly model: string;
  readonly params: Record<string, ParameterType>;
  readonly values: Record<string, number>;
  readonly paths: number;
  readonly seed: bigint;
  /** 0 leaves Sobol points out. */
  readonly dimensions: number;
  readonly probabilities: number[];
  readonly reproducible: boolean;
}

/** A number as people type it: 0.05, -5e-2 or 5%. */
function parseNumber(name: string, typed: string): number {
  const text = typed.trim().replace("\u2212", "-");
  const [, digits, percent] = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s?(%?)$/i.exec(text) ?? [];
  const value = percent ? Number((Number(digits) / 100).toPrecision(15)) : Number(digits);
  if (Number.isFinite(value)) return value;
  const rule = text.includes(",")
    ? "has a comma, which may group digits or start a fraction: write 1000.5"
    : "must be a number, such as 100, 0.05 or 5%";
  throw new InputError(`${name} ${rule}; got "${text.slice(0, 60)}"`);
}

function parseProbabilities(typed: string): number[] {
  if (/(^|[\s;])0,\d+(?![\d.])/.test(typed)) {
    throw new InputError("Quantiles are parted by commas, so write a fraction with a point: 0.05");
  }
  return typed.replace(/\s%/g, "%").split(/[\s,;]+/).filter(Boolean).map((text) => {
    const p = parseNumber("A quantile", text);
    if (p >= 0 && p <= 1) return p;
    throw new InputError(`A quantile must be from 0 to 1, or from 0% to 100%; got "${text}"`);
  });
}

export function planOf(job: Job): Plan {
  const given = job.parameters.map((each) => ({ ...each, name: each.name.trim() }))
    .filter(({ name, value }) => name || value.trim());
  given.forEach(({ name, value }, at) => {
    if (!name) throw new InputError(`The parameter of value ${value} needs a name`);
    if (given.findIndex((other) => other.name === name) < at) {
      throw new InputError(`Two parameters are called ${name}`);
    }
  });
  return {
    model: job.model,
    params: Object.fromEntries(given.map(({ name, type }) => [name, type])),
    values: Object.fromEntries(given.map(({ name, value }) => [name, parseNumber(name, value)])),
    paths: parsePaths("Paths", job.paths),
    seed: parseSeed("Seed", job.seed),
    dimensions: Number(
      parseCount("Sobol dimensions", job.sobol.trim() || "0", 0n, 20000n, "20000"),
    ),
    probabilities: parseProbabilities(job.quantiles),
    reproducible: job.reproducible,
  };
}
