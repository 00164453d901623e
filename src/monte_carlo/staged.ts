// Jobs that the model's own shader cannot sum: a stretch of paths is stored, then summed and counted.

import type { DeviceArray } from "../gpu/array.ts";
import { forEachSum } from "../gpu/tally.ts";
import { wordsOfParam } from "../kernel/params.ts";
import type { Dyadic } from "../parallel/dyadic.ts";
import { WORKGROUP_SIZE } from "../run/shader.ts";
import type { Span } from "../run/spans.ts";
import type { PathRange } from "./estimate_types.ts";
import {
  columnsOf,
  type Job,
  productsOf,
  type Series,
  seriesOf,
  sumAt,
  totalCount,
} from "./job.ts";
import { GRANULE, type Row } from "./layout.ts";
import type { Model } from "./model.ts";
import {
  type Inputs,
  maxStoredGranules,
  newTallies,
  storedRows,
  type Stretch,
  stretchesOf,
} from "./paths.ts";
import { bucketBits } from "./quantiles.ts";
import { dyadicOf, faultError, type Method } from "./round.ts";
import {
  bucketCounter,
  COUNTED_EACH,
  seriesAdder,
  TOTAL_WORDS,
  UNIT_POWER,
} from "./staged.wgsl.ts";

/** A round's counts, and its paths' places in it, fit a word. */
const MAX_ROUND_PATHS = 2 ** 31;
const LEAST_LANES = 32;
/** Few totals are each kept several times over, so that threads do not queue at them. */
const MOST_COPIES = 64;
const ENOUGH_TOTALS = 2048;

/** Each column's name, its type, and its place as the shader wants it. */
function columnsIn({ scalars, arrays }: Row) {
  return [...scalars, ...arrays].flatMap(({ name, type, length, at }) =>
    Array.from({ length: length ?? 1 }, (_, cell) => ({
      name: length ? `${name}[${cell}]` : name,
      type,
      place: type === "f32" ? 2 * (at + cell) + 1 : 2 * (at + 2 * cell),
    }))
  );
}

/** `inputs`, with the parameter called `name` moved by `step`. */
function bumped({ signature }: Model, inputs: Inputs, name: string, step: number): Inputs {
  const slot = signature.params.find((each) => each.name === name)!;
  const { buffer } = inputs.params[slot.field];
  const [value] = slot.type === "f32" ? new Float32Array(buffer) : new Float64Array(buffer);
  return {
    ...inputs,
    params: { ...inputs.params, [slot.field]: wordsOfParam(slot, value + step) },
  };
}

function countsIn(bytes: ArrayBuffer): Map<number, number> {
  const [words, counts] = [new Uint32Array(bytes), new Map<number, number>()];
  const half = words.length / 2;
  for (let at = 0; at < words.length; at++) {
    if (words[at] > 0) counts.set(at < half ? at : ~(at - half), words[at]);
  }
  return counts;
}

/** Where a round's results gather. */
interface Results {
  readonly places: Span;
  readonly totals: Span;
  /** For each column, first as it is and then under each bump: the complement of its first unfit path. */
  readonly faults: Span;
  readonly counts: readonly Span[];
}

