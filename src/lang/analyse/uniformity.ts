// WGSL's uniformity analysis (section 15.2 of the specification), which Chrome runs and Deno does
// not. Each function is a graph: a value or a point of control depends on others, and a collective
// call requires that all it depends on is the same for every thread.

import { givesUniformResult } from "../../../wgsl/block/collectives.wgsl.ts";
import type { Catalog } from "../catalog.ts";
import {
  attributeOf,
  builtinOf,
  calleeOf,
  type Declaration,
  type Expression,
  type If,
  isDeclaration,
  type Loop,
  type Statement,
  type Switch,
} from "../tree.ts";
import { type Effects, effectsOf, hasTrait } from "./effects.ts";
import { CONTINUE, exitsOf, NEXT } from "./exits.ts";
import { Holdings, type Meeting } from "./holdings.ts";
import {
  type Collective,
  PER_SUBGROUP,
  PER_THREAD,
  Point,
  Requirements,
  summarise,
  type Summary,
} from "./uniformity_graph.ts";

const SAME_IN_SUBGROUP = /^subgroup(Add|All|And|Any|Ballot|Broadcast(First)?|Max|Min|Mul|Or|Xor)$/;
const SAME_IN_WORKGROUP = /^(workgroup_id|num_workgroups|subgroup_size|num_subgroups)$/;

interface Program {
  readonly catalog: Catalog;
  readonly effects: ReadonlyMap<Declaration, Effects>;
  readonly silenced: ReadonlySet<string>;
  readonly summaries: Map<Declaration, Summary>;
}

/** How an entry point's parameter differs between threads. */
function variationOf(param: Declaration, members: (type: unknown) => Declaration[]): Point[] {
  const inputs = param.type.members ? members(param.type) : [param];
  return inputs.flatMap((input) => {
    const word = attributeOf(input, "builtin")?.word ?? "";
    return SAME_IN_WORKGROUP.test(word) ? [] : word === "subgroup_id" ? PER_SUBGROUP : PER_THREAD;
  });
}

class FunctionGraph {
  readonly requirements = new Requirements();
  readonly start = new Point();
  readonly result = new Point();
  /** For each parameter: its value, and what it points at before and after the call. */
  readonly params: { value: Point; before: Point; after: Point }[];
  readonly #program: Program;
  readonly #owner: Declaration;
  /** What each `let` and parameter is. */
  readonly #named = new Map<Declaration, Point>();
  readonly #held = new Holdings();
  #afterBreak = this.#held.meeting([]);
  #afterContinue = this.#afterBreak;

  constructor(program: Program, owner: Declaration) {
    this.#program = program;
    this.#owner = owner;
    this.params = owner.fields.map((param) => {
      const points = { value: new Point(), before: new Point(), after: new Point() };
      this.#named.set(param, points.value);
      if (param.memory?.space === "function") this.#held.set(param, points.before);
      return points;
    });
    this.#statement(owner.body!, this.start);
    if (exitsOf(owner.body!) & NEXT) this.#leave();
  }

