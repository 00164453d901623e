import type { Target } from "../../wgsl/template.ts";
import type { Program } from "../lang/program.ts";
import { GRANULE } from "./layout.ts";

/** How a workgroup runs its paths. It depends on the model and adapter, never on timing. */
export interface Block {
  /** The paths that one workgroup sums. */
  readonly paths: number;
  readonly threads: 32 | 256;
  /** How many paths a thread runs in one pass of its loop. If more than 1, it may run spare ones. */
  readonly together: number;
}

/** The most operations in all copies of a model together, which must still compile quickly. */
const MOST_IN_COPIES = 4000;

/** How many paths of a short model go in one pass. A spare one must have no effect. */
function copiesOf(target: Target, program: Program): number {
  const writes = program.globals.some((each) =>
    each.memory?.space === "storage" && program.writeOf(each)
  );
  if (writes) return 1;
  const [choices, most] = target.software ? [[2], MOST_IN_COPIES / 2] : [[8, 4, 2], MOST_IN_COPIES];
  return choices.find((copies) => copies * program.bodySize <= most) ?? 1;
}

/**
 * A thread runs many short paths, to spread the cost of the workgroup's sum, but few long ones, to
 * keep dispatches short. Where a driver limits a thread's iterations, a long path gets them all.
 */
export function blockOf(target: Target, program: Program, outputs: number): Block {
  // The order of a sum must then follow from the model's own text.
  if (target.reproducible) {
    return { paths: program.hasOwnLoop ? 256 : GRANULE, threads: 256, together: 1 };
  }
  if (program.hasOwnLoop) {
    return { paths: (target.cutsLoopsShort ? 1 : 4) * 256, threads: 256, together: 1 };
  }
  if (program.hasLoop || outputs > 4) {
    return { paths: GRANULE, threads: 256, together: 1 };
  }
  return { paths: GRANULE, threads: 32, together: outputs <= 2 ? copiesOf(target, program) : 1 };
}
