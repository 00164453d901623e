import { checkChoice, checkInteger, checkOptions, SCALARS } from "../core/values.ts";
import { checkContract } from "../kernel/link.ts";
import { Signature } from "../kernel/signature.ts";
import { SignatureCode } from "../kernel/signature.wgsl.ts";
import type { ArraySlot } from "../kernel/slots.ts";
import { checkUserText, type UserText } from "../kernel/user_code.ts";
import type { Context } from "../run/context.ts";
import {
  type Field,
  MAX_CELLS,
  MAX_OUTPUTS,
  MAX_TALLY_BINS,
  type Row,
  rowOf,
  wordsIn,
} from "./layout.ts";
import type { SamplerKind } from "./samplers.ts";
import type { ModelSpec } from "./types.ts";
import { type Variant, variantOf } from "./variant.ts";

/** The types of parameter and buffer that a job of format 1 can have. */
const FORMAT_1_TYPES: readonly unknown[] = [
  ...SCALARS,
  ...["double2", "atomic<u32>", "atomic<i32>", "curandStatePhilox4_32_10_t"],
];

function checkOutput(name: string, given: unknown): Omit<Field, "at"> {
  const what = `The type of outputs.${name}`;
  const isArray = Array.isArray(given) && given.length === 2;
  const type = checkChoice(
    `${what}, or of its cells,`,
    isArray ? given[0] : given,
    ["f32", "f64"] as const,
  );
  return isArray
    ? { name, type, length: checkInteger(`The length of outputs.${name}`, given[1], 1, MAX_CELLS) }
    : { name, type };
}

function checkRow(signature: Signature, declared: unknown): Row {
  const outputs = signature.declare("outputs", declared, () => "function").map((entry) =>
    checkOutput(...entry)
  );
  if (outputs.length < 1 || outputs.length > MAX_OUTPUTS) {
    throw new RangeError(`A model has from 1 to ${MAX_OUTPUTS} outputs; got ${outputs.length}`);
  }
  const row = rowOf(outputs);
  const cells = row.arrays.reduce((sum, field) => sum + wordsIn(field), 0);
  if (cells <= MAX_CELLS) return row;
  throw new RangeError(
    `The array outputs have ${cells} cells, an f64 counting twice; the limit is ${MAX_CELLS}`,
  );
}

function checkTallies(signature: Signature, declared: unknown): [string, number][] {
  const tallies = signature.declare("tallies", declared, () => "module").map(
    ([name, bins]): [string, number] => {
      signature.addArray("buffers", name, "tally");
      return [name, checkInteger(`tallies.${name}, its number of bins,`, bins, 1, MAX_TALLY_BINS)];
    },
  );
  const bins = tallies.reduce((sum, [, own]) => sum + own, 0);
  if (bins <= MAX_TALLY_BINS) return tallies;
  throw new RangeError(`The tallies have ${bins} bins; the limit is ${MAX_TALLY_BINS}`);
}

/** A checked model, and its shader under each sampler. */
export class Model {
  readonly context: Context;
  readonly signature: Signature;
  readonly signatureCode: SignatureCode;
  /** The buffers and tables that a run is given. The tallies follow them in the signature. */
  readonly buffers: readonly ArraySlot[];
  readonly tallies: readonly (readonly [name: string, bins: number])[];
  readonly row: Row;
  readonly text: UserText;
  readonly contract: boolean;
  /** It has something that a job of format 1 cannot. */
  readonly isExtended: boolean;
  readonly #variants = new Map<SamplerKind, Variant>();

  constructor(
    context: Context,
    spec: ModelSpec<unknown, unknown, unknown, unknown, unknown, unknown>,
  ) {
    checkOptions("A model", spec, [
      "outputs",
      "buffers",
      "tables",
      "tallies",
      "params",
      "helpers",
      "body",
      "contract",
    ]);
    this.context = context;
    const signature = this.signature = new Signature(context, ["state"]);
    signature.addArrays("buffers", spec.buffers);
    signature.addArrays("tables", spec.tables);
    this.buffers = [...signature.arrays];
    this.tallies = checkTallies(signature, spec.tallies);
    signature.addParams(spec.params);
    this.row = checkRow(signature, spec.outputs);
    this.contract = checkContract(context, spec.contract);
    this.text = checkUserText(spec.helpers, spec.body, signature.names);
    this.signatureCode = new SignatureCode(signature, this.text);
    this.isExtended = this.contract || context.target.reproducible || this.row.arrays.length > 0 ||
      signature.arrays.some(({ role }) => role === "tables") ||
      [...signature.arrays, ...signature.params].some(({ type }) => !FORMAT_1_TYPES.includes(type));
  }

  /** The model under a sampler, which is understood when it is first needed. */
  under(kind: SamplerKind): Variant {
    if (!this.#variants.has(kind)) this.#variants.set(kind, variantOf(this, kind));
    return this.#variants.get(kind)!;
  }

  /** Whether the body may write the array called `name`. */
  writes(name: string): boolean {
    const { program } = this.under("plain").code;
    return !!program.writeOf(program.globals.find((each) => each.name === name)!);
  }

  release(): void {
    for (const { shader } of this.#variants.values()) this.context.pipelines.release(shader);
  }
}
