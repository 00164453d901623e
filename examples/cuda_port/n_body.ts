// One step of gravity between all pairs of bodies, in doubles. A block takes the others through
// shared memory, a tile at a time.

import { type FieldValue, type Gpu, kernel, struct } from "../../mod.ts";
import { type Finding, report } from "../support/findings.ts";

export const Body = struct("Body", { at: "double3", mass: "f64", velocity: "double3" });
export const BLOCK = 256;
export const DT = 0.01;

export const STEP = {
  workgroupSize: BLOCK,
  contract: true,
  inputs: { bodies: Body },
  outputs: { moved: Body },
  params: { n: "u32", dt: "f64" },
  helpers: `struct Source { at: double3, mass: double }
    var<workgroup> tile: array<Source, ${BLOCK}>;`,
  body: `
    var own = bodies[min(i, n - 1)];
    var pull = double3();
    for (var first = 0u; first < n; first += blockDim.x) {
      let k = first + threadIdx.x;
      tile[threadIdx.x] = Source();
      if (k < n) { tile[threadIdx.x] = Source(bodies[k].at, bodies[k].mass); }
      workgroupBarrier();
      for (var j = 0u; j < blockDim.x; j++) {
        let apart = tile[j].at - own.at;
        let inverse = rsqrt(dot(apart, apart) + 0.01);
        pull += apart * (tile[j].mass * inverse * inverse * inverse);
      }
      workgroupBarrier();
    }
    own.velocity += dt * pull;
    own.at += dt * own.velocity;
    if (i < n) { moved[i] = own; }`,
} as const;

/** Bodies of unequal masses at rest, spread evenly through a cube. */
export function cloudOf(n: number): FieldValue<typeof Body>[] {
  return Array.from({ length: n }, (_, k) => ({
    at: [k * Math.SQRT2 % 1, k * Math.PI % 1, k * Math.E % 1],
    mass: (1 + k % 3) / n,
    velocity: [0, 0, 0],
  }));
}

/** How far `after` is, in any coordinate, from what JavaScript makes of `before`, one of `cloud`. */
export function errorOf(
  before: FieldValue<typeof Body>,
  after: FieldValue<typeof Body>,
  cloud: FieldValue<typeof Body>[],
): number {
  const velocity = [...before.velocity];
  for (const { at, mass } of cloud) {
    const apart = at.map((x, axis) => x - before.at[axis]);
    const weight = mass * (Math.hypot(...apart) ** 2 + 0.01) ** -1.5;
    apart.forEach((x, axis) => velocity[axis] += DT * weight * x);
  }
  const errors = velocity.flatMap((
    v,
    axis,
  ) => [after.velocity[axis] - v, after.at[axis] - (before.at[axis] + DT * v)]);
  return Math.max(...errors.map(Math.abs));
}

export async function nBody(gpu: Gpu): Promise<Finding[]> {
  const cloud = cloudOf(1000);
  using step = await kernel(gpu, STEP);
  using bodies = gpu.upload(Body, cloud);
  using moved = gpu.alloc(Body, cloud.length);
  step.launch(Math.ceil(cloud.length / BLOCK), { bodies, moved, n: cloud.length, dt: DT });

  const after = await moved.read();
  const error = Math.max(...cloud.map((before, k) => errorOf(before, after[k], cloud)));
  const momentum = after.reduce((sum, { mass, velocity }) => sum + mass * velocity[0], 0);
  return [
    { name: "Largest error", value: error, expected: 0, source: "JavaScript", tolerance: 1e-15 },
    { name: "Momentum", value: momentum, expected: 0, source: "Newton", tolerance: 1e-15 },
  ];
}

if (import.meta.main) await report(nBody);
