import { deviceEngines } from "../../wgsl/random/mod.ts";
import type { Module, Target } from "../../wgsl/template.ts";
import {
  allEffectsOf,
  COLLECTIVE,
  type Effects,
  findEffects,
  hasTrait,
} from "./analyse/effects.ts";
import {
  checkBlockSize,
  checkRenderEntry,
  checkWorkgroupSizes,
  dropNeedlessFences,
  entriesToKeepZeros,
  renderStageOf,
} from "./analyse/stages.ts";
import { sizeOf } from "./analyse/size.ts";
import { findDivergence } from "./analyse/uniformity.ts";
import { bind, type Bindings } from "./bind.ts";
import { Catalog } from "./catalog.ts";
import { Checker, type Dialect } from "./check/checker.ts";
import { checkGlobal } from "./check/statements.ts";
import { type GivenArrays, ViewRules } from "./check/views.ts";
import { checkBranchDepth, checkLocalArrays, mendBareTypes, mendRemainders } from "./faults.ts";
import { directiveFor, renamed, routinesFor, type Setting, type ZerosBinding } from "./linker.ts";
import type { Carried } from "./lower/carried.ts";
import type { IndexChecks } from "./lower/elements.ts";
import { Rendering } from "./lower/code.ts";
import { lowerModule } from "./lower/module.ts";
import { Output } from "./lower/output.ts";
import { parse } from "./parse/parse.ts";
import { REPRODUCIBLE } from "./reproducible/dialect.ts";
import { refuse, type Remark, type Source } from "./source.ts";
import { builtinOf, type Declaration, isDeclaration, type Node, walk } from "./tree.ts";

/** The generated function that holds a kernel's or model's body, and how it is called. */
export interface Body {
  readonly name: string;
  /** Its parameters that differ between threads. */
  readonly varying: readonly string[];
  /** The one that is the thread's place in its workgroup. With it, all threads call it together. */
  readonly localIndex?: string;
  /** It runs many times in one thread, and each time must start afresh. */
  readonly isRepeated?: boolean;
  /** Other names for what the frame declares, which yield to any declaration of the user's. */
  readonly offered?: ReadonlyMap<string, string>;
  readonly carried?: Carried;
  /** The arrays that the frame knows more of than their declarations say. */
  readonly arrays?: GivenArrays;
  /** With this, indexes are checked, and what Chrome would refuse for uniformity is refused. */
  readonly indexChecks?: IndexChecks;
}

export interface ProgramOptions {
  readonly target: Target;
  /** A prefix for generated names, which occurs nowhere in the user's text. */
  readonly stem: string;
  /** Operators on doubles may fuse. */
  readonly contract?: boolean;
  readonly body?: Body;
  readonly dialect?: Dialect;
  /** The caller's own binding for the fences' zeros. */
  readonly zeros?: ZerosBinding;
  /** The most threads that the caller's own entry points were said to have. */
  readonly workgroupSize?: number;
}

/** A shader, and the way back from a place in it to the source. */
export interface LinkedProgram {
  readonly code: string;
  sourceOffsetOf(offset: number): number | undefined;
}

/** The prefix of the functions through which helpers read parameters. */
export const getterStem = (stem: string): string => `${stem}given_`;

function chooseEngine({ free }: Bindings): Module | undefined {
  const found = deviceEngines.flatMap(({ stateTypes, module }) => {
    const mention = stateTypes.map((type) => free.get(type)).find((each) => each);
    return mention ? [{ module, mention }] : [];
  });
  const [first, second] = found.map(({ mention }) => mention).sort((a, b) => a.start - b.start);
  if (second) {
    refuse(
      second,
      `${first.text} and ${second.text} belong to two random engines, and a shader can have one`,
    );
  }
  return found[0]?.module;
}

/** A user's WGSL: parsed, bound, typed, analysed and lowered. The constructor throws a `Fault`. */
export class Program {
  /** What is likely wrong, to be told if the runtime's compiler refuses the shader. */
  readonly doubt?: Remark;
  /** What the user should hear of although it compiles. */
  readonly warnings: Remark[] = [];
  /** Its threads wait for, or read from, each other. */
  readonly cooperates: boolean;
  /** The size of its largest tile, or 1. */
  readonly largestTile: number;
  /** The user's own text has a loop. */
  readonly hasOwnLoop: boolean;
  /** It has a loop, or calls a routine that has. */
  readonly hasLoop: boolean;
  /** The module-scope declarations, each after those that it uses. */
  readonly globals: readonly Declaration[];
  readonly body?: Declaration;
  /** The source, with spaces in place of its comments. */
  readonly bareText: string;
  readonly #effects: ReadonlyMap<Declaration, Effects>;
  readonly #catalog: Catalog;
  readonly #declared: ReadonlySet<string>;
  readonly #output: Output;
  readonly #rendering: Rendering;
  readonly #collectives: string[] = [];
  #writes?: ReadonlyMap<Declaration, Node>;

