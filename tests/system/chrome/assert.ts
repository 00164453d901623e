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

/** Only for plain data. */
function deepEqual(actual, expected, message = "") {
  if (typeof expected !== "object") return equal(actual, expected, message);
  const keys = Object.keys(expected);
  equal(Object.keys(actual).length, keys.length, `${message}: length`);
  for (const key of keys) deepEqual(actual[key], expected[key], `${message} at ${key}`);
}

export default { fail, ok, equal, deepEqual };
