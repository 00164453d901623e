// A checked kernel fails the work at an index that is out of range.

import { GpuError } from "../device/errors.ts";
import type { IndexChecks } from "../lang/lower/elements.ts";
import * as T from "../lang/types.ts";
import type { ShaderSpec } from "../run/shader.ts";
import type { SignatureCode } from "./signature.wgsl.ts";
import type { UserCode } from "./user_code.ts";

export const indexChecksFor = (stem: string): IndexChecks => ({
  name: `${stem}check`,
  sites: new Map(),
});

/**
 * `spec`, with the function that `checks` call. A failure's first detail is its site's number plus
 * one, which leaves 0 to any failure that `spec` had. `thread` is WGSL for the thread's `i`.
 */
export function checkingIndexes(
  spec: ShaderSpec,
  checks: IndexChecks,
  thread: string,
  code: UserCode,
  signature: SignatureCode,
): ShaderSpec {
  const declarations = `${spec.declarations}
fn ${checks.name}(index: u32, length: u32, site: u32) -> u32 {
  if (index >= length) { ${spec.prefix}fail(vec3u(site + 1u, index, ${thread})); }
  return index;
}`;
  const failure: ShaderSpec["failure"] = (details, args) => {
    const [site, bits, i] = details;
    if (site === 0) return spec.failure!(details, args);
    const [base, index] = [...checks.sites.keys()][site - 1].operands;
    const root = base.memory?.root;
    const length = (base.type.kind === "pointer" ? base.type.element! : base.type).count ??
      (root?.isGlobal ? signature.lengthIn(args, root.name) : undefined);
    const isWide = index.routine?.name.endsWith("long_index") && bits === 2 ** 32 - 1;
    const value = isWide ? "of over 32 bits" : index.type === T.I32 ? bits | 0 : bits;
    const reason =
      `in thread i = ${i}, the index ${value} is out of range for ${code.source.quote(base)}` +
      (length === undefined ? "" : `, which has ${length} element${length === 1 ? "" : "s"}`);
    const remark = { offset: index.start, reason };
    return new GpuError("validation", `A kernel failed: ${code.source.describe(remark)}`, {
      location: code.locationOf(remark),
    });
  };
  return { ...spec, declarations, failure };
}
