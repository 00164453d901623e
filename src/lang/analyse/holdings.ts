import type { Declaration } from "../tree.ts";
import { Point } from "./uniformity_graph.ts";

/** A place where paths through a function meet, with what some variables hold there. */
export interface Meeting {
  readonly points: ReadonlyMap<Declaration, Point>;
  /** How many changes had been made at the last arrival, and at the last resumption. */
  arrived?: number;
  resumed?: number;
}

/**
 * What each local variable holds, and each pointer parameter points at, as a function is followed.
 * A meeting looks only at what has changed since its last visit, so many breaks cost no more each.
 */
export class Holdings {
  readonly #held = new Map<Declaration, Point>();
  readonly #changes: Declaration[] = [];

  get(variable: Declaration): Point | undefined {
    return this.#held.get(variable);
  }

  set(variable: Declaration, point: Point): void {
    if (this.#held.get(variable) !== point) this.#changes.push(variable);
    this.#held.set(variable, point);
  }

  /** A meeting for those of `variables` that exist now. */
  meeting(variables: readonly Declaration[]): Meeting {
    return {
      points: new Map(
        variables.filter((each) => this.#held.has(each)).map((each) => [each, new Point()]),
      ),
    };
  }

  /** Control may go from here to `meeting`. */
  arrive(meeting: Meeting): void {
    for (const variable of this.#stale(meeting, meeting.arrived)) {
      meeting.points.get(variable)?.add(this.get(variable));
    }
    meeting.arrived = this.#changes.length;
  }

  /** Goes on from `meeting`. */
  resume(meeting: Meeting): void {
    for (const variable of this.#stale(meeting, meeting.resumed)) {
      if (meeting.points.has(variable)) this.set(variable, meeting.points.get(variable)!);
    }
    meeting.resumed = this.#changes.length;
  }

  #stale({ points }: Meeting, since?: number): Iterable<Declaration> {
    return since === undefined ? points.keys() : this.#changes.slice(since);
  }
}
