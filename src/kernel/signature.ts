import type { Context } from "../gpu/context.ts";
import { type ArrayType, bytesOf, STATE_TYPES } from "../gpu/types.ts";
import { getterStem } from "../lang/program.ts";
import { fromBits, WGSL_TYPES } from "../core/literal.ts";
import {
  isBuiltinType,
  isIdentifier,
  isLibraryType,
  isReservedWord,
  moduleNameFault,
} from "../lang/names.ts";
import { checkChoice, encodeValue, show } from "../core/values.ts";
import type { KernelBufferType, ParamType, ScalarType } from "./types.ts";
import type { UserText } from "./user_code.ts";

const MAX_PARAMS = 128;
const MAX_ARRAYS = 128;
const MAX_NAME_LENGTH = 255;

export const SCALARS: readonly ScalarType[] = ["f32", "f64", "i32", "u32", "i64", "u64"];
const ARRAYS: readonly KernelBufferType[] = [...SCALARS, "double2", ...STATE_TYPES];
const BUFFERS: readonly KernelBufferType[] = [...ARRAYS, "atomic<u32>", "atomic<i32>"];
const STORED_AS: Partial<Record<KernelBufferType, ArrayType>> = {
  double2: "f64",
  "atomic<u32>": "u32",
  "atomic<i32>": "i32",
};

export type Role = "inputs" | "outputs" | "buffers";

export interface ArraySlot {
  readonly name: string;
  readonly role: Role;
  readonly type: KernelBufferType;
  readonly storedAs: ArrayType;
  readonly elementBytes: number;
}

export interface ParamSlot {
  readonly name: string;
  readonly type: ParamType;
}

export function wgslType(type: KernelBufferType): string {
  return WGSL_TYPES[type as ScalarType] ?? type;
}

/** A parameter's value, from its `vec4u`. */
function paramValue(type: ParamType, words: string): string {
  if (type === "double2") return `double2(double(${words}.xy), double(${words}.zw))`;
  return fromBits(type, bytesOf(type) === 8 ? `${words}.xy` : `${words}.x`);
}

/** The arrays and parameters that user WGSL declares, checked, with the WGSL that stands for them. */
export class Signature {
  readonly arrays: ArraySlot[] = [];
  readonly params: ParamSlot[] = [];
  readonly #context: Context;
  readonly #taken: Map<string, string>;

  /** `given` are the names that the body receives without declaring them. */
  constructor(context: Context, given: readonly string[]) {
    this.#context = context;
    this.#taken = new Map(given.map((name) => [name, "the library"]));
  }

  /** Every name that is taken. */
  get names(): string[] {
    return [...this.#taken.keys()];
  }

  /** The checked entries of `declared`, the option called `option`. Their names are now taken. */
  declare<T>(
    option: string,
    declared: unknown = {},
    types: readonly T[],
    scope: "module" | "function",
  ): { name: string; type: T }[] {
    if (typeof declared !== "object" || declared === null || Array.isArray(declared)) {
      throw new TypeError(`${option} must map names to types; got ${show(declared)}`);
    }
    return Object.entries(declared).map(([name, type]) => {
      const fault = this.#nameFault(name, scope);
      if (fault) throw new TypeError(`Cannot use ${show(name)} as a name in ${option}: ${fault}`);
      this.#taken.set(name, option);
      return { name, type: checkChoice(`The type of ${option}.${name}`, type, types) };
    });
  }

  addArrays(role: Role, declared: unknown): void {
    const types = role === "buffers" ? BUFFERS : ARRAYS;
    for (const { name, type } of this.declare(role, declared, types, "module")) {
      const storedAs = STORED_AS[type] ?? type as ArrayType;
      const elementBytes = type === "double2" ? 16 : bytesOf(storedAs);
      this.arrays.push({ name, role, type, storedAs, elementBytes });
    }
  }

  addParams(declared: unknown): void {
    const params = this.declare<ParamType>("params", declared, [...SCALARS, "double2"], "function");
    if (params.length > MAX_PARAMS) {
      throw new RangeError(`params has ${params.length} names; the limit is ${MAX_PARAMS}`);
    }
    this.params.push(...params);
  }

  /** Throws unless the arrays fit in one shader beside `extra` bindings of the library's. */
  checkBindingCount(extra: number): void {
    const room = Math.min(
      MAX_ARRAYS,
      this.#context.device.limits.maxStorageBuffersPerShaderStage! - extra,
    );
    if (this.arrays.length > room) {
      throw new RangeError(
        `Cannot bind ${this.arrays.length} arrays: the limit on this device is ${room}`,
      );
    }
  }

  /** Declarations of the arrays, at bindings 1 and up. */
  arrayDeclarations(): string {
    return this.arrays.map(({ name, role, type }, slot) =>
      `@group(0) @binding(${slot + 1}) var<storage, ${
        role === "inputs" ? "read" : "read_write"
      }> ` +
      `${name}: array<${wgslType(type)}>;`
    ).join("\n");
  }

  /** The parameters as they stand in a function's head, each with a comma. */
  paramDeclarations(): string {
    return this.params.map(({ name, type }) => `${name}: ${wgslType(type)}, `).join("");
  }

  /** The matching arguments, read from `words`: an array with one `vec4u` a parameter. */
  paramArguments(words: string): string {
    return this.params.map(({ type }, slot) => `${paramValue(type, `${words}[${slot}]`)}, `).join(
      "",
    );
  }

  /** The functions through which helpers read the parameters that they might mention. */
  paramGetters({ stem, helpers }: UserText, words: string): string {
    return this.params.flatMap(({ name, type }, slot) => {
      const head = `fn ${getterStem(stem)}${name}() -> ${wgslType(type)}`;
      return helpers.includes(name)
        ? `${head} { return ${paramValue(type, `${words}[${slot}]`)}; }`
        : [];
    }).join("\n");
  }

  /** The words that {@link paramArguments} reads. */
  encodeParams(values: Record<string, unknown>): number[] {
    return this.params.flatMap(({ name, type }) => {
      const what = `The parameter ${name}`;
      const value = values[name];
      if (type !== "double2") return [...encodeValue(what, value, type), 0, 0];
      if (!Array.isArray(value) || value.length !== 2) {
        throw new TypeError(`${what} must be [x, y]; got ${show(value)}`);
      }
      return [...encodeValue(what, value[0], "f64"), ...encodeValue(what, value[1], "f64")];
    });
  }

  #nameFault(name: string, scope: "module" | "function"): string | undefined {
    if (name.length > MAX_NAME_LENGTH) return `a name has at most ${MAX_NAME_LENGTH} characters`;
    if (!isIdentifier(name)) {
      return "a name is letters, digits and _, starts with no digit or __, and is not _ alone";
    }
    if (this.#taken.has(name)) return `it is already declared by ${this.#taken.get(name)}`;
    // A function's own name hides a builtin function only from the user's own code.
    const isLocalOnly = scope === "function" && !isReservedWord(name) && !isBuiltinType(name) &&
      !isLibraryType(name);
    return isLocalOnly ? undefined : moduleNameFault(name);
  }
}
