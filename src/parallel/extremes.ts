import type { Target } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ScalarType } from "../core/values.ts";
import { blockCount, visitBlocks } from "./blocks.ts";
import { BLOCK_LENGTH, type BlockSpec } from "./blocks.wgsl.ts";
import { type Columns, reduceBlocks } from "./columns.ts";
import { ordering } from "./elements.wgsl.ts";
import { elementOfKey, keyRoutines } from "./keys.ts";

/** The least key, after an xor with `flip`. A float's identity is the key of a NaN. */
const leastKey = (type: ScalarType) => ({
  label: "reduce.min or max",
  params: { flip: "vec2u" },
  count: 1,
  type: "u64",
  operator: "min",
  declarations: keyRoutines(type) + ordering(type),
  visit: `let key = lw_ull(lw_ull_words(key_of(bits)) ^ params.flip);
  if (!is_nan(bits) && is_below(key, column0)) { column0 = key; }`,
} as const satisfies Columns);

/** The least or greatest element of `x`, which is not empty. NaN only if every element is. */
export async function extreme(
  x: DeviceArray<ScalarType>,
  which: "min" | "max",
): Promise<number | bigint> {
  const flip = which === "max" ? -1 : 0;
  const values = { flip: [flip, bytesOf(x.type) === 8 ? flip : 0] };
  const keys = new BigUint64Array(await reduceBlocks(x, leastKey(x.type), values));
  let least = keys[0];
  for (let block = 1; block < keys.length; block++) if (keys[block] < least) least = keys[block];
  return elementOfKey(x.type, least ^ BigInt(flip));
}

/** Each block's least key, and the first place in the block that has it. */
function firstLeast(target: Target, type: ScalarType) {
  const words = bytesOf(type) === 8 ? "least" : "vec2u(least, 0u)";
  return {
    label: "reduce.argmin or argmax",
    params: { flip: "u32" },
    arrays: { records: { type: "vec4u", access: "read_write" } },
    // A thread visits its elements in order.
    declarations: `${ordering(type)}
var<private> least: Bits;
var<private> place: u32;

fn visit(bits: Bits, index: u32) {
  let key = sort_key(bits, params.flip);
  place = select(place, index, precedes(key, least));
  least = select(least, key, precedes(key, least));
}`,
    isLong: target.software,
    before: "least = Bits(0xffffffffu);\n  place = start;",
    after: `let key = lw_ull_words(lw_block_reduce_min_u64(local_index, lw_ull(${words})));
  let first = lw_block_reduce_min_u32(local_index, select(end, place, all(key == ${words})));
  if (local_index == 0u) { records[block] = vec4u(key, first - start, 0u); }`,
  } as const satisfies BlockSpec;
}

/** The first index of what {@link extreme} gives. */
export async function indexOfExtreme(
  x: DeviceArray<ScalarType>,
  which: "min" | "max",
): Promise<number> {
  const { context } = x;
  const records = new BigUint64Array(
    await context.recorder.batch(() => {
      const { span: records, contents } = context.result(16 * blockCount(x.length));
      visitBlocks(x, firstLeast, undefined, { flip: which === "max" ? 2 ** 32 - 1 : 0, records });
      return contents;
    }),
  );
  let best = 0;
  for (let at = 2; at < records.length; at += 2) if (records[at] < records[best]) best = at;
  return best / 2 * BLOCK_LENGTH + Number(records[best + 1]);
}
