// brownian_bridge(&state, &w), which is made for each type and length of w.

import { f32 } from "../../../wgsl/constants.ts";
import { type Target, unroll } from "../../../wgsl/template.ts";
import { invalid } from "../source.ts";
import type { Expression, Routine } from "../tree.ts";
import * as T from "../types.ts";
import type { Checker } from "./checker.ts";
import type { Signature } from "./signatures.ts";

const MAX_TIMES = 4096;

export const isBridge = ({ name }: Routine): boolean => name.startsWith("lw_bridge_");

const ARITHMETIC = new Map([
  [T.F32, {
    draw: "curand_normal",
    share: "f32(middle - left) / f32(right - left)",
    end: (count: number) => `${Math.sqrt(count).toExponential()} * z`,
    between: "fma(sqrt(share * f32(right - middle)), z, fma(share, after - before, before))",
  }],
  [T.DOUBLE, {
    draw: "curand_normal_double",
    share: "ddiv(uint2double_rn(middle - left), uint2double_rn(right - left))",
    end: (count: number) => `dmul(dsqrt(uint2double_rn(${count}u)), z)`,
    between:
      "dadd(dmul(dsqrt(dmul(share, uint2double_rn(right - middle))), z), dadd(dmul(share, dsub(after, before)), before))",
  }],
]);

/** So many f32 times fit in registers. Their steps are written out, with constant weights. */
const MOST_WRITTEN_OUT = 64;
const DRAWS_TOGETHER = 8;

/** Where a bridge's normals come from. */
export interface NormalSource {
  /** What goes before the names of cuRAND's draws. */
  readonly prefix: string;
  /** An f32 draw with no branch, of which several can overlap, and how many more it may give. */
  readonly straight?: { readonly draw: string; readonly left: string };
}

/** Statements that fill `w`, for any type and length. */
function looped(element: T.Type, count: number, { prefix }: NormalSource): string {
  const { draw, share, end, between } = ARITHMETIC.get(element)!;
  return `
  for (var span = 0u; span < ${2 ** Math.ceil(Math.log2(count))}u; span++) {
    let level = firstLeadingBit(max(span, 1u));
    let start = (max(span, 1u) - (1u << level)) * ${count}u;
    let left = start >> level;
    let right = (start + ${count}u) >> level;
    let middle = (2u * start + ${count}u) >> (level + 1u);
    if (span > 0u && (middle == left || middle == right)) { continue; }
    let z = ${prefix}${draw}(state);
    if (span == 0u) {
      (*w)[${count - 1}] = ${end(count)};
      continue;
    }
    var before = ${element.name}();
    if (left > 0u) { before = (*w)[left - 1u]; }
    let after = (*w)[right - 1u];
    let share = ${share};
    (*w)[middle - 1u] = ${between};
  }`;
}

/**
 * Draws into `z0`, `z1` and so on. An array that is indexed at run time lies in a GPU's slow
 * memory, so a loop moves them along, `each` at a time.
 */
function drawn(count: number, each: number, draw: string): string {
  const inLoop = count - count % each;
  const next = (k: number) => k + each < inLoop ? `z${k + each}` : `${draw}(state)`;
  return `
  for (var k = 0u; k < ${inLoop / each}u; k++) {
${unroll(inLoop, (k) => `    z${k} = ${next(k)};`)}
  }
${unroll(count - inLoop, (k) => `  z${inLoop + k} = ${draw}(state);`)}`;
}

/** A software driver compiles one draw best. */
function normals(count: number, { software }: Target, { prefix, straight }: NormalSource): string {
  const draw = `${prefix}curand_normal`;
  if (!straight || software) return drawn(count, software ? 1 : DRAWS_TOGETHER, draw);
  return `
  if (${straight.left} >= ${count}u) {${drawn(count, DRAWS_TOGETHER, straight.draw)}
  } else {${drawn(count, 1, draw)}
  }`;
}

/** The same steps in f32, with the normals drawn first. */
function writtenOut(count: number, target: Target, source: NormalSource): string {
  const steps = [`let at${count} = ${f32(Math.sqrt(count))} * z0;`];
  for (let spans = 1; spans < count; spans *= 2) {
    for (let span = 0; span < spans; span++) {
      const [left, middle, right] = [0, 0.5, 1].map((part) =>
        Math.floor((span + part) * count / spans)
      );
      if (middle === left || middle === right) continue;
      const share = (middle - left) / (right - left);
      const mean = `fma(${f32(share)}, at${right} - at${left}, at${left})`;
      const spread = f32(Math.sqrt(share * (right - middle)));
      steps.push(`let at${middle} = fma(${spread}, z${steps.length}, ${mean});`);
    }
  }
  return `
${unroll(count, (k) => `  var z${k} = 0.0f;`)}${normals(count, target, source)}
  let at0 = 0.0;
  ${steps.join("\n  ")}
${unroll(count, (k) => `  (*w)[${k}] = at${k + 1};`)}`;
}

/**
 * Method:  Lévy's construction. The first normal gives the last time, and each other one the middle
 *          of a span whose ends are known. Level n cuts the times into 2^n spans, equal to within one.
 * Domain:  1 to 4096 times.
 */
export function bridgeDefinition(
  name: string,
  { name: array, element, count }: T.Type,
  target: Target,
  source: NormalSource = { prefix: "" },
): string {
  const isShort = element === T.F32 && count! <= MOST_WRITTEN_OUT;
  const steps = isShort ? writtenOut(count!, target, source) : looped(element!, count!, source);
  return `fn ${name}(state: ptr<function, lw_State>, w: ptr<function, ${array}>) {${steps}\n}`;
}

/** The routine that `call` stands for, if it is a call of `brownian_bridge`. */
export function bridgeRoutine(
  { library, catalog }: Checker,
  call: Expression,
): Signature | undefined {
  const state = call.text === "brownian_bridge" && library.routine("curand")?.params[0];
  if (!state) return undefined;
  const given = call.operands[1]?.type;
  const array = given?.kind === "pointer" ? given.element! : T.UNKNOWN;
  if (array.kind !== "array" || !ARITHMETIC.has(array.element!) || !(array.count! <= MAX_TIMES)) {
    invalid(
      call.operands[1] ?? call,
      `brownian_bridge fills an array of up to ${MAX_TIMES} f32 or doubles; write var w: array<f32, 64>; brownian_bridge(&state, &w);`,
    );
  }
  const name = `lw_bridge_${array.element!.name}_${array.count}`;
  const params = [state, T.pointerTo(array, "function", true)];
  return {
    name,
    params,
    paramNames: ["state", "w"],
    result: T.NOTHING,
    definition: catalog.forTarget(bridgeDefinition(name, array, catalog.target)),
  };
}
