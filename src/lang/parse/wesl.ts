// The one file that knows the parser library: its lexer, and its tree turned into ours.

// deno-lint-ignore no-import-prefix
import * as wesl from "npm:wesl@0.7.31/core";
import { invalid, type Span } from "../source.ts";
import type * as Tree from "../tree.ts";
import { UNKNOWN } from "../types.ts";
import { expression, regroup } from "./expressions.ts";

export interface Token extends Span {
  readonly kind: "word" | "keyword" | "number" | "symbol" | "invalid";
  readonly text: string;
}

/** The tokens of text without comments, up to the first character that starts none. */
export function tokensOf(text: string): Token[] {
  const stream = new wesl.WeslStream(text, false);
  const tokens: Token[] = [];
  try {
    for (let token; (token = stream.nextToken());) tokens.push(token);
  } catch (error) {
    if (!(error instanceof wesl.ParseError)) throw error;
    const [start, end] = error.span;
    tokens.push({ kind: "invalid", text: text.slice(start, end), start, end });
  }
  return tokens;
}

const NOT_WGSL = "this is not WGSL";

class Converter {
  readonly silenced = new Set<string>();
  readonly #text: string;
  readonly #tokenAt: (offset: number) => Token;

  constructor(text: string, tokenAt: (offset: number) => Token) {
    this.#text = text;
    this.#tokenAt = tokenAt;
  }