export function stagedMethod(model: Model, inputs: Inputs, job: Job): Method {
  const { context, context: { recorder }, row } = model;
  const [columns, allSeries] = [columnsIn(row), seriesOf(job)];
  const copies = Math.max(1, Math.min(MOST_COPIES, Math.floor(ENOUGH_TOTALS / totalCount(job))));
  const lanes = Math.max(LEAST_LANES, job.replicates);

  function addSeries(
    series: Series,
    rows: Record<string, Span>,
    { begin, end }: Stretch,
    firstPath: number,
    results: Results,
  ): void {
    const { replicates, crossed, bump = -1 } = series;
    const products = productsOf(series);
    const threads = Math.ceil(end / GRANULE) * lanes * products;
    const first = {
      first_sum: series.start,
      first_product: sumAt(series, series.columns),
      first_fault: (bump + 1) * columns.length,
    };
    context.dispatch(
      seriesAdder(series.kind, series.isPaired),
      Math.ceil(threads / WORKGROUP_SIZE),
      {
        ...{
          begin,
          end,
          threads,
          lanes,
          replicates,
          crossed,
          products,
          copies,
          first_path: firstPath,
          row_words: row.words,
        },
        ...first,
        ...rows,
        ...results,
      },
    );
  }

  function count(rows: Span, { begin, end }: Stretch, results: Results): void {
    job.quantiles.forEach(([name, isF32], at) => {
      const word = row.scalars[job.names.indexOf(name)].at + Number(!isF32);
      const groups = Math.ceil((end - begin) / (WORKGROUP_SIZE * COUNTED_EACH));
      context.dispatch(bucketCounter(isF32), groups, {
        begin,
        end,
        row_words: row.words,
        word,
        rows,
        counts: results.counts[at],
      });
    });
  }

  function submit(
    range: PathRange,
    granules: number,
    tallies: readonly DeviceArray<"tally">[],
    results: Results,
  ): void {
    // What bumped paths tally is thrown away.
    const spare = job.bumps.length > 0 ? newTallies(model) : [];
    for (const stretch of stretchesOf(range, GRANULE, granules)) {
      const firstPath = stretch.base - (range[0] - range[0] % GRANULE);
      const add = (bump: number | undefined, rows: Record<string, Span>) => {
        for (const series of allSeries) {
          if (series.bump === bump) addSeries(series, rows, stretch, firstPath, results);
        }
      };
      // A submit each, so that a display gets its turn between them.
      recorder.batch(() => {
        const middle = storedRows(model, inputs, tallies, stretch);
        add(undefined, { middle });
        count(middle, stretch, results);
        job.bumps.forEach(([name, step], bump) =>
          recorder.batch(() => {
            const [up, down] = [step, -step].map((by) =>
              storedRows(model, bumped(model, inputs, name, by), spare, stretch)
            );
            add(bump, { up, middle, down });
          })
        );
      });
    }
    for (const tally of spare) tally.dispose();
  }

  async function run(range: PathRange, granules: number, tallies: readonly DeviceArray<"tally">[]) {
    const zeroed = (words: number) => recorder.allocate(4 * words, { zeroed: true });
    const results: Results = {
      places: recorder.upload(Uint32Array.from(columns, ({ place }) => place)),
      totals: zeroed(totalCount(job) * copies * TOTAL_WORDS),
      faults: zeroed(columnsOf(job) * (1 + job.bumps.length)),
      counts: job.quantiles.map(([, isF32]) => zeroed(2 ** (1 + bucketBits(isF32)))),
    };
    submit(range, granules, tallies, results);
    const wanted = [results.totals, results.faults, ...results.counts];
    const readings = wanted.map((span) => context.read(span));
    for (const span of [results.places, ...wanted]) recorder.release(span);

    const [totalBytes, faultBytes, ...counts] = await Promise.all(readings);
    const faults = new Uint32Array(faultBytes);
    const first = faults.reduce((most, fault) => Math.max(most, fault));
    if (first !== 0) {
      const at = faults.indexOf(first);
      const { name, type } = columns[at % columns.length];
      const path = range[0] - range[0] % GRANULE + (~first >>> 0);
      throw faultError(
        name,
        type,
        path,
        inputs.sampling.kind !== "plain",
        job.bumps[Math.floor(at / columns.length) - 1]?.[0],
      );
    }
    const totals: Dyadic[] = [];
    forEachSum(
      new Uint32Array(totalBytes),
      totalCount(job),
      TOTAL_WORDS,
      TOTAL_WORDS,
      (sign, words) => totals.push(dyadicOf(sign, words, TOTAL_WORDS, UNIT_POWER)),
    );
    return { totals, counts: counts.map(countsIn) };
  }

  return {
    blockPaths: GRANULE,
    maxDispatchBlocks: maxStoredGranules(model),
    maxRoundPaths: MAX_ROUND_PATHS,
    run,
  };
}
