// A uniform permutation: the indices in the order of random labels. A radix sort takes the labels'
// high bits, until few indices share them, and each index then finds its place among those few.

import { submit } from "../../elementwise/submit.ts";
import { DeviceArray } from "../../gpu/array.ts";
import type { GpuArray } from "../../gpu/types.ts";
import { sortHighBits } from "../../parallel/sort.ts";
import { DIGIT_BITS } from "../../parallel/sort.wgsl.ts";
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

/** At most this many indices share their sorted bits, on average. */
const MEAN_RUN = 4;
/** The chance that a given run is longer is below 10^-53. */
const LONGEST_RUN = 64;

const LABELS: Draw = { label: "permutation", given: [], method: { words: 1, value: "word" } };

/** Places the indices from `begin` to `end`. The arrays reach past those, to the ends of their runs. */
export const placeInRuns = shader(() => ({
  label: "a permutation's last step",
  params: { begin: "u32", end: "u32", last: "u32", unsorted_bits: "u32" },
  arrays: {
    labels: { type: "u32", access: "read", startUnit: 4 },
    indices: { type: "u32", access: "read", startUnit: 4 },
    order: { type: "u32", access: "read_write", startUnit: 4 },
    ...KEY,
  },
  declarations: `${STREAMS}
fn label_at(k: u32) -> u32 { return labels[params.labels_start + k]; }

// More of a label. Philox is a bijection, so no two are equal.
fn tie_breaker(k: u32) -> vec4u {
  var state = stream_of(~key[0], indices[params.indices_start + k]);
  return curand4(&state);
}

fn wins_tie(a: u32, b: u32) -> bool {
  let x = tie_breaker(a);
  let y = tie_breaker(b);
  return select(lw_less64(x.xy, y.xy), lw_less64(x.zw, y.zw), all(x.xy == y.xy));
}`,
  main: `
  let own = params.begin + group * ${WORKGROUP_SIZE}u + local_index;
  if (own >= params.end) { return; }
  let label = label_at(own);
  var place = own;
  var has_tie = false;
  var reach = 1u;
  loop {
    let left = label_at(own - min(reach, own));
    let right = label_at(min(own + reach, params.last));
    let has_left = (reach <= own) & ((left ^ label) >> params.unsorted_bits == 0u);
    let has_right = (reach <= params.last - own) & ((right ^ label) >> params.unsorted_bits == 0u);
    if (!(has_left | has_right)) { break; }
    place += u32(has_right & (right < label)) - u32(has_left & (left > label));
    has_tie |= (has_left & (left == label)) | (has_right & (right == label));
    reach++;
  }
  if (has_tie) {
    for (var other = own - min(reach, own); other <= min(own + reach, params.last); other++) {
      if (other == own || label_at(other) != label) { continue; }
      place += u32(wins_tie(other, own)) - u32(other < own);
    }
  }
  order[params.order_start + place] = indices[params.indices_start + own];`,
}));

export function permutation(source: Source, n: unknown): GpuArray {
  const to = destinationOf({ ...source, dimensions: 1 }, "permutation", n, "u32");
  checkPseudo(source, "permutation");
  const { context } = source;
  return filled(source, to, (order) => {
    const { length } = order;
    const drawn = DeviceArray.allocate(context, "u32", length);
    const key = nextKey(source);
    runDraw(source, LABELS, drawn, { supply: "key", span: key });
    submit({ inputs: [], output: "u32", expression: "i" }, [], order);
    const digits = Math.max(1, Math.ceil(Math.log2(length / MEAN_RUN) / DIGIT_BITS));
    const unsorted_bits = 32 - DIGIT_BITS * digits;
    const [moved, indices] = sortHighBits([drawn, order], [drawn, order], unsorted_bits);
    const labels = digits % 2 === 1 ? moved : drawn;
    if (labels === drawn) context.recorder.copy(order, indices);
    for (const [begin, end] of context.pieces(length, 8)) {
      const [first, stop] = [Math.max(0, begin - LONGEST_RUN), Math.min(length, end + LONGEST_RUN)];
      context.dispatch(placeInRuns(), Math.ceil((end - begin) / WORKGROUP_SIZE), {
        begin: begin - first,
        end: end - first,
        last: stop - first - 1,
        unsorted_bits,
        labels: partOf(labels, 4 * first, 4 * stop),
        indices: partOf(indices, 4 * first, 4 * stop),
        order: partOf(order, 4 * first, 4 * stop),
        key,
      });
    }
    drawn.dispose();
  });
}
