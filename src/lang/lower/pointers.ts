// Pointers to members and elements as arguments. Deno's compiler aborts on them, and refuses
// pointers into storage and workgroup memory. https://github.com/gfx-rs/wgpu/issues/5593
//
// So the callee is copied for each way of reaching its argument. The copy takes the whole variable
// and the indexes, and makes the pointer itself. A library routine gets a copy of the element.

import { isBuiltin } from "../names.ts";
import { refuse } from "../source.ts";
import {
  builtinOf,
  calleeOf,
  type Declaration,
  type Expression,
  type Node,
  walk,
} from "../tree.ts";
import * as T from "../types.ts";
import { called, type Code, joined, mark } from "./code.ts";
import { lowerIndex } from "./elements.ts";
import type { Lowering, Path } from "./lowering.ts";

const rootType = ({ type }: Declaration): T.Type => type.kind === "pointer" ? type.element! : type;

function pathOf(lowering: Lowering, expression: Expression): Path | undefined {
  const { kind, operands, declaration, text } = expression;
  if (kind === "name") {
    if (!declaration?.memory) return undefined;
    const pointer = declaration.isGlobal
      ? undefined
      : declaration.kind === "var"
      ? `&${text}`
      : text;
    return lowering.paths.get(declaration) ?? { root: declaration, pointer, steps: [] };
  }
  const path = expression.memory && pathOf(lowering, operands[0]);
  if (!path || (kind !== "member" && kind !== "index")) return path;
  const step = kind === "member"
    ? `.${text}`
    : { index: lowerIndex(lowering, expression), type: operands[1].type };
  return { ...path, steps: [...path.steps, step] };
}

/** A pointer along `path`. */
function follow({ root, pointer, steps }: Path): Code {
  const rest = steps.map((step) => typeof step === "string" ? step : ["[", step.index, "]"]);
  return ["&", pointer ? ["(*", pointer, ")"] : root.name, rest];
}

/** Lowers `let p = &a[k];` so that the way to it is kept, whatever `a` and `k` mean later. */
export function keepPath(lowering: Lowering, declaration: Declaration): Code | undefined {
  const path = pathOf(lowering, declaration.initial!);
  if (!path) return undefined;
  const lets: Code[] = [];
  const keep = (value: Code): string => {
    const name = lowering.plan.output.freshName("kept");
    lets.push([`let ${name} = `, value, "; "]);
    return name;
  };
  const pointer = path.pointer && keep(path.pointer);
  const steps = path.steps.map((step) =>
    typeof step === "string" ? step : { ...step, index: keep(step.index) }
  );
  const kept = { root: path.root, pointer, steps };
  lowering.paths.set(declaration, kept);
  // A module-scope variable may be hidden here, so the pointer itself is made as it was written.
  const { initial } = declaration;
  const isRepeatable = steps.every((step) => typeof step === "string") ||
    initial!.operands.length === 0;
  return [
    mark(declaration),
    lets,
    `let ${declaration.name} = `,
    isRepeatable ? lowering.lower(initial!) : followFrom(initial!, kept),
    ";",
  ];
}

/** `expression`, a pointer, with the last indexes of `path` in place of its own. */
function followFrom(expression: Expression, { steps }: Path): Code {
  let [base, count] = [expression, 0];
  for (; base.kind !== "name"; base = base.operands[0]) {
    count += Number(base.kind === "member" || base.kind === "index");
  }
  const pointer = base.type.kind === "pointer" || base.isReference ? base.text : `&${base.text}`;
  return follow({ root: base.declaration!, pointer, steps: steps.slice(steps.length - count) });
}

/** Whether `expression` points to a member or element, where its variable is not known. */
function looksInner(expression: Expression): boolean {
  const { kind, text, operands, declaration } = expression;
  const reaches = (inner: Expression): boolean =>
    inner.kind === "member" || inner.kind === "index" ||
    (inner.kind === "name"
      ? looksInner(inner)
      : inner.kind !== "call" && inner.operands.some(reaches));
  if (kind === "name") return declaration?.kind === "let" && !!declaration.pointsInside;
  return kind === "parentheses"
    ? looksInner(operands[0])
    : kind === "unary" && text === "&" && reaches(operands[0]);
}

/** The `let` pointers in a function's `body` that reach a call, at first hand or through others. */
export function passedPointers(body: Node): Set<Node> {
  const passed = new Set<Node>();
  const trace = (pointer: Expression): Expression | undefined => {
    while (pointer.kind !== "name" && pointer.operands.length > 0) pointer = pointer.operands[0];
    const { declaration } = pointer;
    if (declaration?.kind !== "let" || passed.has(declaration)) return undefined;
    passed.add(declaration);
    return declaration.initial;
  };
  walk(body, (node) => {
    if (node.kind === "let") node.pointsInside = looksInner(node.initial!);
    if (node.kind !== "call" || isBuiltin(builtinOf(node) ?? "")) return;
    for (const operand of node.operands.filter(({ type }) => type.kind === "pointer")) {
      for (let next = trace(operand); next;) next = trace(next);
    }
  });
  return passed;
}

