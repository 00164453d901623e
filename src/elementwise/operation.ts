import type { Target } from "../../wgsl/template.ts";
import { bytesOf } from "../gpu/types.ts";
import { toBits, WGSL_TYPES } from "../core/literal.ts";
import type { ElementType } from "../core/values.ts";

/** One elementwise function at one set of types. */
export interface Operation {
  /** Tells it from every other operation, types included. */
  readonly key: string;
  readonly inputs: readonly ElementType[];
  readonly output: ElementType;
  /**
   * WGSL for the result, from operands `a`, `b` and `c`. If it mentions `local_index`, the whole
   * workgroup evaluates it together, with neighbouring elements on neighbouring threads.
   */
  readonly expression: string;
  /**
   * For an expression that mentions `local_index`, the same on 16 bytes of its one operand at a
   * time: WGSL that declares `apply_pack(pack: vec4u, local_index: u32) -> vec4u`.
   */
  readonly onPacks?: (target: Target) => string;
  /** Whether its arithmetic takes about as long as its loads and stores. */
  readonly isHeavy?: boolean;
  /** Whether its code is long on `target`, so that a thread should inline it only once. */
  readonly isLong?: (target: Target) => boolean;
}

/** Where an operand comes from: its own binding, the output's binding, or the job. */
export type Source = "array" | "out" | "scalar";

export const OPERAND_NAMES = ["a", "b", "c"];

/** The WGSL type of an element's bits. */
export const bitsType = (type: ElementType): string => bytesOf(type) === 8 ? "vec2u" : "u32";

/** The name of the array that operand `k` is read from. */
export const arrayName = (source: Source, k: number): string =>
  source === "out" ? "results" : `${OPERAND_NAMES[k]}_values`;

/** The job and the arrays. `stored` gives the WGSL type of an array's items. */
export function bindingsOf(
  { inputs, output }: Operation,
  sources: readonly Source[],
  stored: (type: ElementType) => string,
): string {
  const bindings = [...inputs.keys()].filter((k) => sources[k] === "array").map((k, slot) =>
    `@group(0) @binding(${slot + 2}) var<storage> ${arrayName("array", k)}: ` +
    `array<${stored(inputs[k])}>;`
  );
  return `
// Places count an array's items. An array operand's x is its first place in its binding. A scalar
// holds the bits for even elements in xy, and for odd ones in zw.
struct Job { last: u32, skip: u32, operands: array<vec4u, 3> }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> results: array<${stored(output)}>;
${bindings.join("\n")}`;
}

/** Declares `apply`, from one element of each operand to the result's bits. */
export function applyOf({ inputs, output, expression }: Operation): string {
  const parameters = inputs.map((type, k) => `${OPERAND_NAMES[k]}: ${WGSL_TYPES[type]}`);
  return `
fn apply(${parameters.join(", ")}, local_index: u32) -> ${bitsType(output)} {
  let result = ${expression};
  return ${toBits(output, "result")};
}`;
}
