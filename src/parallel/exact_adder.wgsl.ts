import { RAISE } from "../../wgsl/paths.wgsl.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";

/** A total is this many signed 64-bit digits in base 2^16, of which the first weighs 2^-2150. */
export const DIGITS = 272;
export const LOWEST_EXPONENT = -2150;

/** What a deposit needs to take two doubles as integers. */
export const FACTORS = `
const ONE = double(vec2u(0u, 0x3ff00000u));

fn significand(x: double) -> vec2u {
  return vec2u(x.bits.x, (x.bits.y & 0xfffffu) | select(0x100000u, 0u, lw_double_field(x) == 0u));
}`;

/**
 * Adds blocks' records into totals with no rounding, so that their order cannot matter.
 *
 * A block of n samples with pivots p, q and deviations d, e has sum(xy) = n p q + p sum(e) + q sum(d)
 * + sum(de), and sum(x) is the same with y = 1. Each product is formed as an integer and added into
 * a fixed-point number that spans all doubles' products, as in Kulisch's accumulator. A workgroup
 * takes one term of 256 blocks.
 */
export const exactAdder = shader(() => ({
  label: "the exact adder",
  params: { blocks: "u32", outputs: "u32", terms: "u32", first: "u32", stride: "u32" },
  arrays: {
    records: { type: "double", access: "read" },
    // The low and high word of each digit of each term.
    totals: { type: "atomic<u32>", access: "read_write" },
  },
  declarations: `
// Signed, with room for the carries of a whole workgroup.
var<workgroup> digits: array<atomic<i32>, ${DIGITS}>;
${FACTORS}

// Adds n a b, for n < 2^16.
fn deposit(n: u32, a: double, b: double) {
  let place = max(lw_double_field(a), 1u) + max(lw_double_field(b), 1u);
  let shift = place % 16u;
  var rest = lw_mul128(lw_shl64(significand(a), shift / 2u), lw_shl64(significand(b), shift - shift / 2u));
  let direction = select(1, -1, dsignbit(a) != dsignbit(b));
  var carry = 0u;
  for (var at = place / 16u; any(rest != vec4u()) || carry != 0u; at++) {
    let sum = (rest.x & 0xffffu) * n + carry;
    if ((sum & 0xffffu) != 0u) { atomicAdd(&digits[at], direction * i32(sum & 0xffffu)); }
    carry = sum >> 16u;
    rest = (rest >> vec4u(16u)) | (vec4u(rest.yzw, 0u) << vec4u(16u));
  }
}

fn add_block(block: u32, term: u32) {
  let pivots = params.first + block * params.stride + 1u;
  let sums = pivots + params.outputs;
  let samples = records[pivots - 1u].bits.x;
  let own = records[sums + term];
  let is_product = term >= params.outputs;
  var a = 0u;
  var b = select(0u, term - params.outputs, is_product);
  while (b > a) {
    a++;
    b -= a;
  }
  // A sum of squares with its sign set stands for 2^-${
    2 * RAISE
  } of its size. The least double is 2^-1074.
  let is_raised = is_product && a == b && dsignbit(own) && !lw_double_is_zero(own);
  let size = lw_double_select(own, lw_double_scale(dabs(own), ${1074 - 2 * RAISE}), is_raised);
  // One call in a loop compiles far sooner than four.
  for (var part = 0u; part < select(2u, 4u, is_product); part++) {
    var x = size;
    var y = lw_double_select(ONE, double(vec2u(1u, 0u)), is_raised);
    if (part > 0u) { x = records[pivots + select(term, select(a, b, part == 3u), is_product)]; }
    if (part > 0u && is_product) { y = records[select(sums, pivots, part == 1u) + select(b, a, part == 3u)]; }
    deposit(select(1u, samples, part == 1u), x, y);
  }
}`,
  main: `
  let term = group % params.terms;
  let block = group / params.terms * ${WORKGROUP_SIZE}u + local_index;
  if (block < params.blocks) { add_block(block, term); }
  workgroupBarrier();
  for (var at = local_index; at < ${DIGITS}u; at += ${WORKGROUP_SIZE}u) {
    let digit = atomicLoad(&digits[at]);
    if (digit != 0) {
      let low = 2u * (term * ${DIGITS}u + at);
      let before = atomicAdd(&totals[low], u32(digit));
      atomicAdd(&totals[low + 1u], u32(before + u32(digit) < before) - u32(digit < 0));
    }
  }`,
}));
