import { UNSIGNED } from "../../../wgsl/random/laws/table.ts";
import { optionsOf } from "../../core/values.ts";
import { checkArray } from "../../gpu/array.ts";
import type { GpuArray } from "../../gpu/types.ts";
import { scanInto } from "../../parallel/scan.ts";
import { WORKGROUP_SIZE } from "../../run/shader.ts";
import type { Span } from "../../run/spans.ts";
import type { DrawType } from "../types.ts";
import { makeGuide, measureWeights, scaleWeights, SEARCH } from "./choice.wgsl.ts";
import type { Options } from "./laws.ts";
import { type Argument, checkList, checkNumbers, isArray } from "./parameters.ts";
import { type Draw, nextWords, runDraw } from "./sampler.ts";
import { destinationOf, DRAW_TYPES, filled, type Source, temporaryOf } from "./source.ts";

const WHAT = "choice's weights";
/** Their sums then fit the least binding that WebGPU allows. */
const MOST_WEIGHTS = 16_000_000;
const MOST_GUIDE_BITS = 20;

interface Weights {
  readonly type: DrawType;
  readonly length: number;
  span(): Span;
}

function checkWeights(source: Source, weights: unknown): Weights {
  if (isArray(weights)) {
    const array = checkArray(WHAT, weights, DRAW_TYPES, source.context);
    const { type, length } = array;
    if (length >= 1 && length <= MOST_WEIGHTS) return { type, length, span: () => array };
    throw new RangeError(`${WHAT} must have from 1 to ${MOST_WEIGHTS} values; got ${length}`);
  }
  const numbers = checkNumbers(WHAT, checkList(WHAT, weights, MOST_WEIGHTS), UNSIGNED, "f64");
  if (numbers.every((weight) => weight === 0)) throw new RangeError(`${WHAT} must not all be 0`);
  return { type: "f64", length: numbers.length, span: () => temporaryOf(source, numbers) };
}

const word = (name: string, value: number): Argument => (
  { input: { name, type: "u32" }, value: [value], rules: [] }
);

/** Makes the tables, which last until the batch ends. */
function drawFor({ context }: Source, { type, length, span }: Weights): Draw {
  const { recorder } = context;
  const [last, groups, weights] = [length - 1, Math.ceil(length / WORKGROUP_SIZE), span()];
  const indexBits = 32 - Math.clz32(last);
  const largest = recorder.temporary(4, { zeroed: true });
  const sums = recorder.temporary(8 * length);
  context.dispatch(measureWeights(type), groups, { last, weights, largest });
  const bits = 64 - indexBits;
  context.dispatch(scaleWeights(type), groups, { last, bits, weights, largest, whole: sums });
  scanInto(context, sums, sums, { type: "u64", op: "add", isExclusive: false });

  const guideBits = Math.min(MOST_GUIDE_BITS, Math.max(8, indexBits + 2));
  const [cells, shift] = [2 ** guideBits, 32 - guideBits];
  const guide = recorder.temporary(8 * cells);
  const sizes = { last: cells - 1, last_weight: last, shift };
  context.dispatch(makeGuide(), cells / WORKGROUP_SIZE, { ...sizes, sums, guide });
  return {
    label: "choice",
    given: [word("last_weight", last), word("shift", shift)],
    tables: { sums: { type: "vec2u", span: sums }, guide: { type: "vec2u", span: guide } },
    declarations: SEARCH,
    method: { words: 2, value: "search(word, guide[word.y >> given.shift], given.last_weight)" },
  };
}

export function choice(source: Source, n: unknown, given?: Options): GpuArray {
  const weights = checkWeights(source, optionsOf("choice", given, ["weights"]).weights);
  return filled(source, destinationOf(source, "choice", n, "u32"), (out) => {
    runDraw(source, drawFor(source, weights), out, nextWords(source, out.length));
  });
}
