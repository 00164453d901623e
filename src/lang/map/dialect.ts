// What `map` adds to the language: numbers that take their place's type, and a result of any type.

import { fromBits, toBits } from "../../core/literal.ts";
import type { ScalarType } from "../../core/values.ts";
import type { Checker, Dialect } from "../check/checker.ts";
import { coerce, settleAlone, settleToConvert, wrap } from "../check/coerce.ts";
import { conversion, elementTypeOf, generated, LANGUAGE_TYPES } from "../check/routines.ts";
import { isBuiltin } from "../names.ts";
import { invalid } from "../source.ts";
import { type Expression, isExpression, type Node } from "../tree.ts";
import * as T from "../types.ts";
import { makeAccurate } from "./accurate.ts";
import { checkForMistakes } from "./mistakes.ts";

/** All that the typing of a text depends on. */
export interface MapSignature {
  /** Each operand's name, with its array's type or the kind of number that it is. */
  readonly operands: readonly (readonly [string, ScalarType | "number" | "bigint"])[];
  /** What the result is converted to. */
  readonly type?: ScalarType;
  /** The type of the array that takes the result, which is the place of an untyped one. */
  readonly outType?: ScalarType;
}

/** A number as one type. The shader reads the nth of these from `params.numbers[n].xy`. */
export interface NumberUse {
  readonly name: string;
  readonly type: ScalarType;
}

export class MapDialect implements Dialect {
  readonly numbers: NumberUse[] = [];
  /** Known once the text is typed. */
  output?: ScalarType;
  /** How many of the library's routines the text calls, operators included. */
  calls = 0;
  readonly #signature: MapSignature;
  readonly #resultName: string;

  /** A call of `resultName` holds the text's last expression, and gives its bits as a `vec2u`. */
  constructor(signature: MapSignature, resultName: string) {
    this.#signature = signature;
    this.#resultName = resultName;
  }

  claim(checker: Checker, expression: Expression): boolean {
    const { kind, text } = expression;
    if (kind === "call") return text === this.#resultName && this.#typeResult(checker, expression);
    const { operands } = this.#signature;
    const operand = operands.find(([name]) => name === text);
    if (operand) {
      expression.type = T.anyNumber(this.#fallbackOf(operand[1]));
      expression.settle = (scalar) => this.#settleNumber(expression, scalar);
      return true;
    }
    if (isBuiltin(text) || checker.declared.has(text) || checker.catalog.get(text)) return false;
    const names = ["i", ...operands.map(([name]) => name)].join(", ");
    checker.doubt(expression, `there is no value named ${text} here; map was given ${names}`);
    return true;
  }

  mend(checker: Checker, node: Node): void {
    makeAccurate(checker, node);
    checkForMistakes(checker, node);
    if (isExpression(node) && node.routine && !node.routine.definition) this.calls++;
  }

  #fallbackOf(kind: string): T.Type {
    const { operands, type, outType } = this.#signature;
    const types = [type, outType, ...operands.map(([, each]) => each)];
    if (kind === "bigint") return types.includes("u64") ? T.ULONGLONG : T.LONGLONG;
    return types.includes("f64") ? T.DOUBLE : T.F32;
  }

  /** Turns the name of a number into a call that reads it as a `scalar`. */
  #settleNumber(use: Expression, scalar: T.Type): boolean {
    const [name, type] = [use.text, elementTypeOf(scalar)];
    if (!type) return false;
    let at = this.numbers.findIndex((other) => other.name === name && other.type === type);
    if (at < 0) at = this.numbers.push({ name, type }) - 1;
    const bits = `params.numbers[${at}].${T.wordsOf(scalar) === 2 ? "xy" : "x"}`;
    use.kind = "call";
    use.type = scalar;
    use.routine = generated(`lw_number${at}_${type}`, [], scalar, fromBits(type, bits));
    return true;
  }

  #typeResult(checker: Checker, call: Expression): true {
    const [result, extra] = call.operands;
    if (extra) invalid(extra, "map gives one value; remove this");
    const { type, outType } = this.#signature;
    const place = type ?? outType;
    if (place) {
      const wanted = LANGUAGE_TYPES[place];
      const isBare = !T.isAnyNumber(result.type) || result.kind === "name" || !type;
      if (T.isUntyped(result.type) && isBare) coerce(checker, result, wanted, true);
      settleToConvert(checker, result, wanted);
    }
    const found = settleAlone(checker, result);
    if (found === T.UNKNOWN) {
      checker.doubt(result, "the type of this is not known; convert it, as in f32(...)");
      return true;
    }
    const own = found === T.BOOL ? "u32" : elementTypeOf(found) ??
      invalid(result, `the result must be one number or a bool, but is ${found.name}`);
    const output = this.output = type ?? own;
    const given = LANGUAGE_TYPES[output];
    if (found !== given) wrap(result, conversion(found, given));
    const words = T.vectorOf(T.U32, 2);
    call.routine = generated(
      `lw_${output}_words`,
      [given],
      words,
      `vec2u(${toBits(output, "a0")})`,
    );
    [call.type, call.isConstant] = [words, false];
    return true;
  }
}
