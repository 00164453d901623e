import type { ScalarType } from "../../core/values.ts";
import type { DeviceArray } from "../../gpu/array.ts";
import { bytesOf } from "../../gpu/types.ts";
import { WORKGROUP_SIZE } from "../../run/shader.ts";
import { overlaps, partOf, type Span } from "../../run/spans.ts";
import type { Argument } from "./parameters.ts";
import { type Rule, sample, type Sampler, type Supply } from "./sampler.wgsl.ts";
import { isQuasi, nextKey, nextValues, type Source } from "./source.ts";

/** From this size on, whole 16-byte stores repay a second shader for a ragged end. */
const WORTH_ALIGNING = 2 ** 22;
const WANTED_THREADS = 2 ** 19;
/** So many share a thread's set-up. More are no faster. */
const MOST_THREAD_PACKS = 16;

/** A draw, with its arguments checked. */
export interface Draw extends Omit<Sampler, "inputs" | "rules" | "type" | "tables"> {
  readonly given: readonly Argument[];
  /** Rules beyond each argument's own. */
  readonly rules?: readonly Rule[];
  readonly tables?: Readonly<Record<string, { readonly type: string; readonly span: Span }>>;
}

/** The words of one call. */
export interface Words {
  readonly supply: Supply;
  readonly span: Span;
}

/** A key, or a Sobol point for each of `count` elements. */
export function nextWords(source: Source, count: number): Words {
  return isQuasi(source)
    ? { supply: source.kind.bits, span: nextValues(source, count) }
    : { supply: "key", span: nextKey(source) };
}

/** Fills `out`, which is not empty. The caller has a batch open. */
export function runDraw(
  { context }: Source,
  { given, rules = [], tables = {}, ...code }: Draw,
  out: DeviceArray<ScalarType>,
  { supply, span: words }: Words,
): void {
  const { recorder } = context;
  const sampler: Sampler = {
    ...code,
    type: out.type,
    inputs: given.map(({ input }) => input),
    rules: [...given.flatMap((argument) => argument.rules), ...rules],
    tables: Object.fromEntries(
      Object.entries(tables).map(([name, { type }]) => [name, { type, access: "read" }]),
    ),
  };
  const each = 16 / bytesOf(out.type);
  const isLarge = out.byteLength >= WORTH_ALIGNING && out.byteOffset % 16 === 0;
  const packed = isLarge ? out.length - out.length % each : out.length;
  const pieces = [...context.pieces(packed, 8)];
  if (packed < out.length) pieces.push([packed, out.length]);

  const fixed: Record<string, unknown> = { key: words };
  const arrays: Record<string, Span> = supply === "key" ? {} : { points: words };
  for (const [name, { span }] of Object.entries(tables)) fixed[name] = span;
  for (const { input: { name, stored }, value } of given) {
    if (stored) arrays[`${name}_values`] = value as Span;
    else fixed[name] = value;
  }
  for (const [name, span] of Object.entries(arrays)) {
    if (pieces.length === 1 || !overlaps(span, out)) continue;
    recorder.copy(span, arrays[name] = recorder.temporary(span.byteLength));
  }
  arrays.results = out;

  for (const [begin, end] of pieces) {
    const packs = Math.ceil((end - begin) / each);
    const threadPacks = Math.min(MOST_THREAD_PACKS, Math.ceil(packs / WANTED_THREADS));
    const parts = Object.entries(arrays).map(([name, span]) => {
      const bytes = span.byteLength / out.length;
      return [name, partOf(span, begin * bytes, end * bytes)];
    });
    context.dispatch(
      sample(sampler, supply, isLarge && end <= packed),
      Math.ceil(packs / (threadPacks * WORKGROUP_SIZE)),
      {
        ...fixed,
        ...Object.fromEntries(parts),
        first: begin,
        last: end - begin - 1,
        thread_packs: threadPacks,
      },
    );
  }
}
