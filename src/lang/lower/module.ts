// Lowers a whole program, and gives its entry points what the library needs of them.

import { allEffectsOf, type Effects } from "../analyse/effects.ts";
import type { Catalog } from "../catalog.ts";
import { givenAs } from "../check/views.ts";
import type { Source } from "../source.ts";
import { attributeOf, childrenOf, type Declaration, isDeclaration, type Tree } from "../tree.ts";
import { missingAlignments } from "./alignment.ts";
import { type Carried, carryingOf } from "./carried.ts";
import { type Code, mark } from "./code.ts";
import { type Plan, splice } from "./lowering.ts";
import type { Output } from "./output.ts";
import { takesOuterPointer } from "./pointers.ts";
import { StatementLowering } from "./statements.ts";
import { loopBudgetOf } from "./unrolling.ts";

/** What lowering a module goes by. */
export interface Module extends Pick<Plan, "arrays" | "indexChecks"> {
  readonly source: Source;
  readonly tree: Tree;
  /** The module's declarations, each after those that it uses. */
  readonly ordered: readonly Declaration[];
  readonly effects: ReadonlyMap<Declaration, Effects>;
  readonly catalog: Catalog;
  /** The function of a kernel's or model's body. */
  readonly body?: Declaration;
  /** The body's parameter that holds the thread's place in its workgroup, if it has one. */
  readonly localIndex?: string;
  /** The body runs many times in one thread, and each time must start afresh. */
  readonly isRepeated?: boolean;
  readonly carried?: Carried;
  /** Entry points that must mention the zeros, so that an automatic layout has their binding. */
  readonly keepsZeros?: readonly Declaration[];
}

/** An expression for the `local_invocation_index` that `entry` receives, if it does. */
function localIndexOf(entry: Declaration, globals: readonly Declaration[]): string | undefined {
  const isIndex = (input: Declaration) =>
    attributeOf(input, "builtin")?.word === "local_invocation_index";
  for (const param of entry.fields) {
    if (isIndex(param)) return param.name;
    const member = globals.find(({ kind, type }) => kind === "struct" && type === param.type)
      ?.fields.find(isIndex);
    if (member) return `${param.name}.${member.name}`;
  }
}

/** A function that gives each `var<private>` its first value again. */
function resetFunction(plan: Plan, name: string, globals: readonly Declaration[]): Code {
  const lowering = new StatementLowering(plan);
  const resets = globals.filter(({ template }) => template[0] === "private").map((
    { name, initial, typeName },
  ) => [
    `${name} = `,
    initial
      ? lowering.lowerConstant(initial)
      : [typeName ? lowering.lowerConstant(typeName) : "", "()"],
    "; ",
  ]);
  return [`fn ${name}() { `, resets, "}"];
}

export function lowerModule(module: Module, output: Output): Code {
  const { source, tree, effects, catalog, body, localIndex, isRepeated, keepsZeros } = module;
  const { ordered, arrays, indexChecks, carried } = module;
  const carrying = carried && carryingOf(carried, ordered);
  const globals = tree.statements.filter(isDeclaration);
  const hasTiles = (entry: Declaration) =>
    [...allEffectsOf(entry, effects).routines.keys()].some((name) => /^(tile\d|block_)/.test(name));
  const entries = body
    ? localIndex ? [body] : []
    : globals.filter((each) => each.body && attributeOf(each, "compute"));
  const tiled = entries.filter(hasTiles);
  const plan = {
    source,
    output,
    copies: new Map(),
    catalog,
    target: catalog.target,
    loopBudget: loopBudgetOf(ordered),
    alignments: missingAlignments(ordered),
    effects,
    knowsOwnIndex: tiled.length > 0,
    body,
    arrays,
    indexChecks,
    carrying,
  };
  const used = new Set(globals.flatMap(({ uses }) => uses));

  const lowerFunction = (owner: Declaration): Code => {
    // Each call has a copy of its own.
    if (takesOuterPointer(owner) && (body || used.has(owner))) return mark(owner);
    const lowering = new StatementLowering(plan, owner);
    const prologue: string[] = [];
    const takes = owner !== body && carrying?.takers.has(owner);
    const carriedParam = takes ? `${carried!.name}: ${carried!.type}, ` : "";
    if (owner.name === carried?.getter) {
      return [
        mark(owner),
        `fn ${owner.name}(${carriedParam}) -> ${carried.type} { return ${carried.name}; }`,
      ];
    }
    let addedParam = carriedParam;
    if (tiled.includes(owner)) {
      const given = localIndex ?? localIndexOf(owner, globals);
      const index = given ?? `${output.stem}index`;
      if (!given) addedParam = `@builtin(local_invocation_index) ${index}: u32, `;
      prologue.push(` ${output.library("lw_local_index")} = ${index};`);
    }
    if (owner === body && isRepeated && globals.some(({ template }) => template[0] === "private")) {
      const name = output.freshName("reset");
      output.functions.push(resetFunction(plan, name, globals));
      prologue.push(` ${name}();`);
    }
    if (keepsZeros?.includes(owner)) prologue.push(` _ = ${output.library("lw_zeros")};`);
    const opening = tree.bareText.indexOf("(", owner.nameSpan.end) + 1;
    const slot = { start: opening, end: opening };
    const children = [...childrenOf(owner), slot].sort((a, b) =>
      a.start - b.start || a.end - b.end
    );
    return splice(
      owner,
      children,
      (child) =>
        child === slot
          ? addedParam
          : child === owner.body
          ? lowering.functionBody(prologue)
          : lowering.lowerConstant(child as Declaration),
    );
  };

  const whole = { start: 0, end: source.text.length };
  const code = splice(
    whole,
    tree.statements,
    (statement) =>
      statement.kind === "fn"
        ? lowerFunction(statement)
        : isDeclaration(statement) && givenAs(arrays, statement)?.view
        ? mark(statement)
        : new StatementLowering(plan).lower(statement),
  );
  return [code, output.functions.map((each) => ["\n\n", each])];
}