/** Whether Deno refuses `declaration` as it stands, for a pointer that it takes. */
export function takesOuterPointer({ fields }: Declaration): boolean {
  return fields.some(({ memory }) =>
    memory && memory.space !== "function" && memory.space !== "private"
  );
}

function copyForLibrary(
  { plan: { output } }: Lowering,
  call: Expression,
  paths: (Path | undefined)[],
  names: string[],
): Code {
  const pointers = paths.flatMap((path, k) => path ? [{ path, name: names[k], k }] : []);
  const readOnly = pointers.find(({ k }) => !call.operands[k].memory!.isWritable);
  if (readOnly) {
    refuse(
      call.operands[readOnly.k],
      `${call.text} changes this, which is read-only; list it in outputs or buffers`,
    );
  }
  const result = call.type === T.NOTHING ? "" : `${output.stem}result`;
  return [
    " { ",
    pointers.map(({ path, name }) => [`var ${name} = *`, follow(path), "; "]),
    result && `let ${result} = `,
    called(output.routine(call.routine!), names.map((name, k) => paths[k] ? `&${name}` : name)),
    "; ",
    pointers.map(({ path, name }) => ["*", follow(path), ` = ${name}; `]),
    `return ${result}; }`,
  ];
}

/** Lowers a call with pointer arguments, unless Deno can take it as it is. */
export function callThroughCopy(lowering: Lowering, call: Expression): Code | undefined {
  const { output, copies, carrying } = lowering.plan;
  const callee = calleeOf(call);
  const types = callee?.fields.map(({ type }) => type) ?? call.routine?.params ?? [];
  const given = call.operands.map((operand) =>
    operand.type.kind === "pointer" ? pathOf(lowering, operand) : undefined
  );
  const fits = types.length === given.length &&
    given.every((path, k) =>
      !path ||
      (types[k].kind === "pointer" && T.isSame(types[k].element!, call.operands[k].type.element!))
    );
  call.operands.forEach((operand, k) => {
    if (!(fits && given[k]) && looksInner(operand)) {
      refuse(
        operand,
        "a pointer to a member or an element can go only to a parameter of its type, in a function " +
          "declared here. Copy it in and out: var state = states[i]; f(&state); states[i] = state;",
      );
    }
  });
  const isPlain = given.every((path, k) =>
    !path || (path.steps.length === 0 && path.root.memory!.space === types[k]?.space)
  );
  if (!fits || (isPlain && !(callee && takesOuterPointer(callee)))) return undefined;

  const [params, operands, roots]: [Code[], Code[], Map<Declaration, string>] = [[], [], new Map()];
  const pass = (name: string, type: Code, operand: Code): string => {
    params.push([`${name}: `, type]);
    operands.push(operand);
    return name;
  };
  if (carrying?.takers.has(callee)) pass(carrying.name, carrying.type, carrying.name);
  const names = given.map((_, k) => `${output.stem}argument_${k}`);
  const inner = given.map((path, k): Path | undefined => {
    if (!path) {
      return void pass(
        names[k],
        output.type(types[k], call.operands[k]),
        lowering.lower(call.operands[k]),
      );
    }
    const { root, pointer } = path;
    if (pointer && !roots.has(root)) {
      const type = `ptr<${root.memory!.space}, ${output.type(rootType(root), call.operands[k])}>`;
      roots.set(root, pass(`${names[k]}_root`, type, pointer));
    }
    const steps = path.steps.map((step, n) =>
      typeof step === "string"
        ? step
        : { ...step, index: pass(`${names[k]}_${n}`, output.type(step.type, call), step.index) }
    );
    return { root, pointer: roots.get(root), steps };
  });

  const key = JSON.stringify([
    callee?.start ?? call.routine!.name,
    params,
    inner.map((path) => path && follow(path)),
  ]);
  if (!copies.has(key)) {
    const name = output.freshName(callee?.name ?? call.text);
    copies.set(key, name);
    const result = call.type === T.NOTHING ? "" : ` -> ${output.type(call.type, call)}`;
    output.functions.push([
      mark(call),
      ["fn ", name, "(", joined(params), ")", result],
      callee
        ? copyOfOwn(lowering, callee, inner, names)
        : copyForLibrary(lowering, call, inner, names),
    ]);
  }
  return [mark(call), called(copies.get(key)!, operands)];
}

function copyOfOwn(
  lowering: Lowering,
  callee: Declaration,
  inner: (Path | undefined)[],
  names: string[],
): Code {
  const paths = new Map<Declaration, Path>(
    callee.fields.flatMap((param, k) => inner[k] ? [[param, inner[k]]] : []),
  );
  // The pointers are all made first, since a parameter's name may hide the variable of another.
  const pointers = inner.map((path, k) => path ? [`let ${names[k]} = `, follow(path), "; "] : "");
  const params = callee.fields.map(({ name }, k) => `let ${name} = ${names[k]}; `);
  return lowering.lowerCopy(callee, paths, [pointers, params]);
}
