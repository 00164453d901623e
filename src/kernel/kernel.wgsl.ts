import { unroll, wgsl } from "../../wgsl/template.ts";
import type { IndexChecks } from "../lang/lower/elements.ts";
import { getterStem } from "../lang/program.ts";
import { bindingsOf } from "../run/frame.wgsl.ts";
import type { ShaderSpec } from "../run/shader.ts";
import type { ArrayUse } from "./array_uses.ts";
import { countOf, type Shape } from "./grid.ts";
import type { SignatureCode } from "./signature.wgsl.ts";
import type { Scope } from "./user_code.ts";

/** What a kernel's frame is written from. */
export interface Frame {
  readonly stem: string;
  readonly signature: SignatureCode;
  readonly block: Shape;
  /** Those of {@link CUDA_NAMES} that the user's text may mean. */
  readonly offered: readonly string[];
  readonly indexChecks?: IndexChecks;
}

/** How a kernel's threads are launched. */
export interface Launch {
  /** The threads of a workgroup, which are fewer than a block's for those that a count leaves over. */
  readonly threads: number;
  /** Its threads wait for each other, so each workgroup that runs must be full. */
  readonly cooperative: boolean;
  /** How many neighbouring blocks, along x, a workgroup runs one after another. */
  readonly turns: number;
  readonly uses: readonly ArrayUse[];
  /** The functions of its views. */
  readonly views: string;
}

export const CUDA_NAMES: readonly string[] = ["threadIdx", "blockIdx", "blockDim", "gridDim"];

/** The private variable that holds the thread's `i`. */
export const threadOf = (stem: string): string => `${stem}thread`;

/**
 * A dispatch runs `count` threads, of which the first has `i` equal to `first`. `grid` is `gridDim`,
 * and then the number of workgroups if the dispatch has its rows and layers, or else 0.
 */
function interfaceOf({ stem, signature }: Frame, uses?: readonly ArrayUse[]) {
  return {
    prefix: stem,
    params: {
      [`${stem}first`]: "u32",
      [`${stem}count`]: "u32",
      [`${stem}grid`]: "vec4u",
      ...signature.paramTypes(),
    },
    arrays: signature.arraySpecs(uses),
  } as const;
}

/** What a kernel's code sees. */
export function kernelScope(frame: Frame): Scope {
  const { stem, signature, block, offered, indexChecks } = frame;
  const name = `${stem}body`;
  const getter = (given: string, value: string): string =>
    offered.includes(given) ? `fn ${getterStem(stem)}${given}() -> vec3u { return ${value}; }` : "";
  const carried = { getter: `${getterStem(stem)}blockIdx`, name: `${stem}block`, type: "vec3u" };
  return {
    body: {
      name,
      varying: ["i", "local_index"],
      localIndex: "local_index",
      offered: new Map([["blockDim", `${stem}block_dim`]]),
      carried,
      arrays: signature.givenArrays(),
      indexChecks,
    },
    // The inner block lets the body declare names of its own over the ones it is given.
    open:
      `fn ${name}(${signature.paramDeclarations()}i: u32, local_index: u32, ${carried.name}: vec3u) { {`,
    close: `} }
${bindingsOf(interfaceOf(frame))}
${signature.declarations()}
const ${stem}block_dim = vec3u(${block});
var<private> ${stem}place: vec3u;
${getter("threadIdx", `${stem}place`)}
${getter("blockIdx", "vec3u()")}
${getter("gridDim", `${stem}params.${stem}grid.xyz`)}`,
  };
}

/** Statements that make `at` the workgroup's place in a grid that is `across` wide. */
const locating = (given: string, across: string): string => `
  let shape = ${given}grid;
  if (group >= shape.w) {
    let across = ${across};
    at = vec3u(group, 0u, 0u);
    if (group >= across) { at = vec3u(group % across, group / across % shape.y, group / (across * shape.y)); }
  }`;

/** The shader around that code. Its workgroups are one-dimensional, which subgroups need. */
export function kernelSpec(frame: Frame, launch: Launch): ShaderSpec {
  const { stem, signature, block, block: [x, y], offered } = frame;
  const { threads, cooperative, uses, views, turns } = launch;
  const given = `${stem}params.${stem}`;
  const place = x === countOf(block)
    ? "vec3u(local_index, 0u, 0u)"
    : `vec3u(local_index % ${x}u, local_index / ${x}u % ${y}u, local_index / ${x * y}u)`;
  const run = (i: string, blockIdx: string): string =>
    `${threadOf(stem)} = ${i};
    ${stem}body(${signature.paramArguments()}${i}, local_index, ${blockIdx});`;

  const once = wgsl`
  let start = group * ${threads}u;
#if ${!cooperative}
  if (local_index >= ${given}count - start) { return; }
#endif
#if ${offered.includes("blockIdx")}
  ${locating(given, "shape.x")}
  at.x += ${given}first / ${countOf(block)}u;
#endif
  let i = ${given}first + start + local_index;
  ${run("i", "at")}`;

  const inTurns = `${locating(given, `(shape.x + ${turns - 1}u) / ${turns}u`)}
  at.x *= ${turns}u;
  let start = ((at.z * shape.y + at.y) * shape.x + at.x) * ${threads}u;
  let left = min(${given}count - start, min(shape.x - at.x, ${turns}u) * ${threads}u);
${
    unroll(turns, (n) =>
      `  if (local_index + ${n * threads}u < left) {
    ${run(`start + local_index + ${n * threads}u`, `at + vec3u(${n}u, 0u, 0u)`)}
  }`)
  }`;

  return {
    label: "a kernel",
    ...interfaceOf(frame, uses),
    workgroupSize: threads,
    takesGrid: true,
    declarations: `var<private> ${threadOf(stem)}: u32;\n${views}`,
    main: `  ${stem}place = ${place};\n  var at = group_id;${turns > 1 ? inTurns : once}`,
  };
}
