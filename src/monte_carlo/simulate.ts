import { roundUp } from "../run/spans.ts";
import { estimateOf } from "./estimate.ts";
import type { AnyEstimate } from "./estimate_types.ts";
import { Figures } from "./figures.ts";
import { fingerprintsOf } from "./fingerprint.ts";
import type { Job } from "./job.ts";
import { GRANULE } from "./layout.ts";
import type { Model } from "./model.ts";
import type { Request } from "./options.ts";
import { Pace } from "./pace.ts";
import type { Inputs } from "./paths.ts";
import { missingFrom, pathsIn } from "./ranges.ts";
import { runRound, summingMethod } from "./round.ts";
import { stagedMethod } from "./staged.ts";
import { areMet, pathsToNextLook } from "./stopping.ts";
import { addTotals, checkSameJob, emptyTotals } from "./totals.ts";

/** Other values may make paths far longer, so a model's pace is reused only where just the seed differs. */
const paces = new WeakMap<Model, { work: string; pace: Pace }>();

/** Whether the model's own shader gives all that `job` needs. It lets tiny f64 covariances underflow. */
function isSummedAsItRuns(model: Model, { sampling }: Inputs, job: Job): boolean {
  const fitsDoubles = job.controls.length > 0 &&
    model.row.scalars.some(({ type }) => type === "f64");
  return model.under(sampling.kind).canSum && job.bumps.length + job.quantiles.length === 0 &&
    !fitsDoubles;
}

async function timeOfWait({ context, context: { recorder } }: Model): Promise<number> {
  const start = performance.now();
  await recorder.batch(() => context.read(recorder.temporary(4)));
  return performance.now() - start;
}

/** Runs a job, round by round, until its paths are done or its targets met. `checkUsable` throws to stop it. */
export async function simulate(
  model: Model,
  inputs: Inputs,
  job: Job,
  request: Request,
  checkUsable: () => void,
): Promise<AnyEstimate> {
  const { range, earlier, targets, onProgress, signal } = request;
  const method = isSummedAsItRuns(model, inputs, job)
    ? summingMethod(model, inputs)
    : stagedMethod(model, inputs, job);
  const { work, fingerprint } = await fingerprintsOf(
    model,
    inputs,
    job,
    earlier?.totals.fingerprint,
  );
  if (paces.get(model)?.work !== work) {
    paces.set(model, { work, pace: new Pace(method.maxDispatchBlocks) });
  }
  const { pace } = paces.get(model)!;
  let totals = emptyTotals(fingerprint, job);
  if (earlier) {
    checkSameJob(`The estimate to ${earlier.counts ? "resume" : "skip"}`, earlier.totals, totals);
  }
  if (earlier?.counts) totals = earlier.totals;
  signal?.throwIfAborted();

  const hasTargets = targets.errors.length > 0;
  const result = () => estimateOf(totals, { converged: areMet(targets, new Figures(totals)) });
  // A resumed run looks where the one that it goes on from would have.
  let untilLook = earlier?.counts ? earlier.nextLook! - pathsIn(totals.ranges) : 0;
  for (let [begin, rangeEnd] of missingFrom(range, earlier?.totals.ranges ?? [])) {
    while (begin < rangeEnd) {
      untilLook ||= hasTargets ? pathsToNextLook(targets, new Figures(totals)) : Infinity;
      if (untilLook === 0) return result();
      const look = Math.min(rangeEnd, roundUp(begin + untilLook, GRANULE));

      checkUsable();
      for (const { slot, array } of inputs.arrays) array.checkUsable(`The array ${slot.name}`);
      const { blockPaths, maxRoundPaths } = method;
      const { dispatchBlocks, roundBlocks } = pace.plan(!!(onProgress ?? signal));
      const end = Math.min(
        look,
        begin - begin % blockPaths + Math.min(maxRoundPaths, roundBlocks * blockPaths),
      );
      const start = performance.now();
      const sums = await runRound(model, method, [begin, end], dispatchBlocks);
      pace.record((end - begin) / blockPaths, performance.now() - start);
      totals = addTotals([totals, { ...totals, ...sums, ranges: [[begin, end]] }]);
      [begin, untilLook] = [end, look - end];
      if (begin < rangeEnd && pace.needsWait) pace.recordWait(await timeOfWait(model));

      const isOnTheWay = hasTargets && untilLook > 0;
      await onProgress?.(
        isOnTheWay
          ? estimateOf(totals, { nextLook: pathsIn(totals.ranges) + untilLook })
          : estimateOf(totals),
      );
      signal?.throwIfAborted();
    }
  }
  return result();
}