  #leave(): void {
    this.#owner.fields.forEach((param, k) => this.params[k].after.add(this.#held.get(param)));
  }

  /** What the memory of a reference or pointer holds. */
  #contents({ memory }: Expression): Point | undefined {
    if (!memory) return undefined;
    return memory.space === "function"
      ? this.#held.get(memory.root)
      : memory.isWritable
      ? PER_THREAD
      : undefined;
  }

  /** What `expression` depends on, without reading the memory that it may refer to. */
  #address(expression: Expression, control: Point): Point {
    const { kind, text, operands, declaration } = expression;
    if (kind === "name") return new Point(control, declaration && this.#named.get(declaration));
    if (kind === "call") return this.#call(expression, control);
    if (text === "&&" || text === "||") {
      return this.#value(operands[1], this.#value(operands[0], control));
    }
    const isPath = !!expression.memory;
    return new Point(
      control,
      ...operands.map((each, k) =>
        isPath && k === 0 ? this.#address(each, control) : this.#value(each, control)
      ),
    );
  }

  #value(expression: Expression, control: Point): Point {
    const point = this.#address(expression, control);
    return expression.type.kind === "pointer" ? point : point.add(this.#contents(expression));
  }

  #store({ memory }: Expression, value: Point): void {
    if (memory?.space === "function") this.#held.set(memory.root, value);
  }

  #require(point: Point, call: Expression, kind: Collective["kind"]): void {
    const rule = kind === "subgroup"
      ? "subgroup_uniformity"
      : kind === "derivative"
      ? "derivative_uniformity"
      : "";
    if (!this.#program.silenced.has(rule)) this.requirements.add(point, { call, kind });
  }

  #call(call: Expression, control: Point): Point {
    const { operands, routine } = call;
    const values = operands.map((operand) => this.#value(operand, control));
    const contents = operands.map((operand, k) =>
      operand.type.kind === "pointer" ? new Point(values[k], this.#contents(operand)) : undefined
    );
    const callee = calleeOf(call);
    if (callee) {
      const summary = this.#program.summaries.get(callee)!;
      const inputs = [control, ...callee.fields.flatMap((_, k) => [values[k], contents[k]])];
      const output = (on: Summary["result"]) =>
        new Point(control, ...on.map((each) => each instanceof Point ? each : inputs[each]));
      for (const { input, collective } of summary.requires) {
        this.requirements.add(new Point(inputs[input]), collective);
      }
      callee.fields.forEach((param, k) => {
        if (!contents[k] || !this.#program.effects.get(callee)!.writes.has(param)) return;
        const isWhole = operands[k].type.element === operands[k].memory?.root.type;
        this.#store(operands[k], output(summary.after[k]).add(isWhole ? undefined : contents[k]));
      });
      return output(summary.result);
    }

    const name = builtinOf(call) ?? "";
    if (name === "arrayLength") return new Point(control);
    const result = new Point(control);
    if (name === "workgroupUniformLoad" || /^\w+Barrier$/.test(name)) {
      this.#require(new Point(control, ...values), call, "barrier");
      return result;
    }
    if (/^(subgroup|quad)[A-Z]/.test(name)) {
      this.#require(
        new Point(control, /Shuffle(Up|Down|Xor)$/.test(name) ? values[1] : undefined),
        call,
        "subgroup",
      );
      return result.add(SAME_IN_SUBGROUP.test(name) ? PER_SUBGROUP : PER_THREAD);
    }
    if (/^(dpd[xy]|fwidth|textureSample(Bias|Compare)?$)/.test(name)) {
      this.#require(control, call, "derivative");
      return result.add(PER_THREAD);
    }
    for (const point of [...values, ...contents]) result.add(point);
    operands.forEach((operand, k) => contents[k] && this.#store(operand, result));
    const { catalog } = this.#program;
    if (routine && hasTrait(catalog, routine, "hasBarrier")) {
      this.#require(control, call, "library");
      return givesUniformResult(routine.name) ? new Point(control) : result.add(PER_THREAD);
    }
    if (routine && hasTrait(catalog, routine, "usesSubgroups")) {
      this.#require(control, call, "subgroup");
      return result.add(
        catalog.target.subgroupMinSize > 0 && /_(ballot|any|all)$/.test(routine.name)
          ? PER_SUBGROUP
          : PER_THREAD,
      );
    }
    return result;
  }

  /** `count` meetings for the variables that `statement` may change. */
  #meetings(statement: Statement, count: number): Meeting[] {
    const changed = [...effectsOf(statement, this.#program.effects).writes.keys()];
    return Array.from({ length: count }, () => this.#held.meeting(changed));
  }

  /** One of `arms` runs, chosen by `choice`. A missing arm does nothing. */
  #branch(
    statement: If | Switch,
    control: Point,
    choice: Point,
    arms: (Statement | undefined)[],
  ): Point {
    const [before, after] = this.#meetings(statement, 2);
    const outerBreak = this.#afterBreak;
    if (statement.kind === "switch") this.#afterBreak = after;
    this.#held.arrive(before);
    const end = new Point();
    for (const arm of arms) {
      this.#held.resume(before);
      end.add(arm ? this.#statement(arm, choice) : choice);
      if (!arm || exitsOf(arm) & NEXT) this.#held.arrive(after);
    }
    this.#held.resume(after);
    this.#afterBreak = outerBreak;
    return exitsOf(statement) === NEXT ? control : end;
  }

  #loop(loop: Loop, control: Point): Point {
    if (loop.init) this.#statement(loop.init, control);
    const outer = [this.#afterBreak, this.#afterContinue];
    const [top, after, continued] = this.#meetings(loop, 3);
    [this.#afterBreak, this.#afterContinue] = [after, continued];
    this.#held.arrive(top);
    this.#held.resume(top);
    const head = new Point(control);
    let inner = head;
    if (loop.condition) {
      inner = this.#value(loop.condition, head);
      this.#held.arrive(after);
    }
    const last = loop.body.body.at(-1);
    const continuing = last?.kind === "continuing" ? last : loop.update;
    const body = { ...loop.body, body: loop.body.body.filter((each) => each !== continuing) };
    inner = this.#statement(body, inner);
    if (exitsOf(body) & NEXT) this.#held.arrive(continued);
    if (exitsOf(body) & (NEXT | CONTINUE)) {
      this.#held.resume(continued);
      if (continuing) inner = this.#statement(continuing, inner);
      this.#held.arrive(top);
      head.add(inner);
    }
    this.#held.resume(after);
    [this.#afterBreak, this.#afterContinue] = outer;
    return exitsOf(loop) === NEXT ? control : inner;
  }

  /** Adds `statement`, which runs under `control`, and gives the control that follows it. */
  #statement(statement: Statement, control: Point): Point {
    if (isDeclaration(statement)) {
      const value = statement.initial ? this.#value(statement.initial, control) : control;
      (statement.kind === "var" ? this.#held : this.#named).set(statement, value);
      return control;
    }
    switch (statement.kind) {
      case "block":
      case "continuing":
        for (const each of statement.body) {
          control = this.#statement(each, control);
          if (!(exitsOf(each) & NEXT)) break;
        }
        return control;
      case "if":
        return this.#branch(statement, control, this.#value(statement.condition, control), [
          statement.body,
          statement.otherwise,
        ]);
      case "switch":
        return this.#branch(
          statement,
          control,
          this.#value(statement.selector, control),
          statement.clauses.map(({ body }) => body),
        );
      case "loop":
        return this.#loop(statement, control);
      case "assignment": {
        const { target, operator, value } = statement;
        const stored = new Point(
          target && this.#address(target, control),
          this.#value(value, control),
        );
        if (!target?.memory) return control;
        const { type } = target.memory.root;
        const isWhole = operator === "=" &&
          target.type === (type.kind === "pointer" ? type.element : type);
        this.#store(target, stored.add(isWhole ? undefined : this.#contents(target)));
        return control;
      }
      case "return":
        this.result.add(statement.value && this.#value(statement.value, control));
        this.#leave();
        return control;
      case "break":
        if (statement.value) control = this.#value(statement.value, control);
        this.#held.arrive(this.#afterBreak);
        return control;
      case "continue":
        this.#held.arrive(this.#afterContinue);
        return control;
      default:
        if (statement.value) this.#value(statement.value, control);
        return control;
    }
  }
}

/** How a kernel's or model's body is called. */
export interface Calling {
  readonly body: Declaration;
  /** Its parameters that differ between threads. */
  readonly varying: readonly string[];
  /** Every thread of a workgroup calls it. */
  readonly isCalledByAll: boolean;
}

/** The collective calls that some threads may not reach. */
export function findDivergence(
  ordered: readonly Declaration[],
  given: Omit<Program, "summaries">,
  calling?: Calling,
): Collective[] {
  const program = { ...given, summaries: new Map<Declaration, Summary>() };
  const members = (type: unknown) => ordered.find((each) => each.type === type)?.fields ?? [];
  return ordered.filter(({ kind }) => kind === "fn").flatMap((owner) => {
    const graph = new FunctionGraph(program, owner);
    const isEntry = ["compute", "vertex", "fragment"].some((stage) => attributeOf(owner, stage));
    if (owner === calling?.body && !calling.isCalledByAll) graph.start.add(PER_THREAD);
    owner.fields.forEach((param, k) => {
      const { value } = graph.params[k];
      if (isEntry) variationOf(param, members).forEach((point) => value.add(point));
      if (owner === calling?.body && calling.varying.includes(param.name)) value.add(PER_THREAD);
    });
    const { summary, violations } = summarise(graph);
    program.summaries.set(owner, summary);
    return violations;
  });
}