  #optional(elem?: wesl.ExpressionElem): Tree.Expression | undefined {
    return elem && this.#expression(elem);
  }

  #expression(elem: wesl.ExpressionElem): Tree.Expression {
    const of = (kind: Tree.Expression["kind"], text: string, parts: wesl.ExpressionElem[] = []) =>
      expression(kind, elem, text, parts.map((part) => this.#expression(part)));
    switch (elem.kind) {
      case "literal":
        return of("literal", this.#text.slice(elem.start, elem.end));
      case "ref":
        return of("name", elem.ident.originalName);
      case "type":
        return of("name", elem.name.originalName, elem.templateParams);
      case "parenthesized-expression":
        return of("parentheses", "", [elem.expression]);
      case "component-expression":
        return of("index", "", [elem.base, elem.access]);
      case "component-member-expression":
        return of("member", elem.access.name, [elem.base]);
      case "unary-expression":
        return of("unary", elem.operator.value, [elem.expression]);
      case "binary-expression":
        return this.#chain(elem);
      case "call-expression": {
        const callee = this.#expression(elem.function);
        return Object.assign(of("call", callee.text, elem.arguments), { callee });
      }
    }
  }

  /** The library saw a disguise of each operator, so only the order of its operands is kept. */
  #chain(root: wesl.ExpressionElem): Tree.Expression {
    const [operands, operators]: [Tree.Expression[], string[]] = [[], []];
    const pending: (wesl.ExpressionElem | string)[] = [root];
    for (let next; (next = pending.pop());) {
      if (typeof next === "string") operators.push(next);
      else if (next.kind !== "binary-expression") operands.push(this.#expression(next));
      else pending.push(next.right, this.#tokenAt(next.operator.span[0]).text, next.left);
    }
    return regroup(operands, operators);
  }

  #attributes(elems: readonly wesl.AttributeElem[] = []): Tree.Attribute[] {
    return elems.map(({ attribute, start, end }) => {
      const plain = { start, end, name: attribute.kind.slice(1), operands: [] };
      if (attribute.kind === "@builtin") return { ...plain, word: attribute.param.name };
      if (attribute.kind === "@diagnostic") this.diagnostic(attribute);
      if (attribute.kind !== "@attribute") return plain;
      const operands = attribute.params?.map((param) => this.#expression(param.expression)) ?? [];
      return { ...plain, name: attribute.name, operands };
    });
  }

  diagnostic({ severity, rule }: Pick<wesl.DiagnosticAttribute, "severity" | "rule">): void {
    if (severity.name !== "error") this.silenced.add(rule[0].name);
  }

  #declaration(
    kind: Tree.Declaration["kind"],
    elem: Span & wesl.HasAttributes,
    name: wesl.DeclIdentElem | wesl.NameElem,
    rest: Partial<Tree.Declaration>,
  ): Tree.Declaration {
    return {
      kind,
      start: elem.start,
      end: elem.end,
      name: this.#text.slice(name.start, name.end),
      nameSpan: { start: name.start, end: name.end },
      attributes: this.#attributes(elem.attributes),
      template: [],
      fields: [],
      uses: [],
      type: UNKNOWN,
      ...rest,
    };
  }

  #block({ start, end, body, attributes }: wesl.BlockElem): Tree.Block {
    this.#attributes(attributes);
    const statements = body.filter(({ kind }) => kind !== "empty");
    return { kind: "block", start, end, body: statements.map((each) => this.statement(each)) };
  }

  statement(elem: wesl.AbstractElem): Tree.Statement {
    const { start, end } = elem as Span;
    const inner = (part?: wesl.AbstractElem) => part && this.statement(part);
    switch (elem.kind) {
      case "var":
      case "gvar":
      case "let":
      case "const":
      case "override":
      case "param":
        return this.#declaration(elem.kind === "gvar" ? "var" : elem.kind, elem, elem.name.decl, {
          typeName: this.#optional(elem.name.typeRef),
          initial: "init" in elem ? this.#optional(elem.init) : undefined,
          template: "template" in elem && elem.template?.map(({ name }) => name) || [],
        });
      case "alias":
      case "member":
        return this.#declaration(elem.kind, elem, elem.name, {
          typeName: this.#expression(elem.typeRef),
        });
      case "struct":
        return this.#declaration("struct", elem, elem.name, {
          fields: elem.members.map(inner) as Tree.Declaration[],
        });
      case "fn":
        return this.#declaration("fn", elem, elem.name, {
          fields: elem.params.map(inner) as Tree.Declaration[],
          typeName: this.#optional(elem.returnType),
          body: this.#block(elem.body),
        });
      case "block":
        return this.#block(elem);
      case "continuing":
        return { ...this.#block(elem.body), kind: "continuing", start };
      case "if": {
        this.#attributes(elem.attributes);
        const [condition, body] = [this.#expression(elem.condition), this.#block(elem.body)];
        return { kind: "if", start, end, condition, body, otherwise: inner(elem.else) as Tree.If };
      }
      case "for":
      case "while":
      case "loop": {
        this.#attributes(elem.attributes);
        const { init, condition, update, body } = elem as wesl.ForElem;
        const head = { init: inner(init), condition: this.#optional(condition) };
        return {
          kind: "loop",
          start,
          end,
          ...head,
          update: inner(update),
          body: this.#block(body),
        };
      }
      case "switch": {
        const clauses = elem.clauses.map(({ start, end, selectors, body }): Tree.Clause => ({
          kind: "clause",
          start,
          end,
          selectors: selectors.flatMap((each) => each === "default" ? [] : this.#expression(each)),
          isDefault: selectors.includes("default"),
          body: this.#block(body),
        }));
        return { kind: "switch", start, end, selector: this.#expression(elem.selector), clauses };
      }
      case "assign": {
        const target = elem.lhs.kind === "phony" ? undefined : this.#expression(elem.lhs);
        const value = this.#expression(elem.rhs);
        return { kind: "assignment", start, end, target, operator: elem.op.value, value };
      }
      case "increment":
      case "decrement": {
        const target = this.#expression(elem.target);
        const value = expression("literal", { start: target.end, end: target.end }, "1");
        const operator = elem.kind === "increment" ? "++" : "--";
        return { kind: "assignment", start, end, target, operator, value };
      }
      case "return":
        return { kind: "return", start, end, value: this.#optional(elem.value) };
      case "break":
        return { kind: "break", start, end, value: this.#optional(elem.condition) };
      case "call":
        return { kind: "evaluate", start, end, value: this.#expression(elem.call) };
      case "assert":
        return { kind: "assert", start, end, value: this.#expression(elem.expression) };
      case "continue":
      case "discard":
        return { kind: elem.kind, start, end };
      default:
        return invalid({ start }, NOT_WGSL);
    }
  }
}

/**
 * Parses `disguised`, and reads names, numbers and operators from the same places of `text`.
 * `fail` hears of the first syntax error.
 */
export function parseDisguised(
  disguised: string,
  text: string,
  tokenAt: (offset: number) => Token,
  fail: (offset: number, message: string) => never,
): Tree.Tree {
  let parsed;
  try {
    const module = { modulePath: "package::main", debugFilePath: "", src: disguised };
    parsed = wesl.parseSrcModule(module, { keepComments: false });
  } catch (error) {
    if (!(error instanceof wesl.WeslParseError)) throw error;
    return fail(error.diagnostics[0].start, error.diagnostics[0].message);
  }
  const error = wesl.firstError(parsed.diagnostics);
  if (error) fail(error.start, error.message);

  const converter = new Converter(text, tokenAt);
  const statements = parsed.moduleElem.decls.flatMap((elem) => {
    if (elem.kind !== "directive") return converter.statement(elem) as Tree.Declaration;
    if (elem.directive.kind === "diagnostic") converter.diagnostic(elem.directive);
    return [];
  });
  return { statements, silenced: converter.silenced, bareText: text };
}
