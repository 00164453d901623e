import { type Target, wgsl } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { WORKGROUP_SIZE } from "../gpu/context.ts";
import type { ScalarType } from "../kernel/types.ts";
import { checkFinite, checkInteger, checkOptions, encodeValue, show } from "../core/values.ts";
import { blockSteps } from "./blocks.ts";
import type { BlockShader } from "./blocks.wgsl.ts";
import { edgesOf } from "./edges.ts";
import { keyRoutines } from "./keys.ts";
import { reserveResult } from "./mailbox.ts";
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

/** Its options are the number of bins, then the f32 origin and bins per unit of a first guess. */
function histogramShader(target: Target, type: ScalarType, isLocal: boolean): BlockShader {
  const declarations = wgsl`
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(3) var<storage> edges: array<Bits>;
#if ${isLocal}
var<workgroup> local_counts: array<atomic<u32>, ${LOCAL_BINS}>;
#endif
${keyRoutines(type)}

fn visit(bits: Bits) {
  let bins = job.options.x;
  let key = key_of(bits);
  let line = bitcast<vec2f>(job.options.yz);
  var bin = min(u32(max((${ROUGHLY[type]} - line.x) * line.y, 0.0)), bins - 1u);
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
  for (var bin = local_index; bin < job.options.x; bin += ${WORKGROUP_SIZE}u) {
    let count = atomicLoad(&local_counts[bin]);
    if (count > 0u) { atomicAdd(&counts[bin], count); }
  }
#endif`;
  return { declarations, access: ["read_write", "read"], isLong: target.software, after };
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
  const { context, type } = x;
  checkBins(type, options);
  const { min, max, bins } = options;
  const edges = edgesOf(type, options);
  const reached = edges.length - 1;
  const isLocal = bins <= LOCAL_BINS;
  const table = context.scratch(edges.byteLength);
  context.write(table, 0, edges);
  const line = [Number(min), bins / (Number(max) - Number(min))]
    .map((value) => encodeValue("A guess", value, "f32")[0]);
  const { binding, result } = reserveResult(context, 4 * bins);
  const pass = {
    name: `a ${isLocal ? "small" : "large"} histogram`,
    shader: (target: Target) => histogramShader(target, type, isLocal),
    options: [reached, ...line],
    bindings: [binding, { buffer: table }],
  };
  if (reached > 0) context.dispatchAll(blockSteps(x, pass));
  context.buffers.release(table);
  return result.then((bytes) => new Uint32Array(bytes));
}
