import { type Target, unroll, wgsl } from "../../../wgsl/template.ts";
import type { Context } from "../../run/context.ts";
import { type ArgumentsOf, shader, type ShaderSpec } from "../../run/shader.ts";
import { partOf, type Span } from "../../run/spans.ts";
import type { Law, Transform } from "../distributions/transform.ts";

/** An engine's half of a shader. Its WGSL calls `transform(words)` and `store(index, bits)`. */
export type EngineSpec = Pick<
  ShaderSpec,
  "label" | "params" | "arrays" | "workgroupSize" | "declarations" | "main" | "checksOwnEnd"
>;

type Describe<Variant, Spec> = (target: Target, law: Law, variant: Variant) => Spec;

/** One dispatch of an engine's shader. */
export interface Launch<Variant> {
  readonly variant?: Variant;
  readonly out: Span;
  /** How many words the engine stores at a time: by default, one draw's. */
  readonly unit?: number;
  /** The words of the first store that lie before `out`. */
  readonly lead?: number;
  readonly groups: number;
}

function vectorOf(words: number): string {
  return words === 1 ? "u32" : `vec${words}u`;
}

/** The words of output that one draw makes. */
export function drawWidth({ width, draw }: Law): number {
  return width * draw.values;
}

/** A distribution's half of a shader. Stores are whole vectors if `aligned`, and else guarded words. */
function lawSource(law: Law, unit: number, aligned: boolean): string {
  const { draw, finish } = law;
  const bits = vectorOf(drawWidth(law));
  const storeWord = (k: number) =>
    `  if (at + ${k}u < params.count) { results[params.results_start + at + ${k}u] = bits[${k}]; }`;
  return wgsl`
${finish}

fn transform(words: ${vectorOf(draw.words)}) -> ${bits} {
  let x = ${draw.of("words")};
  return ${draw.values === 1 ? "finish(x)" : `${bits}(finish(x.x), finish(x.y))`};
}

fn store(index: u32, bits: ${vectorOf(unit)}) {
#if ${aligned}
  results[params.results_start + index] = bits;
#else
  let at = index * ${unit}u - params.lead;
${unroll(unit, storeWord)}
#endif
}
`;
}

const fill = shader((
  target,
  describe: Describe<never, EngineSpec>,
  variant: unknown,
  law: Law,
  unit: number,
  aligned: boolean,
): ShaderSpec => {
  const engine = describe(target, law, variant as never);
  const stored = aligned ? unit : 1;
  return {
    ...engine,
    label: `${engine.label} ${law.label}`,
    hasLooseFloats: !law.isLight,
    params: { lead: "u32", count: "u32", ...law.params, ...engine.params },
    arrays: {
      results: { type: vectorOf(stored), access: "write", startUnit: 4 * stored },
      ...law.arrays,
      ...engine.arrays,
    },
    declarations: lawSource(law, unit, aligned) + engine.declarations,
  };
});

/** Joins the engine's half that `describe` makes to the distribution's, and runs the shader. */
export function launch<Variant, Spec extends EngineSpec>(
  context: Context,
  describe: Describe<Variant, Spec>,
  { law, values }: Transform,
  { variant, out, unit = drawWidth(law), lead = 0, groups }: Launch<Variant>,
  args: NoInfer<ArgumentsOf<Spec>>,
): void {
  const aligned = lead === 0 && out.byteOffset % (4 * unit) === 0 &&
    out.byteLength % (4 * unit) === 0;
  const own = { results: out, lead, count: out.byteLength / 4 };
  context.dispatch(
    fill(describe, variant, law, unit, aligned),
    groups,
    Object.assign(own, values, args),
  );
}

/** From this size on, two more small dispatches cost less than unaligned stores. */
const WORTH_ALIGNING = 2 ** 24;

/**
 * Cuts `out` into parts that each fit a binding, at whole stores of `unitBytes`, the first of which
 * starts `leadBytes` before it. A large array's ragged ends become parts of their own.
 */
export function* partsOf(
  context: Context,
  out: Span,
  unitBytes: number,
  leadBytes: number = 0,
): Generator<Span> {
  const isLarge = out.byteLength >= WORTH_ALIGNING;
  const head = isLarge ? (unitBytes - leadBytes) % unitBytes : 0;
  const tail = isLarge ? (out.byteLength - head) % unitBytes : 0;
  if (head > 0) yield partOf(out, 0, head);
  for (const [begin, end] of context.pieces(out.byteLength - head - tail, 1)) {
    yield partOf(out, head + begin, head + end);
  }
  if (tail > 0) yield partOf(out, out.byteLength - tail);
}
