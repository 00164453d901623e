import assert from "node:assert/strict";
import { CASES } from "../support/fits.ts";

/** The first case of `call` whose options, as JSON, contain the text `wanted`. */
export const caseOf = (call, wanted) =>
  CASES.find((each) => each.call === call && JSON.stringify(each.options).includes(wanted));

/** Holds each value to within `tolerance` of max(1, |expected|). */
export function assertNear(actual, expected, tolerance, what) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, n) => {
    const isNear = Math.abs(actual[n] - value) <= tolerance * Math.max(1, Math.abs(value));
    if (!isNear) assert.fail(`${what}: value ${n} is ${actual[n]}, expected ${value}`);
  });
}
