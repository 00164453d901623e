// A view is an array that WGSL cannot declare, such as one of bytes or a tally. The source declares
// a plain array of its values in its place, and each use becomes a call of a function of the frame's.

import { invalid } from "../source.ts";
import {
  builtinOf,
  type Declaration,
  type Expression,
  isExpression,
  type Node,
  withoutParentheses,
} from "../tree.ts";
import * as T from "../types.ts";
import { rangeFault } from "./access.ts";
import type { Checker, Dialect } from "./checker.ts";
import { coerce, demand, wrap } from "./coerce.ts";

export interface View {
  /** What it is, for errors: "a tally". */
  readonly what: string;
  /** Goes before each of `calls` to name its function. */
  readonly stem: string;
  /** Any of `load(index)`, `store(index, value)` and `whole()`, and the atomics, by WGSL's names. */
  readonly calls: readonly string[];
  /** Its `atomicAdd` takes an `lw_weight`, from an f32 or a double. */
  readonly takesWeights?: boolean;
}

/** What the frame knows of one of the arrays that it declares. */
export interface GivenArray {
  /** WGSL for its length. */
  readonly length: string;
  readonly view?: View;
}

export type GivenArrays = ReadonlyMap<string, GivenArray>;

export function givenAs(
  arrays: GivenArrays | undefined,
  variable?: Declaration,
): GivenArray | undefined {
  return variable?.isGlobal ? arrays?.get(variable.name) : undefined;
}

/** What `pointer` takes the address of, if it is written with `&`. */
export function referentOf(pointer?: Expression): Expression | undefined {
  const inner = pointer && withoutParentheses(pointer);
  return inner?.kind === "unary" && inner.text === "&"
    ? withoutParentheses(inner.operands[0])
    : undefined;
}

/** Types the atomics on views, and refuses the uses that have no function. */
export class ViewRules implements Dialect {
  readonly #arrays: GivenArrays;
  /** Nodes that their parents have accounted for. */
  readonly #settled = new Set<Node>();

  constructor(arrays: GivenArrays) {
    this.#arrays = arrays;
  }

  claim(checker: Checker, call: Expression): boolean {
    const { kind, text: name, operands: [pointer, ...values] } = call;
    const view = kind === "call" && /^atomic[A-Z]/.test(name) && this.#viewOf(pointer);
    if (!view) return false;
    const array = pointer.memory!.root;
    const atomics = view.calls.filter((each) => each.startsWith("atomic"));
    if (!atomics.includes(name)) {
      const remedy = atomics.length > 0
        ? `write ${atomics.join(" or ")}`
        : 'declare it as "atomic<u32>"';
      invalid(call, `${array.name} is ${view.what}, which has no ${name}; ${remedy}`);
    }
    const element = referentOf(pointer);
    const count = name === "atomicLoad" ? 0 : 1;
    if (element?.kind !== "index" || values.length !== count) {
      invalid(call, `write this as ${name}(&${array.name}[k]${", value".repeat(count)})`);
    }
    for (const value of values) {
      if (view.takesWeights) weigh(checker, value);
      else demand(checker, value, element.type, `the value of ${name}`, call);
    }
    this.#settle(pointer);
    call.isConstant = false;
    call.type = view.calls.includes("load") && name !== "atomicStore" ? element.type : T.NOTHING;
    return true;
  }

  mend(_: Checker, node: Node): void {
    if (node.kind === "evaluate" && node.value) this.#settled.add(node.value);
    if (!isExpression(node) || this.#settled.has(node)) return;
    if (node.kind === "call") return this.#checkCall(node);
    const view = this.#viewOf(node);
    if (!view) return;
    const { name } = node.memory!.root;
    const isA = `${name} is ${view.what}`;
    if (node.kind === "unary" && node.text === "&") {
      invalid(
        node,
        `${isA}, which no pointer can reach; use ${name}[k] itself, as helpers can too`,
      );
    }
    if (node.kind === "name" && !view.calls.includes("whole")) {
      invalid(node, `${isA}; take one element, as in ${name}[i]`);
    }
    if (node.kind !== "index" || withoutParentheses(node.operands[0]).kind !== "name") return;
    if (!view.calls.includes("load")) {
      invalid(node, `${isA}, which a kernel can only add to; write atomicAdd(&${name}[k], value)`);
    }
    const [{ type }, index] = node.operands;
    const fault = rangeFault(index, type);
    if (fault) invalid(index, fault);
    this.#settle(node);
  }

  #viewOf(expression?: Expression): View | undefined {
    return givenAs(this.#arrays, expression?.memory?.root)?.view;
  }

  #checkCall(call: Expression): void {
    const [pointer] = call.operands;
    const name = builtinOf(call);
    const view = name && this.#viewOf(pointer);
    if (name === "arrayLength" && referentOf(pointer)?.kind === "name") this.#settle(pointer);
    else if (view && name.startsWith("atomic") && call.type === T.NOTHING) {
      invalid(call, `${name} has no result on ${view.what}; call it as a statement of its own`);
    }
  }

  /** Accounts for `expression`, and for all on the way from it to its variable. */
  #settle(expression?: Expression): void {
    for (; expression; expression = expression.operands[0]) this.#settled.add(expression);
  }
}

function weigh(checker: Checker, weight: Expression): void {
  const type = weight.type === T.F32 ? "f32" : "double";
  if (type === "double" && !coerce(checker, weight, T.DOUBLE)) {
    invalid(
      weight,
      `a weight is an f32 or a double, but this is ${weight.type.name}; write double(${
        checker.quote(weight)
      })`,
    );
  }
  wrap(weight, checker.library.routine(`lw_weight_of_${type}`)!);
}
