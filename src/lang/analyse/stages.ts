// What the entry points of a caller's own pipeline may use.

import { isBlockRoutine } from "../../../wgsl/block/collectives.wgsl.ts";
import type { Catalog } from "../catalog.ts";
import type { Output } from "../lower/output.ts";
import { refuse } from "../source.ts";
import { attributeOf, type Declaration, isExpression, walk } from "../tree.ts";
import { allEffectsOf, type Effects, hasTrait, needsWorkgroup, reachedFrom } from "./effects.ts";

/** Draws that are exact without a fence. Theirs only keeps the caller's next operation apart. */
const EXACT_WITHOUT_FENCE = /^curand_uniform[24]?(_double)?$/;

export function renderStageOf(declaration: Declaration): string | undefined {
  return ["vertex", "fragment"].find((stage) => attributeOf(declaration, stage));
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
    if (needsWorkgroup(catalog, routine)) {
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

/** Block calls are linked for one-dimensional workgroups of exactly `size` threads. */
export function checkBlockSize(
  globals: readonly Declaration[],
  effects: ReadonlyMap<Declaration, Effects>,
  size?: number,
): void {
  for (const entry of globals) {
    const attribute = attributeOf(entry, "workgroup_size");
    if (!attribute || ![...allEffectsOf(entry, effects).routines.keys()].some(isBlockRoutine)) {
      continue;
    }
    const [threads, ...others] = attribute.operands.map(({ value }) => Number(value));
    if (Number.isNaN(threads) || others.some((count) => count !== 1)) {
      refuse(attribute, "block calls need a one-dimensional workgroup whose size is a constant");
    }
    if (threads !== size) {
      refuse(attribute, `block calls must know this size; pass workgroupSize: ${threads} to link`);
    }
  }
}

/** The entry points that must mention the caller's zeros, if none needs them on this adapter. */
export function entriesToKeepZeros(
  globals: readonly Declaration[],
  effects: ReadonlyMap<Declaration, Effects>,
  catalog: Catalog,
): Declaration[] {
  const entries = globals.filter((each) =>
    each.body && (renderStageOf(each) || attributeOf(each, "compute"))
  );
  const routinesOf = (entry: Declaration) => [...allEffectsOf(entry, effects).routines.values()];
  if (entries.flatMap(routinesOf).some(({ routine }) => hasTrait(catalog, routine, "hasFence"))) {
    return [];
  }
  const callers = entries.filter((entry) => routinesOf(entry).length > 0);
  return callers.length > 0 ? callers : entries.slice(-1);
}

/** Gives the uniform draws forms that need no zeros: without their fences, and with an integer product. */
export function dropNeedlessFences({ roots, definitions }: Output, catalog: Catalog): void {
  const isFenced = (name: string) => catalog.traitsOf(name).hasFence;
  const names = new Set(
    [...roots].filter((name) => EXACT_WITHOUT_FENCE.test(name) && isFenced(name)),
  );
  for (const name of names) {
    const text = catalog.get(name)!.replace(/\blw_(fence|keepf)\(/g, "(").replace(
      /\bdmul\(/g,
      "lw_integer_dmul(",
    );
    definitions.set(name, text);
    for (const used of catalog.mentionedIn(text).filter(isFenced)) names.add(used);
  }
}
