import type { Context } from "../run/context.ts";
import { type ArrayType, bytesOf, STATE_TYPES } from "../gpu/types.ts";
import { getterStem } from "../lang/program.ts";
import { fromBits, WGSL_TYPES } from "../core/literal.ts";
import {
  isBuiltinType,
  isIdentifier,
  isLibraryType,
  isReservedWord,
  moduleNameFault,
  unusedStem,
} from "../lang/names.ts";
import { checkChoice, encodeValue, SCALARS, type ScalarType, show } from "../core/values.ts";
import type { ParamTypes } from "../run/params.ts";
import type { ArraySpec } from "../run/shader.ts";
import type { ArrayUse } from "./array_uses.ts";
import type { KernelBufferType, ParamType } from "./types.ts";
import type { UserText } from "./user_code.ts";

const MAX_PARAMS = 128;
const MAX_ARRAYS = 128;
const MAX_NAME_LENGTH = 255;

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
  /** Its name among the shader's parameters, which is not that of an array or a routine. */
  readonly field: string;
}

export function wgslType(type: KernelBufferType): string {
  return WGSL_TYPES[type as ScalarType] ?? type;
}

/** A parameter's value, from its words in the shader's parameters. */
function paramValue(stem: string, { type, field }: ParamSlot): string {
  const words = `${stem}params.${field}`;
  if (type === "double2") return `double2(double(${words}.xy), double(${words}.zw))`;
  return fromBits(type, bytesOf(type) === 8 ? words : `${words}.x`);
}

function paramWords({ name, type }: ParamSlot, value: unknown): number[] {
  const what = `The parameter ${name}`;
  if (type !== "double2") return encodeValue(what, value, type);
  if (!Array.isArray(value) || value.length !== 2) {
    throw new TypeError(`${what} must be [x, y]; got ${show(value)}`);
  }
  return [...encodeValue(what, value[0], "f64"), ...encodeValue(what, value[1], "f64")];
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
    const stem = unusedStem("param_", this.names.join(" "));
    this.params.push(...params.map((param) => ({ ...param, field: stem + param.name })));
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

  /** The arrays as a shader declares them, with each one's use if that is known. */
  arraySpecs(uses: readonly ArrayUse[] = []): Record<string, ArraySpec> {
    return Object.fromEntries(this.arrays.map(({ name, role, type, elementBytes }, at) => {
      const access = role === "inputs" ? "read" : uses[at] === "replaced" ? "write" : "read_write";
      const isUnwritten = uses[at] === "unwritten";
      return [name, { type: wgslType(type), access, itemBytes: elementBytes, isUnwritten }];
    }));
  }

  /** The parameters' bits, as a shader declares them. */
  paramTypes(): ParamTypes {
    return Object.fromEntries(
      this.params.map(({ field, type }) => [field, type === "double2" ? "vec4u" : "vec2u"]),
    );
  }

  /** The parameters as they stand in a function's head, each with a comma. */
  paramDeclarations(): string {
    return this.params.map(({ name, type }) => `${name}: ${wgslType(type)}, `).join("");
  }

  /** The matching arguments. */
  paramArguments(stem: string): string {
    return this.params.map((slot) => `${paramValue(stem, slot)}, `).join("");
  }

  /** The functions through which helpers read the parameters that they might mention. */
  paramGetters({ stem, helpers }: UserText): string {
    return this.params.filter(({ name }) => helpers.includes(name)).map((slot) =>
      `fn ${getterStem(stem)}${slot.name}() -> ${wgslType(slot.type)} ` +
      `{ return ${paramValue(stem, slot)}; }`
    ).join("\n");
  }

  /** The values for {@link paramTypes}, from the caller's. */
  encodeParams(values: Record<string, unknown>): Record<string, number[]> {
    const encoded: Record<string, number[]> = {};
    for (const slot of this.params) encoded[slot.field] = paramWords(slot, values[slot.name]);
    return encoded;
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
