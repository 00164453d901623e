// The WGSL that follows from a shader's declaration.

import type { Target } from "../../wgsl/template.ts";
import { linkSource } from "../lang/linker.ts";
import { membersOf, type ParamTypes } from "./params.ts";
import { type ShaderSpec, WORKGROUP_SIZE } from "./shader.ts";

/** A flag is a word that says whether it was raised, and three of details. */
export const FLAG_WORDS = 4;

type Interface = Pick<ShaderSpec, "params" | "arrays" | "prefix">;

/** The shader's own parameters, then the ones that a dispatch fills in. */
export function allParamsOf({ params, arrays, prefix = "" }: Interface): ParamTypes {
  const starts = Object.keys(arrays).filter((name) => arrays[name].startUnit);
  const added = [`${prefix}groups`, `${prefix}flag`, ...starts.map((name) => `${name}_start`)];
  return { ...params, ...Object.fromEntries(added.map((name) => [name, "u32"])) };
}

/** Declares a shader's parameters, at binding 0, and its arrays, from 1 in turn. */
export function bindingsOf(spec: Interface): string {
  const { prefix = "" } = spec;
  const arrays = Object.entries(spec.arrays).map(([name, { type, access }], at) =>
    `@group(0) @binding(${at + 1}) var<storage, ${access === "read" ? "read" : "read_write"}> ` +
    `${name}: array<${type}>;`
  );
  return `
struct ${prefix}Params {
${membersOf(allParamsOf(spec))}
}
@group(0) @binding(0) var<uniform> ${prefix}params: ${prefix}Params;
${arrays.join("\n")}`;
}

function failing(prefix: string, binding: number): string {
  const word = (k: number) => `&${prefix}flags[${prefix}params.${prefix}flag + ${k}u]`;
  return `
@group(0) @binding(${binding}) var<storage, read_write> ${prefix}flags: array<atomic<u32>>;

fn ${prefix}has_failed() -> bool { return atomicLoad(${word(0)}) != 0u; }

fn ${prefix}fail(details: vec3u) {
  if (atomicExchange(${word(0)}, 1u) == 0u) {
    atomicStore(${word(1)}, details.x);
    atomicStore(${word(2)}, details.y);
    atomicStore(${word(3)}, details.z);
  }
}`;
}

/** All of a shader but its bindings and the library's routines. */
function restOf(spec: ShaderSpec): string {
  const { declarations = "", workgroupSize = WORKGROUP_SIZE, prefix = "" } = spec;
  const builtins = Object.entries({ local_index: "local_invocation_index", ...spec.builtins })
    .map(([name, builtin]) => `  @builtin(${builtin}) ${name}: u32,`);
  const row = spec.takesGrid ? "(group_id.z * grid.y + group_id.y)" : "group_id.y";
  return `
${spec.failure ? failing(prefix, Object.keys(spec.arrays).length + 1) : ""}
${declarations}

@compute @workgroup_size(${workgroupSize})
fn ${prefix}main(
  @builtin(workgroup_id) group_id: vec3u,
  @builtin(num_workgroups) grid: vec3u,
${builtins.join("\n")}
) {
  // A dispatch past WebGPU's 65535 groups is two-dimensional, and may be rounded up.
  let group = ${row} * grid.x + group_id.x;
  ${spec.checksOwnEnd ? "" : `if (group >= ${prefix}params.${prefix}groups) { return; }`}
${spec.main}
}`;
}

export function codeOf(spec: ShaderSpec, target: Target): string {
  const [bindings, rest] = [bindingsOf(spec), restOf(spec)];
  return spec.link?.(bindings, rest) ??
    linkSource(bindings + rest, target, spec.workgroupSize ?? WORKGROUP_SIZE, spec.hasLooseFloats)
      .code;
}
