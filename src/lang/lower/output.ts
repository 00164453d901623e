import { f32, u32 } from "../../../wgsl/constants.ts";
import { invalid, type Span } from "../source.ts";
import type { Routine } from "../tree.ts";
import * as T from "../types.ts";
import type { Value } from "../values.ts";
import type { Code } from "./code.ts";

const bits = new DataView(new ArrayBuffer(8));

/** What lowered code needs beside itself, and the names under which it gets it. */
export class Output {
  /** A prefix that none of the program's own names has. */
  readonly stem: string;
  /** The library names that the code mentions. */
  readonly roots = new Set<string>();
  /** Library routines that were made on demand. */
  readonly definitions = new Map<string, string>();
  /** Generated functions that mention the program's own names. */
  readonly functions: Code[] = [];
  readonly #declared: ReadonlySet<string>;
  #count = 0;

  constructor(stem: string, declared: ReadonlySet<string>) {
    this.stem = stem;
    this.#declared = declared;
  }

  freshName(hint: string): string {
    return `${this.stem}${hint}_${this.#count++}`;
  }

  /** The library's `name`. Where the program has one of its own, in any scope, the library's yields. */
  library(name: string): string {
    this.roots.add(name);
    return this.#declared.has(name) ? this.stem + name : name;
  }

  routine(routine: Routine): string {
    if (routine.definition) this.definitions.set(routine.name, routine.definition);
    routine.needs?.forEach((needed) => this.routine(needed));
    return this.library(routine.name);
  }

  /** `type` as WGSL, for generated code that stands for the source `at`. */
  type(type: T.Type, at: Span): string {
    if (type.kind === "array") {
      if (type.count === undefined) {
        invalid(at, "this needs an array whose size is a plain constant; give it one");
      }
      return `array<${this.type(type.element!, at)}, ${type.count}>`;
    }
    if (type.kind === "unknown") invalid(at, "the type of this is not known; declare it with one");
    return type.isLibrary || T.isLibraryNumber(type) ? this.library(type.name) : type.name;
  }

  /**
   * A constant expression for exactly `value`. With `mayCall`, an f32 that a compiler might mangle
   * is made from its bits.
   */
  literal(value: Value, type: T.Type, at: Span, mayCall: boolean = false): string {
    if (Array.isArray(value)) {
      const name = !T.isUntyped(type)
        ? this.type(type, at)
        : type.kind === "array"
        ? "array"
        : type.name;
      return `${name}(${
        value.map((each) => this.literal(each, type.element!, at, mayCall)).join(", ")
      })`;
    }
    if (type === T.DOUBLE) {
      bits.setFloat64(0, value as number);
      return `${this.library("double")}(vec2u(${bits.getUint32(4)}u, ${bits.getUint32(0)}u))`;
    }
    if (T.isLong(type)) {
      return `${this.library(type.name)}(${u32(value as bigint)}, ${u32(value as bigint >> 32n)})`;
    }
    if (mayCall && type === T.F32) {
      return f32(value as number).replace(/^lw_\w+/, (name) => this.library(name));
    }
    if (typeof value === "number" && !Number.isFinite(value)) {
      invalid(at, `this constant is ${value}, which a ${type.name} constant cannot be; use let`);
    }
    const digits = typeof value !== "number"
      ? `${value}`
      : Object.is(value, -0)
      ? "-0.0"
      : value.toExponential();
    if (type === T.U32 || type === T.U64) return digits + (type === T.U32 ? "u" : "lu");
    return T.isUntyped(type) ? `(${digits})` : `${type.name}(${digits})`;
  }
}
