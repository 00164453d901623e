import type { Request } from "./options.ts";
import type { Estimate } from "./types.ts";

/** Fewer paths give too rough a variance to stop on. */
const FIRST_LOOK = 2 ** 14;
const LEAST_GROWTH = 1.05;
const MOST_GROWTH = 4;

/**
 * How many more paths to run before looking at the errors again, or 0 to stop. It depends only on
 * the estimate, so a run stops at the same path whatever its timing.
 */
export function pathsToNextLook(targets: Request["targets"], { paths, outputs }: Estimate): number {
  if (targets.length === 0) return Infinity;
  if (paths < FIRST_LOOK) return FIRST_LOOK - paths;
  const shortfall = Math.max(...targets.map(([name, target]) => {
    // An output that has not varied may count a rare event. One hit would give it this error.
    const error = outputs[name].standardError || 1 / paths;
    return error / target;
  }));
  if (shortfall <= 1) return 0;
  return Math.ceil(paths * (Math.max(LEAST_GROWTH, Math.min(MOST_GROWTH, shortfall ** 2)) - 1));
}
