// The part of node:assert/strict that the vector tests use, for a page.

function fail(message) {
  throw new Error(message);
}

function ok(holds, message = "An assertion failed") {
  if (!holds) fail(message);
}

function equal(actual, expected, message = "") {
  if (!Object.is(actual, expected)) fail(`${message}: got ${actual}, expected ${expected}`);
}

/** Only for flat arrays. */
function deepEqual(actual, expected, message = "") {
  ok(Array.isArray(expected), "A page's deepEqual compares only arrays");
  equal(actual.length, expected.length, `${message}: length`);
  expected.forEach((value, at) => equal(actual[at], value, `${message} at ${at}`));
}

export default { fail, ok, equal, deepEqual };
