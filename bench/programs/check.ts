import assert from "node:assert/strict";
import type { GpuArray } from "../../mod.ts";

export const CHECKED = 8;

/** Holds the last few results to `expected` of their index, within a relative `tolerance`. */
export async function checkLast(
  results: GpuArray<"f32" | "f64">,
  expected: (index: number) => number,
  tolerance: number,
): Promise<void> {
  (await results.subarray(-CHECKED).read()).forEach((result, k) => {
    const wanted = expected(results.length - CHECKED + k);
    assert.ok(Math.abs(result - wanted) <= tolerance * Math.abs(wanted), `${result} for ${wanted}`);
  });
}
