import { show } from "../core/values.ts";
import { layoutOf, structsOf } from "../gpu/layout.ts";
import { nameFault, unusedStem } from "../lang/names.ts";
import type { Context } from "../run/context.ts";
import { type ParamSlot, wordsOfParam } from "./params.ts";
import { type ArraySlot, type Role, slotOf } from "./slots.ts";
import type { AnyParamType } from "./types.ts";

const MAX_PARAMS = 128;
/** With the library's own, they fit the smallest uniform binding that WebGPU allows. */
const MAX_PARAM_BYTES = 12288;
const MAX_ARRAYS = 128;

/** The arrays and parameters that user WGSL declares, checked. */
export class Signature {
  readonly arrays: ArraySlot[] = [];
  readonly params: ParamSlot[] = [];
  readonly #context: Context;
  readonly #taken: Map<string, string>;
  #structs: ReadonlyMap<string, string> = new Map();

  /** `given` are the names that the body receives without declaring them. */
  constructor(context: Context, given: readonly string[]) {
    this.#context = context;
    this.#taken = new Map(given.map((name) => [name, "the library"]));
  }

  /** Every name that is taken. */
  get names(): string[] {
    return [...this.#taken.keys()];
  }

  /** The declarations of the structs that it uses, by name. */
  get structs(): ReadonlyMap<string, string> {
    return this.#structs;
  }

  /** The entries of `declared`, the option called `option`. Their names are checked, and now taken. */
  declare(
    option: string,
    declared: unknown = {},
    scope: (type: unknown) => "module" | "function",
  ): [string, unknown][] {
    if (typeof declared !== "object" || declared === null || Array.isArray(declared)) {
      throw new TypeError(`${option} must map names to types; got ${show(declared)}`);
    }
    const entries = Object.entries(declared);
    for (const [name, type] of entries) this.#take(option, name, scope(type));
    return entries;
  }

  addArrays(role: Role, declared: unknown): void {
    for (const [name, type] of this.declare(role, declared, () => "module")) {
      this.addArray(role, name, type);
    }
  }

  /** Adds an array whose name is declared already. */
  addArray(role: Role, name: string, type: unknown): void {
    this.arrays.push(slotOf(role, name, type));
  }

  /** Adds the parameters, which come after all arrays. */
  addParams(declared: unknown): void {
    const entries = this.declare(
      "params",
      declared,
      (type) => Array.isArray(type) ? "module" : "function",
    );
    if (entries.length > MAX_PARAMS) {
      throw new RangeError(`params has ${entries.length} names; the limit is ${MAX_PARAMS}`);
    }
    const stem = unusedStem("param_", this.names.join(" "));
    for (const [name, type] of entries) {
      const what = `The type of params.${name}`;
      const layout = layoutOf(what, type);
      if (layout.hasState) {
        throw new TypeError(
          `${what} cannot hold a generator state, which a draw changes; list it in buffers`,
        );
      }
      this.params.push({ name, type: type as AnyParamType, layout, field: stem + name });
    }
    const bytes = this.params.reduce((sum, { layout }) => sum + layout.size, 0);
    if (bytes > MAX_PARAM_BYTES) {
      throw new RangeError(
        `params take ${bytes} bytes; the limit is ${MAX_PARAM_BYTES}, so list long arrays in tables`,
      );
    }
    this.#structs = structsOf(
      [...this.arrays, ...this.params].flatMap(({ layout }) => layout ?? []),
    );
    for (const name of this.#structs.keys()) this.#take("a struct", name, "module");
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

  /** The parameters' words, by their fields, from the caller's values. */
  encodeParams(values: Record<string, unknown>): Record<string, Uint32Array> {
    const encoded: Record<string, Uint32Array> = {};
    for (const slot of this.params) encoded[slot.field] = wordsOfParam(slot, values[slot.name]);
    return encoded;
  }

  #take(owner: string, name: string, scope: "module" | "function"): void {
    const fault = this.#taken.has(name)
      ? `it is already declared by ${this.#taken.get(name)}`
      : nameFault(name, scope);
    if (fault) throw new TypeError(`Cannot use ${show(name)} as a name in ${owner}: ${fault}`);
    this.#taken.set(name, owner);
  }
}
