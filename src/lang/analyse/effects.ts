// What each function does beside returning a value.

import type { Catalog, Traits } from "../catalog.ts";
import {
  builtinOf,
  calleeOf,
  type Declaration,
  type Expression,
  isExpression,
  type Node,
  type Routine,
  walk,
} from "../tree.ts";

/** The effects of some code. Of its callees' own, it has only their writes through its pointers. */
export interface Effects {
  /** The variables and pointer parameters that it may write, each with one such place. */
  readonly writes: Map<Declaration, Node>;
  /** The library routines that it calls, each with one such place. */
  readonly routines: Map<string, { routine: Routine; at: Node }>;
}

function traitsOf(catalog: Catalog, routine: Routine): Traits[] {
  const needed = (routine.needs ?? []).flatMap((each) => traitsOf(catalog, each));
  return [catalog.traitsOf(routine.name, routine.definition), ...needed];
}

export function hasTrait(catalog: Catalog, routine: Routine, trait: keyof Traits): boolean {
  return traitsOf(catalog, routine).some((traits) => traits[trait]);
}

/** WGSL's builtins that threads must call together. */
export const COLLECTIVE = /^(\w+Barrier|workgroupUniformLoad|(subgroup|quad)[A-Z]\w*)$/;

/** Whether `routine` is a tile's, a group's or a block's, and so works only in a workgroup. */
export function needsWorkgroup(catalog: Catalog, routine: Routine): boolean {
  return /^(tile\d|group_)/.test(routine.name) || hasTrait(catalog, routine, "hasBarrier");
}

/** Whether `call` may write through its argument number `k`, which is a pointer. */
function writesThrough(
  call: Expression,
  k: number,
  known: ReadonlyMap<Declaration, Effects>,
): boolean {
  const callee = calleeOf(call);
  if (callee) return known.get(callee)!.writes.has(callee.fields[k]);
  return !/^(arrayLength|atomicLoad|workgroupUniformLoad)$/.test(builtinOf(call) ?? "");
}

/** The effects of `root`, whose callees are in `known`. */
export function effectsOf(root: Node, known: ReadonlyMap<Declaration, Effects>): Effects {
  const effects: Effects = { writes: new Map(), routines: new Map() };
  const write = (variable: Declaration | undefined, at: Node) => {
    if (variable && !effects.writes.has(variable)) effects.writes.set(variable, at);
  };
  walk(root, (node) => {
    if ("routine" in node && node.routine && !effects.routines.has(node.routine.name)) {
      effects.routines.set(node.routine.name, { routine: node.routine, at: node });
    }
    if (node.kind === "assignment") write(node.target?.memory?.root, node);
    if (!isExpression(node) || node.kind !== "call") return;
    node.operands.forEach(({ type, memory }, k) => {
      if (type.kind === "pointer" && writesThrough(node, k, known)) write(memory?.root, node);
    });
  });
  return effects;
}

/** The effects of each function among `ordered`, in which callees come first. */
export function findEffects(ordered: readonly Declaration[]): Map<Declaration, Effects> {
  const known = new Map<Declaration, Effects>();
  for (const each of ordered) if (each.kind === "fn") known.set(each, effectsOf(each, known));
  return known;
}

/** `root` and the module-scope declarations that it uses, at any remove. */
export function reachedFrom(root: Declaration): Set<Declaration> {
  const reached = new Set([root]);
  for (const { uses } of reached) for (const used of uses) reached.add(used);
  return reached;
}

/** The effects of the function `root` together with those of all that it calls. */
export function allEffectsOf(root: Declaration, known: ReadonlyMap<Declaration, Effects>): Effects {
  const all = [...reachedFrom(root)].flatMap((each) => known.get(each) ?? []).reverse();
  return {
    writes: new Map(all.flatMap(({ writes }) => [...writes])),
    routines: new Map(all.flatMap(({ routines }) => [...routines])),
  };
}
