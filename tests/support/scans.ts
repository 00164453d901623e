// What a scan should give.

/** The documented order of a float sum: packs, runs of 32 packs, blocks, and the whole. */
function nestedSums(values) {
  const pack = 16 / values.BYTES_PER_ELEMENT;
  const lengths = [pack, 32 * pack, 2 ** 15, Infinity];
  const totals = [-0, -0, -0, -0];
  return values.map((value, at) => {
    totals[0] += value;
    const sum = totals[3] + (totals[2] + (totals[1] + totals[0]));
    for (let level = 0; (at + 1) % lengths[level] === 0; level++) {
      totals[level + 1] += totals[level];
      totals[level] = -0;
    }
    return Number.isNaN(sum) ? NaN : sum;
  });
}

function joined(op, a, b) {
  if (op === "add") return typeof a === "bigint" ? a + b : (a + b) | 0;
  if (typeof a === "bigint") return (a < b) === (op === "min") ? a : b;
  return Number.isNaN(a) ? Number.isNaN(b) ? NaN : b : Number.isNaN(b) ? a : Math[op](a, b);
}

function identityOf(type, op) {
  const cast = /[iu]64/.test(type) ? BigInt : Number;
  if (op === "add") return cast(0);
  if (type.startsWith("f")) return op === "min" ? Infinity : -Infinity;
  const bits = BigInt(type.slice(1)) - BigInt(type.startsWith("i"));
  return cast(op === "min" ? 2n ** bits - 1n : type.startsWith("i") ? -(2n ** bits) : 0n);
}

export function scanOf(values, type, op, name = "inclusive") {
  const identity = identityOf(type, op);
  const isFloatSum = op === "add" && type.startsWith("f");
  let total = type.startsWith("f") ? NaN : identity;
  const inclusive = isFloatSum
    ? nestedSums(values)
    : values.map((value) => total = joined(op, total, value));
  if (name === "inclusive") return inclusive;
  return inclusive.map((_, at) => {
    const before = at === 0 ? identity : inclusive[at - 1];
    if (isFloatSum) return Number.isNaN(before) ? NaN : before + 0;
    return Number.isNaN(before) ? identity : before;
  });
}
