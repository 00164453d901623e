// How the ported kernels report. Nothing here is Deno's own, so they run in a page as they are.

import { type Gpu, openGpu } from "../../mod.ts";

/** A result, beside an answer from elsewhere. */
export interface Finding {
  readonly name: string;
  readonly value: number;
  readonly expected: number;
  /** Whose the answer is. */
  readonly source: string;
  readonly tolerance: number;
}

export const agrees = ({ value, expected, tolerance }: Finding): boolean =>
  Math.abs(value - expected) <= tolerance;

/** Runs `example`, prints its findings, and throws if one is off. */
export async function report(example: (gpu: Gpu) => Promise<Finding[]>): Promise<void> {
  using gpu = await openGpu();
  const findings = await example(gpu);
  for (const { name, value, expected, source } of findings) {
    console.log(
      `${name.padEnd(18)}${+value.toPrecision(6)}  (${source}: ${+expected.toPrecision(6)})`,
    );
  }
  const wrong = findings.find((finding) => !agrees(finding));
  if (wrong) throw new Error(`${wrong.name} is more than ${wrong.tolerance} off`);
}
