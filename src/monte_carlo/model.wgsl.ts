import type { Target } from "../../wgsl/template.ts";
import { WGSL_TYPES } from "../core/literal.ts";
import type { ArrayUse } from "../kernel/array_uses.ts";
import { threadOf } from "../kernel/kernel.wgsl.ts";
import type { SignatureCode } from "../kernel/signature.wgsl.ts";
import type { Scope } from "../kernel/user_code.ts";
import { bindingsOf } from "../run/frame.wgsl.ts";
import type { ShaderSpec } from "../run/shader.ts";
import type { Block } from "./block.ts";
import type { Row } from "./layout.ts";
import type { SamplerKind } from "./samplers.ts";
import { summingMain } from "./summing.wgsl.ts";

/** What a model's frame is written from. */
export interface Frame {
  readonly stem: string;
  readonly signature: SignatureCode;
  readonly row: Row;
  readonly kind: SamplerKind;
  readonly canSum: boolean;
}

/** `members`, with `stem` before each name, which keeps them apart from the user's. */
export function withStem<T>(stem: string, members: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(members).map(([name, value]) => [stem + name, value]));
}

function interfaceOf({ stem, signature, kind, canSum }: Frame, uses?: readonly ArrayUse[]) {
  // `begin` and `end` count from `base`, the first path of the first block, as stored rows do.
  const params = {
    seed: "vec2u",
    base: "vec2u",
    sobol: "vec2u",
    begin: "u32",
    end: "u32",
    dispatch: "u32",
    stored_groups: "u32",
  } as const;
  const arrays = {
    records: { type: canSum ? "double" : `${stem}Row`, access: "read_write" },
    ...canSum && { faults: { type: "atomic<u32>", access: "read_write" } as const },
    ...kind === "sobol" && { directions: { type: "u32", access: "read" } as const },
  } as const;
  return {
    prefix: stem,
    params: { ...withStem(stem, params), ...signature.paramTypes() },
    arrays: { ...signature.arraySpecs(uses), ...withStem(stem, arrays) },
  };
}

/** What a model's code sees. An array output is the part of the path's stored row, which starts zeroed. */
export function modelScope(frame: Frame): Scope {
  const { stem, signature, row: { scalars, arrays } } = frame;
  const [name, path, state] = [`${stem}body`, `${stem}path`, `${stem}State`];
  const values = scalars.map(({ name, type }) => `lw_output_${type}(${name})`);
  const members = [
    ...scalars.length > 0 ? [`scalars: ${stem}Values`] : [],
    ...arrays.map(({ type, length }, at) =>
      `@align(8) cells${at}: array<${WGSL_TYPES[type]}, ${length}>`
    ),
  ];
  const outputs = [
    ...scalars.map(({ name, type }) => `var ${name}: ${WGSL_TYPES[type]};`),
    ...arrays.map(({ name }, at) => `let ${name} = &${stem}records[${stem}offset].cells${at};`),
  ];
  return {
    body: {
      name,
      varying: [path, `${stem}offset`],
      isRepeated: true,
      // A model that has a `path` or a `PathState` of its own keeps it.
      offered: new Map([["path", path], ["PathState", state]]),
      arrays: signature.givenArrays(),
    },
    open:
      `fn ${name}(${signature.paramDeclarations()}${path}: ulonglong, ${stem}offset: u32) -> ${stem}Values {
  var state: ${state} = lw_philox_start(lw_ull(${stem}params.${stem}seed), ${path});
  ${outputs.join(" ")} {`,
    close: `}
  return array(${values.join(", ") || "vec2u()"});
}

alias ${state} = curandStatePhilox4_32_10_t;
alias ${stem}Values = array<vec2u, ${Math.max(1, scalars.length)}>;
struct ${stem}Row { ${members.join(", ")} }
${bindingsOf(interfaceOf(frame))}
${signature.declarations()}`,
  };
}

/** The shader around that code. `views` are the functions of its views. */
export function modelSpec(
  target: Target,
  frame: Frame,
  { block, uses, views }: { block: Block; uses: readonly ArrayUse[]; views: string },
): ShaderSpec {
  const { stem, signature, row, canSum } = frame;
  const given = `${stem}params.${stem}`;
  const run = (offset: string): string =>
    `${stem}body(${signature.paramArguments()}ulonglong(${given}base.x + ${offset}, high), ${offset})`;
  const storing = `
  let offset = group * ${block.paths}u + local_index;
  if (offset < begin || offset >= end) { return; }
  ${row.scalars.length > 0 ? `${stem}records[offset].scalars` : "_"} = ${run("offset")};`;
  return {
    label: "a model",
    workgroupSize: block.threads,
    ...interfaceOf(frame, uses),
    declarations: `
var<workgroup> ${stem}pivots: ${stem}Values;
var<private> ${threadOf(stem)}: u32;
${views}`,
    main: `
  ${threadOf(stem)} = group * ${block.threads}u + local_index;
  let begin = max(group * ${block.paths}u, ${given}begin);
  let end = min((group + 1u) * ${block.paths}u, ${given}end);
  if (begin >= end) { return; }
  // A block's paths share their high word, so the work that depends only on it is done once.
  let high = lw_add64(${given}base, vec2u(begin, 0u)).y;
  ${canSum ? summingMain(target, stem, row.scalars.map(({ type }) => type), block, run) : storing}`,
  };
}
