// The draws that the table of laws describes.

import {
  type Distribution,
  DISTRIBUTIONS,
  MODERATE_SHAPE,
  SHAPE,
} from "../../../wgsl/random/laws/table.ts";
import { optionsOf } from "../../core/values.ts";
import type { GpuArray } from "../../gpu/types.ts";
import { argumentOf, boundsRules, ordered } from "./parameters.ts";
import { type Draw, nextWords, runDraw } from "./sampler.ts";
import {
  checkPseudo,
  destinationOf,
  DRAW_TYPES,
  filled,
  isQuasi,
  type Source,
  typeOf,
} from "./source.ts";

export type LawName = keyof typeof DISTRIBUTIONS;
export type Options = Readonly<Record<string, unknown>>;

export function drawLaw(source: Source, call: LawName, n: unknown, given?: Options): GpuArray {
  const law: Distribution = DISTRIBUTIONS[call];
  const { name, isCount, isQuantile, hasBounds } = law;
  const isSlow = law.hasSlowQuantile && isQuasi(source);
  const parameters = law.parameters.map((each) =>
    isSlow && each.range === SHAPE ? { ...each, range: MODERATE_SHAPE } : each
  );
  const names = parameters.map(({ name }) => name);
  const options = optionsOf(call, given, isCount ? names : [...names, "type"]);
  const width = isCount ? "f64" : typeOf(call, n, options.type, DRAW_TYPES);
  const destination = destinationOf(source, call, n, isCount ? "u32" : width);
  const values = parameters.map((parameter) =>
    argumentOf(source, destination, parameter, width, options[parameter.name])
  );
  const rules = hasBounds ? boundsRules(call, values, ordered(width)) : [];
  if (!isQuantile && !isSlow) checkPseudo(source, call);

  const quantile = `lw_${name}_at_${width}(word, ${
    names.map((each) => `given.${each}`).join(", ")
  })`;
  const method: Draw["method"] = isQuantile || isSlow
    ? { words: width === "f32" && !isSlow ? 1 : 2, value: quantile }
    : { name, suffix: width };
  const draw = { label: call, given: values, rules, method };
  return filled(source, destination, (out) => {
    runDraw(source, draw, out, nextWords(source, out.length));
  });
}
