// Reduces the rows or columns of a matrix. A pass gives each thread up to 32 elements of one line to
// join in order, and leaves a matrix of shorter lines, until each is one element.

import { wgsl } from "../../wgsl/template.ts";
import { checkChoice, checkInteger, checkOptions, show } from "../core/values.ts";
import { snapshotIfIn } from "../elementwise/apply.ts";
import { DeviceArray } from "../gpu/array.ts";
import { bytesOf } from "../gpu/types.ts";
import type { Context } from "../run/context.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { partOf, type Span } from "../run/spans.ts";
import { discardStep } from "../run/steps.ts";
import { checkOut, checkScalars, type Scalars } from "./checks.ts";
import { elementsOf } from "./elements.wgsl.ts";
import { type Fold, folding } from "./folds.wgsl.ts";
import type { AlongOptions } from "./types.ts";

const SHARE = 32;
/** Threads that take turns along a line, so that they load neighbouring elements together. */
const MOST_LANES = 32;

/** Elements in the shape [outer, length, inner], whose lines run along the middle. */
interface Lines {
  readonly outer: number;
  readonly length: number;
  readonly inner: number;
}

/** A thread whose elements began in an earlier window carries on from the result that it left. */
const shorten = shader((_, fold: Fold) => ({
  label: `reduce.along of ${fold.type}`,
  params: {
    ...{ length: "u32", inner: "u32", lanes: "u32", shorter: "u32", flip: "u32", divisor: "u32" },
    ...{ first: "u32", count: "u32", window_start: "u32", window_end: "u32" },
  },
  arrays: {
    elements: elementsOf(bytesOf(fold.type), "read"),
    results: elementsOf(bytesOf(fold.output), "read_write"),
  },
  declarations: `${folding(fold)}

// How many of the places first, first + stride and so on are below the limit, up to a thread's share.
fn steps_below(limit: u32, first: u32, stride: u32) -> u32 {
  return select(0u, min((limit - first - 1u) / stride + 1u, ${SHARE}u), first < limit);
}`,
  main: wgsl`
  let i = group * ${WORKGROUP_SIZE}u + local_index;
  if (i >= params.count) { return; }
  let own = (params.first + i) / params.inner;
  let part = own % params.shorter;
  let place = part / params.lanes * params.lanes * ${SHARE}u + part % params.lanes;
  let first = (own / params.shorter * params.length + place) * params.inner + (params.first + i) % params.inner;
  let stride = params.lanes * params.inner;
  let steps = steps_below(params.length, place, params.lanes);
  let begin = steps_below(params.window_start, first, stride);
  let end = min(steps, steps_below(params.window_end, first, stride));
  if ((begin >= end) & (steps > 0u)) { return; }

  let at = params.results_start + i;
  var total = empty();
  if ((begin > 0u) & (steps > 0u)) { total = ${
    fold.operator === "add" ? "" : "term"
  }(results[at]); }
  for (var k = begin; k < end; k++) {
    total = join(total, term(elements[params.elements_start + first + k * stride - params.window_start]));
  }
#if ${fold.operator === "add"}
  if ((end == steps) & (params.divisor > 1u)) {
    total = ddiv(double(total), uint2double_rn(params.divisor)).bits;
  }
#endif
  results[at] = result(total);`,
}));

/** Reduces `elements` into `out`. The last pass divides by `params.divisor`. It needs a batch. */
function reduceLines(
  context: Context,
  fold: Fold,
  [elements, out]: Span[],
  { outer, length, inner }: Lines,
  params: { flip: number; divisor: number },
): void {
  const lanes = inner >= MOST_LANES ? 1 : Math.min(MOST_LANES, Math.ceil(length / SHARE));
  const shorter = Math.ceil(length / (lanes * SHARE)) * lanes;
  const [bytes, resultBytes] = [bytesOf(fold.type), bytesOf(fold.output)];
  const isLast = shorter === 1;
  const results = isLast ? out : context.recorder.temporary(outer * shorter * inner * resultBytes);
  /** The first result of the threads among which `element` is shared. */
  const firstResultOf = (element: number) => {
    const place = Math.floor(element / inner);
    const stretch = Math.floor(place % length / (lanes * SHARE));
    return (Math.floor(place / length) * shorter + stretch * lanes) * inner;
  };
  context.recorder.add(discardStep(results));
  for (const [from, to] of context.pieces(outer * length * inner, bytes)) {
    const first = firstResultOf(from);
    const count = firstResultOf(to - 1) + lanes * inner - first;
    for (const [begin, end] of context.pieces(count, resultBytes)) {
      context.dispatch(shorten(fold), Math.ceil((end - begin) / WORKGROUP_SIZE), {
        ...{ length, inner, lanes, shorter, flip: params.flip },
        ...{ first: first + begin, count: end - begin, window_start: from, window_end: to },
        divisor: isLast ? params.divisor : 1,
        elements: partOf(elements, from * bytes, to * bytes),
        results: partOf(results, (first + begin) * resultBytes, (first + end) * resultBytes),
      });
    }
  }
  if (isLast) return;
  const lines = { outer, length: shorter, inner };
  reduceLines(context, { ...fold, type: fold.output }, [results, out], lines, params);
}

function linesOf({ length }: Scalars, { shape, axis }: AlongOptions): Lines {
  if (!Array.isArray(shape) || shape.length !== 2) {
    throw new TypeError(`reduce.along's shape must be [rows, columns]; got ${show(shape)}`);
  }
  const [rows, columns] = [0, 1].map((k) => checkInteger(`reduce.along's shape[${k}]`, shape[k]));
  if (rows * columns !== length) {
    throw new RangeError(
      `reduce.along's shape ${show(shape)} has ${
        rows * columns
      } elements, but the array has ${length}`,
    );
  }
  return checkChoice("reduce.along's axis", axis, [0, 1]) === 0
    ? { outer: 1, length: rows, inner: columns }
    : { outer: rows, length: columns, inner: 1 };
}

export function along(given: unknown, options: AlongOptions): Scalars {
  const x = checkScalars("The array of reduce.along", given);
  const { context, type } = x;
  checkOptions("reduce.along's options", options, ["shape", "axis", "op", "out"]);
  const lines = linesOf(x, options);
  const op = checkChoice("reduce.along's op", options.op, ["sum", "mean", "min", "max"]);
  const fold: Fold = op === "sum" || op === "mean"
    ? { operator: "add", type, output: "f64" }
    : { operator: "min", type, output: type };
  const count = lines.outer * lines.inner;
  if (lines.length === 0 && fold.operator === "min" && count > 0) {
    throw new RangeError(
      `reduce.along has no ${op} of an empty axis; the shape is ${show(options.shape)}`,
    );
  }
  const out = checkOut("reduce.along", options.out, context, fold.output, count);
  return context.recorder.batch(() => {
    const results = out ?? DeviceArray.allocate(context, fold.output, count);
    if (x.length === 0) return results.fill(op === "mean" ? NaN : 0);
    const params = {
      flip: op === "max" ? 2 ** 32 - 1 : 0,
      divisor: op === "mean" ? lines.length : 1,
    };
    reduceLines(context, fold, [snapshotIfIn(x, results), results], lines, params);
    return results;
  });
}
