import { wgsl } from "../../wgsl/template.ts";
import { bindingsOf } from "../run/frame.wgsl.ts";
import type { ShaderSpec } from "../run/shader.ts";
import type { ArrayUse } from "./array_uses.ts";
import type { Signature } from "./signature.ts";
import type { Scope, UserText } from "./user_code.ts";

/** How a kernel's threads are launched. */
export interface Launch {
  readonly workgroupSize: number;
  /** Its threads wait for each other, so each workgroup that runs must be full. */
  readonly cooperative: boolean;
  readonly uses: readonly ArrayUse[];
}

/** A dispatch runs `count` threads, of which the first has `i` equal to `first`. */
function interfaceOf(stem: string, signature: Signature, uses?: readonly ArrayUse[]) {
  return {
    prefix: stem,
    params: { [`${stem}first`]: "u32", [`${stem}count`]: "u32", ...signature.paramTypes() },
    arrays: signature.arraySpecs(uses),
  } as const;
}

/** What a kernel's code sees. */
export function kernelScope(text: UserText, signature: Signature): Scope {
  const name = `${text.stem}body`;
  return {
    body: { name, varying: ["i", "local_index"], localIndex: "local_index" },
    // The inner block lets the body declare names of its own over the ones it is given.
    open: `fn ${name}(${signature.paramDeclarations()}i: u32, local_index: u32) { {`,
    close: `} }
${bindingsOf(interfaceOf(text.stem, signature))}
${signature.paramGetters(text)}`,
  };
}

/** The shader around that code. */
export function kernelSpec(stem: string, signature: Signature, launch: Launch): ShaderSpec {
  const { workgroupSize, cooperative, uses } = launch;
  return {
    label: "a kernel",
    ...interfaceOf(stem, signature, uses),
    workgroupSize,
    main: wgsl`
  let start = group * ${workgroupSize}u;
#if ${!cooperative}
  if (local_index >= ${stem}params.${stem}count - start) { return; }
#endif
  let i = ${stem}params.${stem}first + start + local_index;
  ${stem}body(${signature.paramArguments(stem)}i, local_index);`,
  };
}