  constructor(source: Source, options: ProgramOptions) {
    const { target, stem, contract = false, body, zeros } = options;
    const tree = parse(source);
    const bindings = bind(tree, { getterStem: getterStem(stem), offered: body?.offered });
    const { ordered, declared } = bindings;
    const catalog = this.#catalog = Catalog.of(target, chooseEngine(bindings));
    [this.globals, this.#declared, this.bareText] = [ordered, declared, tree.bareText];
    this.body = ordered.find(({ name }) => name === body?.name);

    const checker = new Checker(source, catalog, declared, contract);
    checker.dialects = [
      target.reproducible ? REPRODUCIBLE : [],
      options.dialect ?? [],
      body?.arrays ? new ViewRules(body.arrays) : [],
    ].flat();
    const statements = [...ordered, ...tree.statements.filter((each) => !isDeclaration(each))];
    for (const statement of statements) checkGlobal(checker, statement, this.body);
    let hasOwnLoop = false;
    for (const statement of statements) {
      mendBareTypes(checker, statement);
      if (statement.kind === "fn") mendRemainders(statement.body!);
      const warning = checkLocalArrays(statement, target);
      if (warning && this.warnings.length === 0) this.warnings.push(warning);
      walk(statement, (node) => {
        for (const dialect of checker.dialects) dialect.mend(checker, node);
        hasOwnLoop ||= node.kind === "loop";
        if (COLLECTIVE.test(builtinOf(node) ?? "")) this.#collectives.push(builtinOf(node)!);
      });
    }
    checkBranchDepth(ordered, target);

    const effects = this.#effects = findEffects(ordered);
    const routines = [...effects.values()].flatMap((each) =>
      [...each.routines.values()].map(({ routine }) => routine)
    );
    const has = (trait: Parameters<typeof hasTrait>[2]) =>
      routines.some((routine) => hasTrait(catalog, routine, trait));
    this.hasOwnLoop = hasOwnLoop;
    this.hasLoop = hasOwnLoop || has("hasLoop");
    this.cooperates = this.#collectives.length > 0 || has("hasBarrier") || has("usesSubgroups");
    this.largestTile = routines.reduce(
      (largest, { name }) => Math.max(largest, Number(/^tile(\d+)/.exec(name)?.[1] ?? 1)),
      1,
    );

    if (has("hasBarrier")) {
      checkWorkgroupSizes(ordered, options.workgroupSize ?? Infinity);
      checkBlockSize(ordered, effects, options.workgroupSize);
    }
    const renderEntries = ordered.filter(renderStageOf);
    for (const entry of renderEntries.filter((each) => each.body)) {
      checkRenderEntry(entry, allEffectsOf(entry, effects), catalog, !!zeros);
    }
    const divergence = this.cooperates || renderEntries.length > 0
      ? this.#checkUniformity(tree.silenced, body)
      : undefined;
    this.doubt = checker.firstDoubt ?? divergence;

    this.#output = new Output(stem, declared);
    const { localIndex, isRepeated, carried, arrays, indexChecks } = body ?? {};
    const keepsZeros = zeros && entriesToKeepZeros(ordered, effects, catalog);
    const module = {
      source,
      tree,
      ordered,
      effects,
      catalog,
      body: this.body,
      localIndex,
      isRepeated,
      keepsZeros,
      carried,
      arrays,
      indexChecks,
    };
    const code = lowerModule(module, this.#output);
    if (!zeros && renderEntries.length > 0) dropNeedlessFences(this.#output, catalog);
    this.#rendering = new Rendering(code, source, tree.bareText);
  }

  /** About the operations in the body, once all is inlined. With a loop of the user's, it is Infinity. */
  get bodySize(): number {
    return sizeOf(this.#catalog, this.body!.body!);
  }

  /** Where the body, or anything that it calls, first writes `variable`, if it does. */
  writeOf(variable: Declaration): Node | undefined {
    return (this.#writes ??= allEffectsOf(this.body!, this.#effects).writes).get(variable);
  }

  /** The shader: the lowered source, then `frame`, which is the library's own WGSL, then routines. */
  link(frame: string, setting: Setting): LinkedProgram {
    const { stem, roots, definitions } = this.#output;
    const catalog = this.#catalog;
    const mentioned = [...roots, ...catalog.mentionedIn(frame)];
    const routines = routinesFor(mentioned, catalog, {
      ...setting,
      extras: new Map([...setting.extras ?? [], ...definitions]),
    });
    const taken = new Set([...routines.keys()].filter((name) => this.#declared.has(name)));
    const own = renamed(
      [frame, ...routines.values()].filter((text) => text).join("\n\n"),
      taken,
      stem,
    );
    const directive = directiveFor(catalog.target, `${this.#collectives} ${own}`);
    return {
      code: `${directive}${this.#rendering.text}\n\n${own}\n`,
      sourceOffsetOf: (offset) => this.#rendering.sourceOffsetOf(offset - directive.length),
    };
  }

  /** Refuses a routine that would give wrong values, and gives a warning for what Chrome would refuse. */
  #checkUniformity(silenced: ReadonlySet<string>, body?: Body): Remark | undefined {
    const calling = body &&
      { body: this.body!, varying: body.varying, isCalledByAll: !!body.localIndex };
    const found = findDivergence(this.globals, {
      catalog: this.#catalog,
      effects: this.#effects,
      silenced,
    }, calling);
    const first = found.find(({ kind }) => kind === "library") ?? found[0];
    if (!first) return undefined;
    const { call, kind } = first;
    const reason =
      `all threads must call ${call.text} together, but whether one gets here may differ between them; ` +
      "move it out of any branch or loop that depends on the thread, and before any such return";
    if (kind === "library" || body?.indexChecks) refuse(call, reason);
    this.warnings.push({ offset: call.start, reason: `${reason}. Chrome refuses this` });
    return { offset: call.start, reason };
  }
}
