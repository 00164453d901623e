import { wordsOf } from "../core/values.ts";
import { roundUp } from "./spans.ts";

/** The WGSL type of a shader's parameter. The last is an array of that many `vec4u`s. */
export type ParamType = "u32" | "i32" | "f32" | "vec2u" | "vec4u" | readonly ["vec4u", number];

export type ParamTypes = Readonly<Record<string, ParamType>>;

/** Vectors and arrays are given as their words, of which an array may leave out its unused end. */
export type ParamValue<Type extends ParamType> = Type extends "u32" | "i32" | "f32" ? number
  : Type extends "vec2u" ? bigint | ArrayLike<number>
  : ArrayLike<number>;

export type ParamValues<Types extends ParamTypes | undefined> = Types extends ParamTypes
  ? { readonly [Name in keyof Types]: ParamValue<Types[Name]> }
  : unknown;

/** Memory that parameters are packed into, seen as two types. */
export interface ParamMemory {
  readonly words: Uint32Array;
  readonly floats: Float32Array;
}

/** A parameter's place in its struct, in words. */
interface Field {
  readonly name: string;
  readonly isFloat: boolean;
  readonly at: number;
  readonly length: number;
}

const WORDS = { u32: 1, i32: 1, f32: 1, vec2u: 2, vec4u: 4 };

/** The members of the WGSL struct that holds parameters of `types`. */
export function membersOf(types: ParamTypes): string {
  return Object.entries(types).map(([name, type]) =>
    `  ${name}: ${typeof type === "string" ? type : `array<${type[0]}, ${type[1]}>`},`
  ).join("\n");
}

/** Packs values as WGSL lays out that struct. */
export class Packer {
  readonly byteLength: number;
  readonly #fields: Field[] = [];

  constructor(types: ParamTypes) {
    let end = 0;
    for (const [name, type] of Object.entries(types)) {
      const [item, count] = typeof type === "string" ? [type, 1] : type;
      const [at, length] = [roundUp(end, WORDS[item]), count * WORDS[item]];
      this.#fields.push({ name, isFloat: type === "f32", at, length });
      end = at + length;
    }
    this.byteLength = roundUp(4 * end, 16);
  }

  /** Where the parameter `name` lies, in words. */
  placeOf(name: string): number {
    return this.#fields.find((field) => field.name === name)!.at;
  }

  /** Writes the first `count` parameters from `values`, as a struct that starts at word `start`. */
  pack(values: Record<string, unknown>, count: number, memory: ParamMemory, start: number): void {
    const { words, floats } = memory;
    for (let n = 0; n < count; n++) {
      const { name, isFloat, at, length } = this.#fields[n];
      const value = values[name];
      if (typeof value === "number") {
        if (isFloat) floats[start + at] = value;
        else words[start + at] = value;
        continue;
      }
      const given = typeof value === "bigint" ? wordsOf(value) : value as ArrayLike<number>;
      if (!(given?.length <= length)) throw new Error(`The shader's ${name} cannot be ${value}`);
      for (let k = 0; k < given.length; k++) words[start + at + k] = given[k];
    }
  }
}
