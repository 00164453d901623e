import type { Figures } from "./figures.ts";

/** What a run stops for. */
export interface Targets {
  readonly errors: readonly (readonly [name: string, error: number])[];
  readonly minPaths: number;
}

/** Fewer paths give too rough a variance to stop on. */
const FIRST_LOOK = 2 ** 14;
const LEAST_GROWTH = 1.05;
const MOST_GROWTH = 4;
/** A rare event needs many hits, or a low count by chance would pass for a small error. */
const WAITING_GROWTH = 64;
/** An output that has not varied by now is given up on. */
const LAST_HOPE = 2 ** 28;

/** For each column with a target: its error over that, and whether it has varied. */
function standingsOf(
  { errors }: Targets,
  figures: Figures,
): { ratio: number; hasVaried: boolean }[] {
  return errors.flatMap(([name, target]) =>
    figures.outputs.find((output) => output.name === name)!.columns.map((column) => {
      const hasVaried = figures.values.hasVaried(column);
      // Were it counting a rare event in ones, a single hit would give it 1 / paths.
      const error = hasVaried
        ? figures.controlled(column)?.standardError ?? figures.errors.standardError(column)
        : 1 / figures.paths;
      return { ratio: error / target, hasVaried };
    })
  );
}

export function areMet(targets: Targets, figures: Figures): boolean {
  return standingsOf(targets, figures).every(({ ratio, hasVaried }) => hasVaried && ratio <= 1);
}

function pathsWanted(targets: Targets, figures: Figures): number {
  const { paths } = figures;
  const least = Math.max(FIRST_LOOK, targets.minPaths);
  if (paths < least) return least - paths;
  const standings = standingsOf(targets, figures).filter(({ hasVaried }) =>
    hasVaried || paths < LAST_HOPE
  );
  const shortfall = standings.reduce((most, { ratio }) => Math.max(most, ratio), 0);
  const isWaiting = standings.some(({ hasVaried }) => !hasVaried);
  if (shortfall <= 1 && !isWaiting) return 0;
  const growth = shortfall <= 1
    ? WAITING_GROWTH
    : Math.max(LEAST_GROWTH, Math.min(MOST_GROWTH, shortfall ** 2));
  return Math.min(Math.ceil(paths * (growth - 1)), isWaiting ? LAST_HOPE - paths : Infinity);
}

/**
 * How many more paths to run before looking at the errors again, or 0 to stop. It depends only on
 * the estimate, so a run stops at the same path whatever its timing.
 */
export function pathsToNextLook(targets: Targets, figures: Figures): number {
  const { paths, job } = figures;
  const more = pathsWanted(targets, figures);
  if (more === 0 || job.replicates === 1) return more;
  // Sobol points are balanced only in powers of two, and their error may fall fast.
  let look = FIRST_LOOK;
  while (look <= paths || look < targets.minPaths) look *= 2;
  return look - paths;
}
