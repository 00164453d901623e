import { wgsl } from "../../wgsl/template.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../gpu/program.ts";
import type { LoopGuard } from "./loop_guard.ts";
import type { Signature } from "./signature.ts";
import type { Scope, UserText } from "./user_code.ts";

/** How a kernel's threads are launched. */
export interface Launch {
  readonly workgroupSize: number;
  /** Its threads wait for each other, so each workgroup that runs must be full. */
  readonly cooperative: boolean;
  readonly loopGuard?: LoopGuard;
}

/** What a kernel's code sees. Its job is `[first, count, groups, 0, ...params]`. */
export function kernelScope(text: UserText, signature: Signature): Scope {
  const { stem } = text;
  const name = `${stem}body`;
  return {
    body: { name, varying: ["i", "local_index"], localIndex: "local_index" },
    // The inner block lets the body declare names of its own over the ones it is given.
    open: `fn ${name}(${signature.paramDeclarations()}i: u32, local_index: u32) { {`,
    close: `} }

struct ${stem}Job {
  first: u32, count: u32, groups: u32,
  params: array<vec4u, ${Math.max(1, signature.params.length)}>,
}
@group(0) @binding(0) var<uniform> ${stem}job: ${stem}Job;
${signature.arrayDeclarations()}
${signature.paramGetters(text, `${stem}job.params`)}`,
  };
}

/** A kernel's entry point. */
export function kernelFrame(stem: string, signature: Signature, launch: Launch): string {
  const { workgroupSize, cooperative, loopGuard } = launch;
  return wgsl`${loopGuard?.declarations(stem, signature.arrays.length + 1) ?? ""}

@compute @workgroup_size(${workgroupSize})
fn ${stem}main(${THREAD_BUILTINS}) {
  let group = ${GROUP_NUMBER};
  if (group >= ${stem}job.groups) { return; }
  let start = group * ${workgroupSize}u;
#if ${!cooperative}
  if (local_index >= ${stem}job.count - start) { return; }
#endif
  let i = ${stem}job.first + start + local_index;
  ${stem}body(${signature.paramArguments(`${stem}job.params`)}i, local_index);
#if ${!!loopGuard}
  ${stem}check_loops();
#endif
}`;
}
