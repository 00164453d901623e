import { checkArity } from "../core/arity.ts";
import { checkChoice, optionsOf, type ScalarType } from "../core/values.ts";
import { snapshotIfIn } from "../elementwise/apply.ts";
import { DeviceArray } from "../gpu/array.ts";
import { bytesOf, type GpuArray } from "../gpu/types.ts";
import { type Shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { partOf } from "../run/spans.ts";
import { discardStep } from "../run/steps.ts";
import { checkOut, checkScalars, type Scalars } from "./checks.ts";
import { searchShader, takeShader } from "./gather.wgsl.ts";

/** The element types that can be indices. */
export type IndexType = "i32" | "u32" | "i64" | "u64";

/** Options of {@link searchsorted}. */
export interface SearchOptions {
  /** Whether a value goes before the elements that equal it, the default, or after them. */
  side?: "left" | "right";
  /** The array to fill and return. */
  out?: GpuArray<"u32">;
}

/** Runs `shader` on each piece of `queries` against each window of `x`, which is not empty. */
function lookUp(shader: Shader, x: Scalars, queries: Scalars, out: Scalars, params: object): void {
  const { context } = x;
  const [elements, asked] = [snapshotIfIn(x, out), snapshotIfIn(queries, out)];
  const [elementBytes, queryBytes, resultBytes] = [x, queries, out].map(({ type }) =>
    bytesOf(type)
  );
  context.recorder.add(discardStep(out));
  for (const [begin, end] of context.pieces(out.length, Math.max(queryBytes, resultBytes))) {
    for (const [from, to] of context.pieces(x.length, elementBytes)) {
      context.dispatch(shader, Math.ceil((end - begin) / WORKGROUP_SIZE), {
        ...params,
        count: end - begin,
        window_start: from,
        window_length: to - from,
        queries: partOf(asked, begin * queryBytes, end * queryBytes),
        elements: partOf(elements, from * elementBytes, to * elementBytes),
        results: partOf(out, begin * resultBytes, end * resultBytes),
      });
    }
  }
}

/**
 * The elements of `x` at `indices`, of which negative ones count from the end, as in NumPy. An index
 * out of range fails the work. `out` may be `x`.
 *
 * @example
 * ```ts
 * import { openGpu, take } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float32Array.of(10, 20, 30));
 * console.log(await take(x, gpu.upload(Int32Array.of(1, 1, -1))).read()); // 20, 20, 30
 * ```
 */
export function take<T extends ScalarType>(
  x: GpuArray<T>,
  indices: GpuArray<IndexType>,
  out?: GpuArray<NoInfer<T>>,
): GpuArray<T> {
  checkArity("take", arguments, 3);
  const elements = checkScalars<T>("The array of take", x);
  const { context, type, length: total } = elements;
  const places = checkScalars("The indices of take", indices, context, [
    "i32",
    "u32",
    "i64",
    "u64",
  ]);
  const given = checkOut("take", out, context, type, places.length);
  if (total === 0 && places.length > 0) {
    throw new RangeError(`Cannot take ${places.length} elements from an empty array`);
  }
  return context.recorder.batch(() => {
    const results = given ?? DeviceArray.allocate(context, type, places.length);
    lookUp(takeShader(bytesOf(type), places.type), elements, places, results, { total });
    return results;
  });
}

/**
 * For each element of `x`, the index at which it would go into `sorted`, which is in ascending
 * order. As in NumPy, the zeros are equal and NaN is last.
 *
 * @example
 * ```ts
 * import { openGpu, searchsorted } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using edges = gpu.upload(Float32Array.of(1, 2, 3));
 * console.log(await searchsorted(edges, gpu.upload(Float32Array.of(2, 2.5))).read()); // 1, 2
 * ```
 */
export function searchsorted<T extends ScalarType>(
  sorted: GpuArray<T>,
  x: GpuArray<NoInfer<T>>,
  options?: SearchOptions,
): GpuArray<"u32"> {
  checkArity("searchsorted", arguments, 3);
  const elements = checkScalars("The sorted array of searchsorted", sorted);
  const { context, type } = elements;
  const queries = checkScalars("The values of searchsorted", x, context, [type]);
  const { side = "left", out } = optionsOf("searchsorted", options, ["side", "out"]);
  checkChoice("searchsorted's side", side, ["left", "right"]);
  const given = checkOut("searchsorted", out, context, "u32", queries.length);
  return context.recorder.batch(() => {
    const results = given ?? DeviceArray.allocate(context, "u32", queries.length);
    if (elements.length === 0) return results.fill(0);
    lookUp(searchShader(type), elements, queries, results, { is_right: Number(side === "right") });
    return results;
  });
}
