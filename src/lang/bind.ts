// Binds each name to its declaration, and orders the module's declarations so that each follows
// those that it uses.

import { moduleNameFault } from "./names.ts";
import { invalid, refuse } from "./source.ts";
import {
  childrenOf,
  type Declaration,
  type Expression,
  isDeclaration,
  isExpression,
  type Node,
  type Tree,
} from "./tree.ts";

const MAX_DECLARATION_DEPTH = 500;
const MAX_INLINED_NODES = 2 ** 22;

export interface Bindings {
  /** The module's declarations, each after those that it uses. */
  readonly ordered: readonly Declaration[];
  /** Every name that the program declares, in any scope. */
  readonly declared: ReadonlySet<string>;
  /** The first mention of each name that it does not declare. */
  readonly free: ReadonlyMap<string, Expression>;
}

/** What a name stands for where it means nothing else. */
export interface Fallbacks {
  /** A call of the function `getterStem + name`, if there is one. That is how helpers see parameters. */
  readonly getterStem: string;
  /** A declaration of another name, if that is in scope. */
  readonly offered?: ReadonlyMap<string, string>;
}

class Binder {
  readonly declared = new Set<string>();
  readonly free = new Map<string, Expression>();
  /** The nodes in each module-scope declaration. */
  readonly sizes = new Map<Declaration, number>();
  readonly #scopes: Map<string, Declaration>[] = [new Map()];
  readonly #fallbacks: Fallbacks;
  #uses: Declaration[] = [];
  #size = 0;

  constructor(fallbacks: Fallbacks) {
    this.#fallbacks = fallbacks;
  }

  declare(declaration: Declaration): void {
    const { name, nameSpan } = declaration;
    const scope = this.#scopes[this.#scopes.length - 1];
    const first = scope.get(name);
    if (first) {
      // Where a generated declaration is the second, the user's is the one to change.
      invalid(
        first.attributes.length < declaration.attributes.length ? first.nameSpan : nameSpan,
        `${name} is already declared; choose another name, or write ${name} = ... to change a var`,
      );
    }
    scope.set(name, declaration);
    this.declared.add(name);
  }

  bindGlobal(statement: Tree["statements"][number]): void {
    [this.#uses, this.#size] = [isDeclaration(statement) ? statement.uses : [], 0];
    this.#visit(statement);
    if (isDeclaration(statement)) this.sizes.set(statement, this.#size);
  }

  #inScope(visit: () => void): void {
    this.#scopes.push(new Map());
    visit();
    this.#scopes.pop();
  }

  #find(name?: string): Declaration | undefined {
    return name ? this.#scopes.findLast((scope) => scope.has(name))?.get(name) : undefined;
  }

  #name(name: Expression, isValue: boolean): void {
    const { getterStem, offered } = this.#fallbacks;
    name.declaration = this.#find(name.text) ?? this.#find(offered?.get(name.text));
    const getter = isValue && !name.declaration && this.#find(getterStem + name.text);
    if (getter) {
      name.callee = { ...name, declaration: getter };
      name.kind = "call";
    }
    const declaration = getter || name.declaration;
    if (declaration?.isGlobal) this.#uses.push(declaration);
    if (!declaration && !this.free.has(name.text)) this.free.set(name.text, name);
  }

  #expression(expression: Expression, isValue: boolean): void {
    this.#size++;
    const isName = expression.kind === "name";
    if (expression.callee) this.#expression(expression.callee, false);
    if (isName) this.#name(expression, isValue);
    for (const operand of expression.operands) this.#expression(operand, isValue && !isName);
  }

  #declaration(declaration: Declaration): void {
    const { attributes, fields, typeName, initial, body, kind, isGlobal } = declaration;
    for (const { operands } of attributes) {
      operands.forEach((each) => this.#expression(each, false));
    }
    fields.forEach((field) => this.#declaration(field));
    if (typeName) this.#expression(typeName, false);
    if (initial) this.#expression(initial, true);
    if (body) {
      this.#inScope(() => {
        fields.forEach((param) => this.declare(param));
        body.body.forEach((statement) => this.#visit(statement));
      });
    }
    if (!isGlobal && kind !== "param" && kind !== "member") this.declare(declaration);
  }

  #visit(node: Node): void {
    if (isExpression(node)) return this.#expression(node, true);
    this.#size++;
    if (isDeclaration(node)) return this.#declaration(node);
    const visitChildren = () => childrenOf(node).forEach((child) => this.#visit(child));
    if ("body" in node && node.kind !== "if") this.#inScope(visitChildren);
    else visitChildren();
  }
}

/** Refuses cycles, and the depths and sizes that would end or hang Deno's compiler. */
function inOrderOfUse(
  globals: readonly Declaration[],
  sizes: Map<Declaration, number>,
): Declaration[] {
  const depths = new Map<Declaration, number>();
  const ordered: Declaration[] = [];
  const visit = (declaration: Declaration, above: number): void => {
    const { name, nameSpan, kind } = declaration;
    if (depths.get(declaration) === 0) {
      const remedy = kind === "fn"
        ? "WGSL has no recursion, so write a loop"
        : "give it another value";
      invalid(nameSpan, `${name} depends on itself; ${remedy}`);
    }
    if (!depths.has(declaration) && above < MAX_DECLARATION_DEPTH) {
      depths.set(declaration, 0);
      let [depth, size] = [1, sizes.get(declaration)!];
      for (const used of declaration.uses) {
        visit(used, above + 1);
        depth = Math.max(depth, depths.get(used)! + 1);
        if (used.kind === "fn") size += sizes.get(used)!;
      }
      if (size > MAX_INLINED_NODES) {
        refuse(
          nameSpan,
          `this has over ${MAX_INLINED_NODES} parts once its calls are inlined; use a loop`,
        );
      }
      depths.set(declaration, depth);
      sizes.set(declaration, size);
      ordered.push(declaration);
    }
    if (above + (depths.get(declaration) ?? 1) > MAX_DECLARATION_DEPTH) {
      refuse(nameSpan, `declarations depend on each other more than ${MAX_DECLARATION_DEPTH} deep`);
    }
  };
  for (const declaration of globals) visit(declaration, 0);
  return ordered;
}

export function bind({ statements }: Tree, fallbacks: Fallbacks): Bindings {
  const binder = new Binder(fallbacks);
  const globals = statements.filter(isDeclaration);
  for (const declaration of globals) {
    const fault = moduleNameFault(declaration.name);
    if (fault) refuse(declaration.nameSpan, `${fault}; choose another name`);
    declaration.isGlobal = true;
    binder.declare(declaration);
  }
  for (const statement of statements) binder.bindGlobal(statement);
  const { declared, free, sizes } = binder;
  return { ordered: inOrderOfUse(globals, sizes), declared, free };
}
