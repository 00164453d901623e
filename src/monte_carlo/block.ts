import type { Target } from "../../wgsl/template.ts";
import type { Program } from "../lang/program.ts";
import { walk } from "../lang/tree.ts";
import { DOUBLE, scalarOf } from "../lang/types.ts";
import { GRANULE } from "./layout.ts";

/** How a workgroup runs its paths. It depends on the model and adapter, never on timing. */
export interface Block {
  /** The paths that one workgroup sums. */
  readonly paths: number;
  readonly threads: 64 | 256;
  /** How many paths a thread runs in one pass of its loop. If more than 1, it may run spare ones. */
  readonly together: number;
}

/** The most nodes in a model's tree for which several copies of it still compile quickly. */
const MOST_NODES_TO_COPY = 200;

/** Whether the model is small, and running a spare path has no effect. */
function isCheapToCopy(target: Target, program: Program): boolean {
  let [nodes, emulatesDoubles] = [0, false];
  for (const declaration of program.globals) {
    walk(declaration, (node) => {
      nodes++;
      emulatesDoubles ||= !target.fusedF64 && "type" in node && !!node.type &&
        scalarOf(node.type) === DOUBLE;
    });
  }
  const writes = program.globals.some((each) =>
    each.memory?.space === "storage" && program.writeOf(each)
  );
  return nodes <= MOST_NODES_TO_COPY && !emulatesDoubles && !writes;
}

/**
 * A thread runs many short paths, to spread the cost of the workgroup's sum, but few long ones, to
 * keep dispatches short. Where a driver limits a thread's iterations, a long path gets them all.
 */
export function blockOf(target: Target, program: Program, outputs: number): Block {
  if (program.hasOwnLoop) {
    return { paths: (target.cutsLoopsShort ? 1 : 4) * 256, threads: 256, together: 1 };
  }
  if (program.hasLoop || outputs > 4) {
    return { paths: GRANULE, threads: 256, together: 1 };
  }
  const copies = target.software ? 2 : 4;
  return {
    paths: GRANULE,
    threads: 64,
    together: outputs <= 2 && isCheapToCopy(target, program) ? copies : 1,
  };
}
