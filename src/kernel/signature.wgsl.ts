// What stands for a signature in a shader.

import { COPY_BYTES } from "../gpu/tally.ts";
import type { GivenArray, GivenArrays } from "../lang/check/views.ts";
import { getterStem } from "../lang/program.ts";
import type { ParamTypes } from "../run/params.ts";
import type { ArraySpec } from "../run/shader.ts";
import { partOf } from "../run/spans.ts";
import { type ArrayUse, isOwn } from "./array_uses.ts";
import type { Passed } from "./arrays.ts";
import {
  aliasOf,
  isArray,
  type ParamSlot,
  valueOfParam,
  viewOfParam,
  wordsTypeOf,
} from "./params.ts";
import type { Signature } from "./signature.ts";
import { type ArraySlot, isReadOnly } from "./slots.ts";
import type { UserText } from "./user_code.ts";

/** The names under which a shader has an array's binding, length and copies, and its view's functions. */
type Names = Readonly<Record<"binding" | "length" | "copies" | "functions", string>>;

export class SignatureCode {
  readonly #signature: Signature;
  readonly #stem: string;
  readonly #helpers: string;
  readonly #names: readonly Names[];
  /** Whether the shader is told each array's length. */
  readonly #isMeasured: readonly boolean[];
  readonly #plainParams: readonly ParamSlot[];

  /** If it `isChecked`, the shader is told every length, and else only those of views. */
  constructor(signature: Signature, { stem, helpers }: UserText, isChecked: boolean = false) {
    [this.#signature, this.#stem, this.#helpers] = [signature, stem, helpers];
    this.#names = signature.arrays.map(({ name, view }) => ({
      binding: view ? `${stem}words_${name}` : name,
      length: `${stem}length_${name}`,
      copies: `${stem}copies_${name}`,
      functions: this.#viewStem(name),
    }));
    this.#isMeasured = signature.arrays.map(({ view }) => isChecked || !!view);
    this.#plainParams = signature.params.filter((slot) => !isArray(slot));
  }

  /** The arrays as a shader declares them, with each one's use if that is known. */
  arraySpecs(uses: readonly ArrayUse[] = []): Record<string, ArraySpec> {
    return Object.fromEntries(this.#signature.arrays.map((slot, at): [string, ArraySpec] => {
      const { element, view, itemBytes } = slot;
      const access = isReadOnly(slot) ? "read" : uses[at] === "replaced" ? "write" : "read_write";
      const type = !view ? element : isReadOnly(slot) ? "u32" : "atomic<u32>";
      const isUnwritten = uses[at] === "unwritten";
      return [this.#names[at].binding, {
        type,
        access,
        itemBytes,
        isUnwritten,
        startUnit: view?.startUnit,
      }];
    }));
  }

  /** The parameters' words and the arrays' measures, as a shader declares them. */
  paramTypes(): ParamTypes {
    const { arrays, params } = this.#signature;
    return Object.fromEntries([
      ...params.map((slot) => [slot.field, wordsTypeOf(slot)]),
      ...this.#names.flatMap(({ length, copies }, at) =>
        [...this.#isMeasured[at] ? [length] : [], ...arrays[at].type === "tally" ? [copies] : []]
          .map((name) => [name, "u32"])
      ),
    ]);
  }

  /** Adds to `values` those for the `passed` arrays, of which `threads` threads make `uses`. */
  bindArrays(
    values: Record<string, unknown>,
    passed: readonly Passed[],
    uses: readonly ArrayUse[],
    threads: number,
  ): void {
    passed.forEach(({ slot, array }, at) => {
      const { binding, length, copies } = this.#names[at];
      const reach = isOwn(uses[at]) ? threads * slot.width * array.bytesEach : Infinity;
      values[binding] = partOf(array, 0, Math.min(array.byteLength, reach));
      if (this.#isMeasured[at]) values[length] = array.length / slot.width;
      if (slot.type === "tally") values[copies] = array.bytesEach / COPY_BYTES;
    });
  }

  /** The length of the array `name`, among such values. */
  lengthIn(values: Readonly<Record<string, unknown>>, name: string): unknown {
    return values[`${this.#stem}length_${name}`];
  }

  /** The parameters as they stand in a function's head, each with a comma. */
  paramDeclarations(): string {
    return this.#plainParams.map(({ name, layout }) => `${name}: ${layout.name}, `).join("");
  }

  /** The matching arguments. */
  paramArguments(): string {
    return this.#plainParams.map((slot) => `${valueOfParam(this.#stem, slot)}, `).join("");
  }

  /** What the user's code sees beside the bindings: structs, views, and the helpers' way to parameters. */
  declarations(): string {
    const { arrays, params, structs } = this.#signature;
    const stem = this.#stem;
    const standIn = (name: string, type: string, isWritable: boolean): string =>
      `@group(0) @binding(0) var<storage, ${isWritable ? "read_write" : "read"}> ${name}: ${type};`;
    return [
      ...[...structs].map(([name, text]) => `${text}\nalias ${aliasOf(stem, name)} = ${name};`),
      ...arrays.filter(({ view }) => view).map((slot) =>
        standIn(slot.name, `array<${slot.element}>`, !isReadOnly(slot))
      ),
      ...params.filter(isArray).map(({ name, layout }) => standIn(name, layout.name, false)),
      ...this.#plainParams.filter(({ name }) => this.#helpers.includes(name)).map((slot) =>
        `fn ${getterStem(stem)}${slot.name}() -> ${slot.layout.name} { return ${
          valueOfParam(stem, slot)
        }; }`
      ),
    ].join("\n");
  }

  /** What the front end must know of the arrays, if there is anything. */
  givenArrays(): GivenArrays | undefined {
    const { arrays, params } = this.#signature;
    const given = new Map<string, GivenArray>();
    arrays.forEach(({ name, view }, at) => {
      const { length, functions: stem } = this.#names[at];
      if (this.#isMeasured[at]) {
        given.set(name, { length: this.#param(length), view: view && { ...view, stem } });
      }
    });
    for (const { name, layout } of params) {
      if (layout.kind !== "array") continue;
      const view = { what: "a parameter", stem: this.#viewStem(name), calls: ["load", "whole"] };
      given.set(name, { length: `${layout.count}u`, view });
    }
    return given.size > 0 ? given : undefined;
  }

  /** The views' functions. `thread` is WGSL for the thread's `i`. */
  viewFunctions(thread: string, isOnlyAddedTo: (slot: ArraySlot) => boolean): string {
    const { arrays, params } = this.#signature;
    return [
      ...arrays.map((slot, at) => {
        const { binding, length, copies, functions } = this.#names[at];
        return slot.view?.functions({
          stem: functions,
          words: binding,
          start: this.#param(`${binding}_start`),
          length: this.#param(length),
          copies: this.#param(copies),
          thread,
          isWritable: !isReadOnly(slot),
          isOnlyAddedTo: isOnlyAddedTo(slot),
        }) ?? "";
      }),
      ...params.map((slot) => viewOfParam(this.#stem, this.#viewStem(slot.name), slot)),
    ].join("");
  }

  #param(name: string): string {
    return `${this.#stem}params.${name}`;
  }

  #viewStem(name: string): string {
    return `${this.#stem}view_${name}_`;
  }
}
