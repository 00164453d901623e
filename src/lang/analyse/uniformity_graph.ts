import type { Expression } from "../tree.ts";

/** A value, or a point of control. It is the same for all threads if all that it depends on is. */
export class Point {
  readonly dependsOn: Point[] = [];

  constructor(...dependsOn: (Point | undefined)[]) {
    for (const point of dependsOn) this.add(point);
  }

  add(point: Point | undefined): this {
    if (point) this.dependsOn.push(point);
    return this;
  }
}

export const PER_THREAD = new Point();
export const PER_SUBGROUP = new Point();

/** A call that threads must make together. A `library` one is a routine with a barrier in it. */
export interface Collective {
  readonly call: Expression;
  readonly kind: "barrier" | "library" | "subgroup" | "derivative";
}

/** The points that must be uniform, by the kind of call that needs it. */
export class Requirements {
  readonly byKind = new Map<Collective["kind"], { point: Point; collective: Collective }[]>();

  add(point: Point, collective: Collective): void {
    if (!this.byKind.has(collective.kind)) this.byKind.set(collective.kind, []);
    this.byKind.get(collective.kind)!.push({ point, collective });
  }
}

/** A source of variation, or an input: 0 is the caller's control, then each argument and its contents. */
type Cause = Point | number;

/** What a caller needs to know of a function. */
export interface Summary {
  readonly requires: readonly { input: number; collective: Collective }[];
  readonly result: readonly Cause[];
  /** For each pointer parameter, what its contents depend on after the call. */
  readonly after: readonly (readonly Cause[])[];
}

interface Graph {
  readonly requirements: Requirements;
  readonly start: Point;
  readonly result: Point;
  readonly params: readonly { value: Point; before: Point; after: Point }[];
}

export function summarise(graph: Graph): { summary: Summary; violations: Collective[] } {
  const inputs = [graph.start, ...graph.params.flatMap(({ value, before }) => [value, before])];
  const causes = new Map<Point, Cause>(inputs.map((point, k) => [point, k]));
  causes.set(PER_THREAD, PER_THREAD).set(PER_SUBGROUP, PER_SUBGROUP);
  const causesOf = (root: Point, seen = new Set<Point>()): Cause[] => {
    const found: Cause[] = [];
    for (const pending = [root]; pending.length > 0;) {
      const point = pending.pop()!;
      if (seen.has(point)) continue;
      seen.add(point);
      if (causes.has(point)) found.push(causes.get(point)!);
      for (const next of point.dependsOn) pending.push(next);
    }
    return found;
  };

  const requires: Summary["requires"][number][] = [];
  const violations: Collective[] = [];
  for (const [kind, required] of graph.requirements.byKind) {
    // One call of a kind is enough to blame for each cause, so each point is visited once.
    const seen = new Set<Point>();
    for (const { point, collective } of required) {
      for (const cause of causesOf(point, seen)) {
        if (typeof cause === "number") requires.push({ input: cause, collective });
        else if (cause === PER_THREAD || kind !== "subgroup") violations.push(collective);
      }
    }
  }
  const after = graph.params.map((param) => causesOf(param.after));
  return { summary: { requires, result: causesOf(graph.result), after }, violations };
}
