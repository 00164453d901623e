// cuRAND's four distributions and its raw values, which keep its streams.

import { above, FINITE, isWithin, UNSIGNED } from "../../../wgsl/random/laws/table.ts";
import { inWidth } from "../../../wgsl/random/laws/widths.ts";
import {
  checkChoice,
  checkFinite,
  checkNumber,
  checkOptions,
  optionsOf,
  type ScalarType,
} from "../../core/values.ts";
import type { GpuArray } from "../../gpu/types.ts";
import type { DrawType } from "../types.ts";
import { drawLaw, type Options } from "./laws.ts";
import { argumentOf, boundsRules, isArray, type Relation, rounded } from "./parameters.ts";
import { isPoissonRate, poissonByInversion, poissonTransform } from "./poisson.ts";
import { type Draw, runDraw } from "./sampler.ts";
import { fromBits } from "./sampler.wgsl.ts";
import {
  type Destination,
  destinationOf,
  DRAW_TYPES,
  filled,
  isQuasi,
  type Source,
  typeOf,
} from "./source.ts";
import {
  betweenTransform,
  bitsTransform,
  normalTransform,
  type Transform,
  uniformTransform,
} from "./transform.ts";

function byTransform(source: Source, to: Destination<ScalarType>, make: () => Transform): GpuArray {
  return filled(source, to, (out) => source.stream.fill(make(), out));
}

/** The `standard` values, each then placed by its own parameters: `formula` has it as `x`. */
function byPlacing(
  source: Source,
  to: Destination<DrawType>,
  standard: Transform,
  draw: Pick<Draw, "given" | "rules">,
  formula: string,
): GpuArray {
  const isSingle = to.type === "f32";
  const value = inWidth(to.type, formula.replace(/\bx\b/, fromBits(to.type, "word")));
  return filled(source, to, (out) => {
    const span = source.context.recorder.temporary(out.byteLength);
    source.stream.fill(standard, span);
    const method = { words: isSingle ? 1 : 2, value } as const;
    runDraw(source, { ...draw, label: to.call, method }, out, {
      supply: isSingle ? "u32" : "u64",
      span,
    });
  });
}

export function bits(source: Source, n: unknown, type: "u32" | "u64"): GpuArray {
  const [call, other] = type === "u32" ? ["bits", "bits64"] : ["bits64", "bits"];
  const { name, format, bits } = source.kind;
  if (type !== bits) throw new TypeError(`${name} has no ${call}: call ${other}`);
  return byTransform(
    source,
    destinationOf(source, call, n, type),
    () => bitsTransform(format, type),
  );
}

/** The ends differ by a finite amount, and if both are open, some value lies between them. */
function roomBetween(type: DrawType, isOpen: boolean): Relation {
  const inner = isOpen ? "real_nextafter(given.min, given.max)" : "given.min";
  const isFinite = isWithin("real(given.max - given.min)", UNSIGNED, type);
  return {
    must: `be below max, by a finite amount${isOpen ? " and with a value between them" : ""}`,
    holds: inWidth(type, `${above("given.max", inner, type)} & ${isFinite}`),
    test(min, max) {
      const middle = rounded(min + (max - min) / 2, type);
      return min < max && rounded(max - min, type) < Infinity &&
        (!isOpen || (min < middle && middle < max));
    },
  };
}

export function uniform(source: Source, n: unknown, given?: Options): GpuArray {
  const options = optionsOf("uniform", given, ["min", "max", "interval", "type"]);
  const { min = 0, max = 1, interval: asked = "(]" } = options;
  const type = typeOf("uniform", n, options.type, DRAW_TYPES);
  const to = destinationOf(source, "uniform", n, type);
  const standard = uniformTransform(source.kind.format, type);
  if (min === 0 && max === 1 && asked === "(]") return byTransform(source, to, () => standard);

  const interval = checkChoice("uniform's interval", asked, ["(]", "[)", "()"]);
  const ends = Object.entries({ min, max }).map(([name, value]) =>
    argumentOf(source, to, { name, range: FINITE }, type, value)
  );
  const rules = boundsRules("uniform", ends, roomBetween(type, interval === "()"));
  const isOpen = `vec2(${interval[0] === "("}, ${interval[1] === ")"})`;
  if (rules.length > 0) {
    const formula = `lw_between_W(x, given.min, given.max, ${isOpen})`;
    return byPlacing(source, to, standard, { given: ends, rules }, formula);
  }
  const [low, high] = ends.map(({ number }) => number!);
  return byTransform(source, to, () => betweenTransform(standard, type, low, high, isOpen));
}

function checkParameter(name: string, value: unknown, type: DrawType): number {
  const number = checkFinite(name, value);
  if (Number.isFinite(rounded(number, type))) return number;
  throw new RangeError(`${name} must be finite as an f32; got ${number}`);
}

export function normal(
  source: Source,
  call: "normal" | "logNormal",
  n: unknown,
  given?: Options,
): GpuArray {
  const options = optionsOf(call, given, ["mean", "stddev", "type"]);
  const { mean = 0, stddev = 1 } = options;
  const type = typeOf(call, n, options.type, DRAW_TYPES);
  const to = destinationOf(source, call, n, type);
  const { format } = source.kind;
  if (isArray(mean) || isArray(stddev)) {
    const values = [
      argumentOf(source, to, { name: "mean", range: FINITE }, type, mean),
      argumentOf(source, to, { name: "stddev", range: UNSIGNED }, type, stddev),
    ];
    const formula = `${call === "normal" ? "" : "real_exp"}(real(given.stddev * x + given.mean))`;
    const standard = normalTransform(format, "normal", type, 0, 1);
    return byPlacing(source, to, standard, { given: values }, formula);
  }
  const centre = checkParameter("mean", mean, type);
  const spread = checkParameter("stddev", stddev, type);
  if (spread < 0) throw new RangeError(`stddev must not be negative; got ${stddev}`);
  return byTransform(source, to, () => normalTransform(format, call, type, centre, spread));
}

export function poisson(source: Source, n: unknown, given: Options): GpuArray {
  const { lambda, exact = false } = checkOptions("poisson's options", given, ["lambda", "exact"]);
  const isExact = checkChoice("poisson's exact", exact, [true, false]);
  if (isArray(lambda) || (isExact && !isQuasi(source))) {
    return drawLaw(source, "poisson", n, { lambda });
  }
  const rate = checkNumber("lambda", lambda);
  if (!isPoissonRate(rate)) {
    throw new RangeError(`lambda must be above 0 and at most 400000; got ${rate}`);
  }
  const transform = isExact ? poissonByInversion : poissonTransform;
  const to = destinationOf(source, "poisson", n, "u32");
  return byTransform(source, to, () => transform(source.context, source.kind, rate));
}
