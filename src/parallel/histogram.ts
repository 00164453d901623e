import { type Target, wgsl } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { WORKGROUP_SIZE } from "../run/shader.ts";
import { checkFinite, checkInteger, checkOptions, type ScalarType, show } from "../core/values.ts";
import { visitBlocks } from "./blocks.ts";
import type { BlockSpec } from "./blocks.wgsl.ts";
import { edgesOf } from "./edges.ts";
import { keyRoutines } from "./keys.ts";
import type { HistogramOptions } from "./types.ts";

const MAX_BINS = 2 ** 22;
/** Up to this many bins are counted in workgroup memory first. */
const LOCAL_BINS = 2048;

/** An f32 near the element. It only steers a guess, so it may be nonsense out of range. */
const ROUGHLY: Record<ScalarType, string> = {
  f32: "bitcast<f32>(bits)",
  i32: "f32(i32(bits))",
  u32: "f32(bits)",
  i64: "f32(i32(bits.y)) * 0x1p32f + f32(bits.x)",
  u64: "f32(bits.y) * 0x1p32f + f32(bits.x)",
  f64: "bitcast<f32>((bits.y & 0x80000000u) | ((bits.y - 0x38000000u) << 3u) | (bits.x >> 29u))",
};

/** The origin and the bins per unit make a first guess at the bin. */
function histogramSpec(target: Target, type: ScalarType, isLocal: boolean) {
  const declarations = wgsl`
#if ${isLocal}
var<workgroup> local_counts: array<atomic<u32>, ${LOCAL_BINS}>;
#endif
${keyRoutines(type)}

fn visit(bits: Bits, index: u32) {
  let bins = params.bins;
  let key = key_of(bits);
  var bin = min(u32(max((${
    ROUGHLY[type]
  } - params.origin) * params.bins_per_unit, 0.0)), bins - 1u);
  if (is_below(key, key_of(edges[bin])) || !is_below(key, key_of(edges[bin + 1u]))) {
    if (is_below(key, key_of(edges[0])) || is_below(key_of(edges[bins]), key)) { return; }
    bin = 0u;
    for (var above = bins; above - bin > 1u;) {
      let middle = (bin + above) / 2u;
      if (is_below(key, key_of(edges[middle]))) { above = middle; } else { bin = middle; }
    }
  }
  atomicAdd(&${isLocal ? "local_counts" : "counts"}[bin], 1u);
}`;
  const after = wgsl`
#if ${isLocal}
  workgroupBarrier();
  for (var bin = local_index; bin < params.bins; bin += ${WORKGROUP_SIZE}u) {
    let count = atomicLoad(&local_counts[bin]);
    if (count > 0u) { atomicAdd(&counts[bin], count); }
  }
#endif`;
  return {
    label: "reduce.histogram",
    params: { bins: "u32", origin: "f32", bins_per_unit: "f32" },
    arrays: {
      counts: { type: "atomic<u32>", access: "read_write" },
      edges: { type: "Bits", access: "read" },
    },
    declarations,
    isLong: target.software,
    after,
  } as const satisfies BlockSpec;
}

function checkBins(type: ScalarType, options: HistogramOptions<number | bigint>): void {
  const { min, max, bins } = checkOptions("A histogram's options", options, ["min", "max", "bins"]);
  const isExact = (type === "i64" || type === "u64") &&
    (typeof min === "bigint" || typeof max === "bigint");
  for (const [name, bound] of Object.entries({ min, max })) {
    const what = `A histogram's ${name}`;
    if (!isExact) checkFinite(what, bound);
    else if (typeof bound !== "bigint") checkInteger(what, bound, Number.MIN_SAFE_INTEGER);
  }
  if (min >= max) {
    throw new RangeError(
      `A histogram's min must be below its max; got ${show(min)} and ${show(max)}`,
    );
  }
  checkInteger("A histogram's bins", bins, 1, MAX_BINS);
}

/** Counts by comparing elements with a table of edges, so no rounding can move one to another bin. */
export function histogram(
  x: DeviceArray<ScalarType>,
  options: HistogramOptions<number | bigint>,
): Promise<Uint32Array> {
  const { context, context: { recorder }, type } = x;
  checkBins(type, options);
  const { min, max, bins } = options;
  const edges = edgesOf(type, options);
  const reached = edges.length - 1;
  return recorder.batch(() => {
    const { span: counts, contents } = context.result(4 * bins);
    if (reached > 0) {
      visitBlocks(x, histogramSpec, bins <= LOCAL_BINS, {
        bins: reached,
        origin: Number(min),
        bins_per_unit: bins / (Number(max) - Number(min)),
        counts,
        edges: recorder.untilBatchEnds(recorder.upload(edges)),
      });
    }
    return contents.then((bytes) => new Uint32Array(bytes));
  });
}
