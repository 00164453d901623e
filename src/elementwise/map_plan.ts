// What is worked out once for a text of `map` and its types.

import { ONE_NAN } from "../../wgsl/double/classify.wgsl.ts";
import type { Target } from "../../wgsl/template.ts";
import { Recent } from "../core/recent.ts";
import type { ScalarType } from "../core/values.ts";
import { GpuError } from "../device/errors.ts";
import { ownZeros } from "../lang/linker.ts";
import type { MapSignature, NumberUse } from "../lang/map/dialect.ts";
import { type MapText, understandMap } from "../lang/map/text.ts";
import { isIdentifier, isReservedWord, isTypeName } from "../lang/names.ts";
import { checkText, Fault, Source } from "../lang/source.ts";
import type { Context } from "../run/context.ts";
import { guardingLoops } from "../run/loop_guard.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { operandName, type Operation } from "./operation.ts";
import { elementwiseSpec } from "./shader.wgsl.ts";

const MAX_PLANS = 128;
/** From this many routine calls up, the arithmetic outlasts the loads. */
const HEAVY_CALLS = 3;
/** Past this many, a thread inlines the text only once. */
const MOST_PACKED_CALLS = 48;

export interface MapPlan {
  readonly operation: Operation & { readonly output: ScalarType };
  readonly numbers: readonly NumberUse[];
  /** The storage bindings that it takes beside its arrays. */
  readonly extraBindings: number;
}

function checkName(name: string): void {
  const fault = !isIdentifier(name)
    ? "is not a WGSL name"
    : name === "i"
    ? "is the index"
    : isReservedWord(name)
    ? "is a reserved word in WGSL"
    : isTypeName(name) && "is a type";
  if (fault) throw new TypeError(`map's operand ${JSON.stringify(name)} ${fault}; rename it`);
}

function understood(given: string, signature: MapSignature, target: Target): MapText {
  const text = checkText("map's text", given);
  for (const [name] of signature.operands) checkName(name);
  try {
    return understandMap(text, signature, target);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const source = new Source([{ name: "text", text }]);
    const { line, column } = source.placeOf(error.offset);
    throw new GpuError("compile", `Cannot compile map's ${source.describe(error)}`, {
      location: { part: "body", line, column },
    });
  }
}

function makePlan(text: string, signature: MapSignature, target: Target): MapPlan {
  const { program, output, numbers, calls, expression } = understood(text, signature, target);
  const inputs = signature.operands.flatMap(([, type]) =>
    type === "number" || type === "bigint" ? [] : type
  );
  const types = [output, ...inputs, ...numbers.map(({ type }) => type)];
  const isLong = target.software || program.hasOwnLoop || calls > MOST_PACKED_CALLS ||
    (!target.f64 && types.includes("f64"));
  const isGuarded = program.hasOwnLoop && target.cutsLoopsShort;
  const setting = { workgroupSize: WORKGROUP_SIZE, zeros: ownZeros(target) };
  const value = expression(inputs.map((_, k) => operandName(k)));
  const operation: MapPlan["operation"] = {
    inputs,
    output,
    expression: output === "f32" || output === "f64" ? `${ONE_NAN[output]}(${value})` : value,
    numbers: numbers.length,
    isHeavy: calls >= HEAVY_CALLS,
    isLong: () => isLong,
    shader: shader((...variant: Parameters<typeof elementwiseSpec>) => {
      const spec = elementwiseSpec(...variant);
      return {
        ...isGuarded ? guardingLoops(spec) : spec,
        label: "map",
        link: (bindings, rest) => program.link(bindings + rest, setting).code,
      };
    }),
  };
  return { operation, numbers, extraBindings: Number(isGuarded) };
}

const plans = new WeakMap<Context, Recent<unknown, MapPlan>>();

/** The plan for `text`. The latest few are kept, and each takes its pipelines with it. */
export function planOf(context: Context, text: string, signature: MapSignature): MapPlan {
  if (!plans.has(context)) {
    const release = ({ operation }: MapPlan) =>
      context.pipelines.release(operation.shader!(operation, [], 1));
    plans.set(context, new Recent(MAX_PLANS, release));
  }
  const make = () => makePlan(text, signature, context.target);
  return plans.get(context)!.get([text, signature], make);
}
