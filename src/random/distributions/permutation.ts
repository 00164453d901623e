// A uniform permutation, after Rao and Sandelius (1961, 1962): the indices are sorted by random
// labels, and those that share a label are then shuffled by Fisher and Yates's method.

import { submit } from "../../elementwise/submit.ts";
import { DeviceArray } from "../../gpu/array.ts";
import type { GpuArray } from "../../gpu/types.ts";
import { sortInto } from "../../parallel/sort.ts";
import { shader, WORKGROUP_SIZE } from "../../run/shader.ts";
import { partOf } from "../../run/spans.ts";
import { type Draw, runDraw } from "./sampler.ts";
import {
  checkPseudo,
  destinationOf,
  filled,
  KEY,
  nextKey,
  type Source,
  STREAMS,
} from "./source.ts";

/** Among 2^32 labels, the chance of a longer tie is below 10^-70. */
const LONGEST_TIE = 64;

const LABELS: Draw = { label: "permutation", given: [], method: { words: 1, value: "word" } };

/** The first thread of each tie shuffles it. The arrays reach past the dispatch's own elements. */
export const shuffleTies = shader(() => ({
  label: "permutation's ties",
  params: { first: "u32", begin: "u32", end: "u32", last: "u32" },
  arrays: {
    labels: { type: "u32", access: "read", startUnit: 4 },
    order: { type: "u32", access: "read_write", startUnit: 4 },
    ...KEY,
  },
  declarations: `${STREAMS}
fn label_at(k: u32) -> u32 { return labels[params.labels_start + k]; }`,
  main: `
  let head = params.begin + group * ${WORKGROUP_SIZE}u + local_index;
  if (head >= min(params.end, params.last)) { return; }
  let label = label_at(head);
  if (label_at(head + 1u) != label) { return; }
  if (head > 0u && label_at(head - 1u) == label) { return; }
  // The labels came from the streams under the key itself.
  var state = stream_of(~key[0], params.first + head);
  let start = params.order_start + head;
  for (var k = 1u; head + k <= params.last && label_at(head + k) == label; k++) {
    let other = start + random_below_u32(&state, k + 1u);
    let moved = order[other];
    order[other] = order[start + k];
    order[start + k] = moved;
  }`,
}));

export function permutation(source: Source, n: unknown): GpuArray {
  const to = destinationOf({ ...source, dimensions: 1 }, "permutation", n, "u32");
  checkPseudo(source, "permutation");
  const { context } = source;
  return filled(source, to, (order) => {
    const labels = DeviceArray.allocate(context, "u32", order.length);
    const key = nextKey(source);
    runDraw(source, LABELS, labels, { supply: "key", span: key });
    submit({ inputs: [], output: "u32", expression: "i" }, [], order);
    sortInto([labels, order], [labels, order], false);
    for (const [begin, end] of context.pieces(order.length, 8)) {
      const [first, stop] = [Math.max(0, begin - 1), Math.min(order.length, end + LONGEST_TIE)];
      context.dispatch(shuffleTies(), Math.ceil((end - begin) / WORKGROUP_SIZE), {
        first,
        begin: begin - first,
        end: end - first,
        last: stop - first - 1,
        labels: partOf(labels, 4 * first, 4 * stop),
        order: partOf(order, 4 * first, 4 * stop),
        key,
      });
    }
    labels.dispose();
  });
}
