import { DeviceArray } from "../gpu/array.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { partOf } from "../run/spans.ts";
import type { PathRange } from "./estimate_types.ts";
import { GRANULE, wordsIn } from "./layout.ts";
import type { Model } from "./model.ts";
import { type Inputs, maxStoredGranules, newTallies, storedRows, stretchesOf } from "./paths.ts";

/** The paths of one dispatch, which nothing times: about a thousandth of a GPU's second, if short. */
const MOST_GRANULES = 256;

const gather = shader(() => ({
  label: "a model's sample",
  params: { count: "u32", width: "u32", first: "u32", row_words: "u32" },
  arrays: {
    rows: { type: "u32", access: "read" },
    words: { type: "u32", access: "write", startUnit: 4 },
  },
  main: `
  let i = group * ${WORKGROUP_SIZE}u + local_index;
  if (i >= params.count) { return; }
  words[params.words_start + i] = rows[params.first + i / params.width * params.row_words + i % params.width];`,
}));

/** Each output's values over `range`, in new arrays. What the paths tally is thrown away. */
export function sampleOf(
  model: Model,
  inputs: Inputs,
  range: PathRange,
): Record<string, DeviceArray> {
  const { context, context: { recorder, scopes }, row } = model;
  const fields = [...row.scalars, ...row.arrays];
  model.under(inputs.sampling.kind);
  const sampled = (): DeviceArray[] => {
    const arrays = fields.map(({ type, length = 1 }) =>
      DeviceArray.allocate(context, type, length * (range[1] - range[0]))
    );
    const tallies = newTallies(model);
    for (
      const stretch of stretchesOf(
        range,
        GRANULE,
        Math.min(MOST_GRANULES, maxStoredGranules(model)),
      )
    ) {
      const { base, begin, end } = stretch;
      recorder.batch(() => {
        const rows = storedRows(model, inputs, tallies, stretch);
        fields.forEach((field, at) => {
          const width = wordsIn(field);
          const [count, start] = [width * (end - begin), 4 * width * (base + begin - range[0])];
          const words = partOf(arrays[at], start, start + 4 * count);
          const first = begin * row.words + field.at;
          context.dispatch(gather(), Math.ceil(count / WORKGROUP_SIZE), {
            count,
            width,
            first,
            row_words: row.words,
            rows,
            words,
          });
        });
      });
    }
    return arrays;
  };
  // The scope frees the tallies, and all else if an array is too large.
  const arrays = scopes.run(sampled, (value) => Array.isArray(value) ? value : []);
  return Object.fromEntries(fields.map(({ name }, at) => [name, arrays[at]]));
}
