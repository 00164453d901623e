// What the entry points of a caller's own pipeline may use.

import type { Catalog } from "../catalog.ts";
import { refuse } from "../source.ts";
import { attributeOf, type Declaration, isExpression, walk } from "../tree.ts";
import { type Effects, hasTrait } from "./effects.ts";

/** Draws that are exact without a fence. Theirs only keeps the caller's next operation apart. */
export const EXACT_WITHOUT_FENCE = /^curand_uniform4?$/;

export function renderStageOf(declaration: Declaration): string | undefined {
  return ["vertex", "fragment"].find((stage) => attributeOf(declaration, stage));
}

/** `root` and the module-scope declarations that it uses, at any remove. */
export function reachedFrom(root: Declaration): Set<Declaration> {
  const reached = new Set([root]);
  for (const { uses } of reached) for (const used of uses) reached.add(used);
  return reached;
}

/** Refuses what a render entry point cannot have. Workgroup memory there ends Deno's process. */
export function checkRenderEntry(
  entry: Declaration,
  { routines }: Effects,
  catalog: Catalog,
  hasZeros: boolean,
): void {
  const shader = `a ${renderStageOf(entry)} shader`;
  for (const [name, { routine, at }] of routines) {
    if (/^(tile\d|group_)/.test(name) || hasTrait(catalog, routine, "hasBarrier")) {
      refuse(at, `${shader} has no workgroup, so it cannot use tiles; do this in a compute pass`);
    }
    if (!hasZeros && !EXACT_WITHOUT_FENCE.test(name) && hasTrait(catalog, routine, "hasFence")) {
      refuse(
        at,
        `in ${shader}, this needs a zero that the compiler cannot see; pass ` +
          "{ zeros: { group, binding } } to link, and bind 16 zero bytes there as a uniform",
      );
    }
  }
  for (const declaration of reachedFrom(entry)) {
    walk(declaration, (node) => {
      if (isExpression(node) && node.declaration?.template[0] === "workgroup") {
        refuse(node, `${shader} has no workgroup memory; declare ${node.text} as var<private>`);
      }
    });
  }
}

/** Tiles take workgroup memory for `largest` threads, and more would overwrite each other's values. */
export function checkWorkgroupSizes(globals: readonly Declaration[], largest: number): void {
  for (const attribute of globals.flatMap((each) => attributeOf(each, "workgroup_size") ?? [])) {
    const threads = attribute.operands.reduce(
      (product, { value }) => product * Number(value ?? 1),
      1,
    );
    if (threads > largest) {
      refuse(
        attribute,
        `this is ${threads} threads, but tiles have room for ${largest}; pass workgroupSize: ${threads} to link`,
      );
    }
  }
}
