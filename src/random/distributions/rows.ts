// The draws whose values are rows.

import { FINITE, SHAPE } from "../../../wgsl/random/laws/table.ts";
import { optionsOf } from "../../core/values.ts";
import type { DeviceArray } from "../../gpu/array.ts";
import { bytesOf, type GpuArray } from "../../gpu/types.ts";
import { WORKGROUP_SIZE } from "../../run/shader.ts";
import { partOf, type Span } from "../../run/spans.ts";
import type { DrawType } from "../types.ts";
import { checkCovariance, factorOf, MOST_COLUMNS } from "./covariance.ts";
import type { Options } from "./laws.ts";
import { checkList, checkNumbers, rounded } from "./parameters.ts";
import { correlate, dirichletRows } from "./rows.wgsl.ts";
import {
  checkPseudo,
  destinationOf,
  DRAW_TYPES,
  filled,
  isQuasi,
  nextKey,
  type Source,
  temporaryOf,
  typeOf,
} from "./source.ts";
import { normalTransform } from "./transform.ts";

/** A thread makes a row, and its loops must stay under the 65535 steps that some drivers allow. */
const MOST_SHARES = 4096;
/** Half of the least binding that WebGPU allows. */
const PIECE_BYTES = 2 ** 26;

const tableOf = (source: Source, type: DrawType, values: Float64Array): Span =>
  temporaryOf(source, type === "f32" ? Float32Array.from(values) : values);

/** `out` in pieces of whole rows. All but the last have an even number, as normals come in pairs. */
function* piecesOf(out: DeviceArray<DrawType>, columns: number) {
  const rowBytes = columns * bytesOf(out.type);
  const [total, step] = [out.length / columns, 2 * Math.floor(PIECE_BYTES / rowBytes / 2)];
  for (let first = 0; first < total; first += step) {
    const rows = Math.min(step, total - first);
    yield { first, rows, results: partOf(out, first * rowBytes, (first + rows) * rowBytes) };
  }
}

/** The means, and then the covariance's factor a column at a time. */
function termsOf({ mean, covariance }: Options, type: DrawType): [Float64Array, number] {
  const rows = checkCovariance(covariance);
  const size = rows.length;
  const terms = new Float64Array(size * (size + 1));
  if (mean !== undefined) {
    const what = "multivariateNormal's mean";
    const means = checkNumbers(what, checkList(what, mean, MOST_COLUMNS), FINITE, type);
    if (means.length !== size) {
      throw new RangeError(`${what} has ${means.length} values, and its covariance ${size} rows`);
    }
    terms.set(means);
  }
  factorOf(rows).forEach((value, at) => {
    terms[size * (1 + at % size) + Math.floor(at / size)] = value;
  });
  const large = rows.findIndex((row, r) => rounded(Math.sqrt(row[r]), type) === Infinity);
  if (large < 0) return [terms, size];
  throw new RangeError(
    `multivariateNormal's deviations must be finite as an f32; variance ${large} is ${
      rows[large][large]
    }`,
  );
}

export function multivariateNormal(source: Source, n: unknown, given?: Options): GpuArray {
  const call = "multivariateNormal";
  const options = optionsOf(call, given, ["mean", "covariance", "type"]);
  const type = typeOf(call, n, options.type, DRAW_TYPES);
  const [values, columns] = termsOf(options, type);
  const { context, kind, stream, dimensions } = source;
  if (isQuasi(source) && dimensions !== columns) {
    throw new RangeError(
      `${call} takes one point of ${kind.name} a row, so needs ${columns} dimensions; got ${dimensions}`,
    );
  }
  return filled(source, destinationOf(source, call, n, type, columns), (out) => {
    const terms = tableOf(source, type, values);
    const room = context.recorder.temporary(Math.min(out.byteLength, PIECE_BYTES));
    for (const { rows, results } of piecesOf(out, columns)) {
      const normals = partOf(room, 0, results.byteLength);
      stream.fill(normalTransform(kind.format, "normal", type, 0, 1), normals);
      // Sobol points come a dimension at a time.
      const [row_step, column_step] = isQuasi(source) ? [1, rows] : [columns, 1];
      const sizes = { count: rows * columns, columns, row_step, column_step };
      const groups = Math.ceil(sizes.count / WORKGROUP_SIZE);
      context.dispatch(correlate(type), groups, { ...sizes, results, normals, terms });
    }
  });
}

export function dirichlet(source: Source, n: unknown, given?: Options): GpuArray {
  const options = optionsOf("dirichlet", given, ["alpha", "type"]);
  const type = typeOf("dirichlet", n, options.type, DRAW_TYPES);
  const what = "dirichlet's alpha";
  const shapes = checkNumbers(what, checkList(what, options.alpha, MOST_SHARES), SHAPE, type);
  checkPseudo(source, "dirichlet");
  const columns = shapes.length;
  const shrinks = Number(shapes.some((shape) => shape < 1));
  return filled(source, destinationOf(source, "dirichlet", n, type, columns), (out) => {
    const fixed = { columns, shrinks, alpha: tableOf(source, type, shapes), key: nextKey(source) };
    for (const piece of piecesOf(out, columns)) {
      const groups = Math.ceil(piece.rows / WORKGROUP_SIZE);
      source.context.dispatch(dirichletRows(type), groups, { ...fixed, ...piece });
    }
  });
}
