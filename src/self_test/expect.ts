import type { Resource } from "../core/resource.ts";
import type { Gpu } from "../gpu/gpu.ts";

/** A known-answer check, which throws if an answer is wrong. `keep` disposes a thing afterwards. */
export type Check = (gpu: Gpu, keep: <T extends Resource>(thing: T) => T) => Promise<void>;

type Value = number | bigint;

/** Throws unless each value is the expected one, or a number within `slack(expected)` of it. */
export function expectValues(
  what: string,
  actual: ArrayLike<Value>,
  expected: readonly Value[],
  slack: (expected: number) => number = () => 0,
): void {
  const show = (value: Value) => Object.is(value, -0) ? "-0" : value;
  expected.forEach((wanted, at) => {
    if (Object.is(actual[at], wanted)) return;
    if (Math.abs(Number(actual[at]) - Number(wanted)) < slack(Number(wanted))) return;
    throw new Error(`${what}, result ${at}: got ${show(actual[at])}, expected ${show(wanted)}`);
  });
}
