// Shaders that sum and count stored rows.

import { RAISE } from "../../wgsl/paths.wgsl.ts";
import { FACTORS } from "../parallel/exact_adder.wgsl.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import type { Series } from "./job.ts";
import { GRANULE } from "./layout.ts";
import { bucketBits, FRACTION_BITS } from "./quantiles.ts";

/** A total is this many words in two's complement, and counts units of 2^`UNIT_POWER`. */
export const TOTAL_WORDS = 106;
const SPARE_BITS = 128;
export const UNIT_POWER = -2150 - SPARE_BITS;

const DEPOSIT = `${FACTORS}

// Adds n a b 2^-lowered exactly, for n < 2^11. Whichever thread makes a word wrap takes the carry on.
fn deposit(total: u32, n: u32, a: double, b: double, lowered: u32) {
  let position = max(lw_double_field(a), 1u) + max(lw_double_field(b), 1u) + ${SPARE_BITS}u - lowered;
  let shift = position % 32u;
  let is_negative = dsignbit(a) != dsignbit(b);
  var rest = lw_mul128(lw_mul64(significand(a), vec2u(n, 0u)), significand(b));
  var spilt = 0u;
  var carry = 0u;
  for (var at = position / 32u; at < ${TOTAL_WORDS}u && any((rest | vec4u(spilt | carry)) != vec4u()); at++) {
    let word = ((rest.x << shift) | spilt) + carry;
    if (word != 0u) {
      let old = atomicAdd(&totals[total * ${TOTAL_WORDS}u + at], select(word, 0u - word, is_negative));
      carry = u32(select(~old, old, is_negative) < word);
    }
    spilt = (rest.x >> 1u) >> (31u - shift);
    rest = vec4u(rest.yzw, 0u);
  }
}`;

const SOURCES = { values: ["middle"], first: ["up", "down"], second: ["up", "middle", "down"] };

const VALUES = {
  values: "read_middle(column, path)",
  first: "dsub(read_up(column, path), read_down(column, path))",
  second: "dadd(dsub(read_up(column, path), middle), dsub(read_down(column, path), middle))",
};

const reader = (source: string): string => `
fn read_${source}(column: u32, path: u32) -> double {
  // A column's place is its word in a row, doubled, plus one for an f32.
  let place = places[column];
  let at = path * params.row_words + place / 2u;
  let bits = vec2u(${source}[at], ${source}[at + 1u - place % 2u]);
  if (!lw_is_fit_output(bits, place % 2u == 1u)) {
    atomicMax(&faults[params.first_fault + column], ~(params.first_path + path));
    return double();
  }
  return lw_output_as_double(bits, place % 2u == 1u);
}`;

/**
 * Adds a series' totals. A thread takes one product of two columns, over every `lanes`th unit of one
 * granule, so its units belong to one replicate. It sums their deviations from the first, and then adds
 * n p q + p sum(e) + q sum(d) + sum(d e) with no rounding, so the order of threads cannot matter.
 */
export const seriesAdder = shader((_, kind: Series["kind"], isPaired: boolean) => {
  const rows = Object.fromEntries(
    SOURCES[kind].map((name) => [name, { type: "u32", access: "read" } as const]),
  );
  const paths = isPaired ? 2 : 1;
  return {
    label: "the sums of a model's paths",
    params: {
      ...{
        begin: "u32",
        end: "u32",
        first_path: "u32",
        row_words: "u32",
        threads: "u32",
        lanes: "u32",
      },
      ...{
        replicates: "u32",
        crossed: "u32",
        products: "u32",
        first_sum: "u32",
        first_product: "u32",
      },
      ...{ copies: "u32", first_fault: "u32" },
    },
    arrays: {
      ...rows,
      places: { type: "u32", access: "read" },
      totals: { type: "atomic<u32>", access: "read_write" },
      faults: { type: "atomic<u32>", access: "read_write" },
    },
    declarations: `${DEPOSIT}
${SOURCES[kind].map(reader).join("\n")}

fn value_at(column: u32, path: u32) -> double {
  ${kind === "second" ? "let middle = read_middle(column, path);" : ""}
  return ${VALUES[kind]};
}

fn unit_at(column: u32, path: u32) -> double {
  return ${
      isPaired
        ? "dadd(value_at(column, path), value_at(column, path + 1u))"
        : "value_at(column, path)"
    };
}

fn columns_of(product: u32) -> vec2u {
  let crossed = params.crossed * (params.crossed + 1u) / 2u;
  if (product >= crossed) { return vec2u(product - crossed + params.crossed); }
  var pair = vec2u(0u, product);
  while (pair.y > pair.x) { pair = vec2u(pair.x + 1u, pair.y - pair.x - 1u); }
  return pair;
}`,
    main: `
  let thread = group * ${WORKGROUP_SIZE}u + local_index;
  let product = thread % params.products;
  let lane = thread / params.products % params.lanes;
  let granule = thread / params.products / params.lanes;
  let stride = ${paths}u * params.lanes;
  var first = granule * ${GRANULE}u + ${paths}u * lane;
  if (first < params.begin) { first += (params.begin - first + stride - 1u) / stride * stride; }
  let end = min((granule + 1u) * ${GRANULE}u, params.end);
  if (thread >= params.threads || first >= end) { return; }

  let columns = columns_of(product);
  let is_square = columns.x == columns.y;
  var pivots: double2;
  var sums: double2;
  var products: double;
  var raised = vec2(false);
  // A second turn is for deviations so small that their products would underflow.
  for (var turn = 0; turn < 2; turn++) {
    sums = double2();
    products = double();
    var largest = vec2u();
    for (var path = first; path < end; path += stride) {
      let x = unit_at(columns.x, path);
      var y = x;
      ${kind === "values" ? "if (!is_square) { y = unit_at(columns.y, path); }" : ""}
      if (path == first) { pivots = double2(x, y); }
      var d = dsub(x, pivots.x);
      var e = dsub(y, pivots.y);
      sums = double2(dadd(sums.x, d), dadd(sums.y, e));
      largest = max(largest, vec2u(lw_double_size(d), lw_double_size(e)));
      if (raised.x) { d = lw_raised(d); }
      if (raised.y) { e = lw_raised(e); }
      products = dadd(products, dmul(d, e));
    }
    if (turn == 0) { raised = vec2(lw_is_tiny_size(largest.x), lw_is_tiny_size(largest.y)); }
    if (!any(raised)) { break; }
  }

  let count = (end - first + stride - 1u) / stride;
  let copy = (granule * params.lanes + lane) / params.replicates % params.copies;
  let of_products = (params.first_product + product) * params.copies + copy;
  let of_sums = (params.first_sum + columns.x * params.replicates + lane % params.replicates) * params.copies + copy;
  let lowered = ${RAISE}u * (u32(raised.x) + u32(raised.y));
  var left = array(pivots.x, pivots.x, pivots.y, products, pivots.x, sums.x);
  var right = array(pivots.y, sums.y, sums.x, ONE, ONE, ONE);
  for (var part = 0u; part < select(4u, 6u, is_square); part++) {
    let total = select(of_products, of_sums, part >= 4u);
    deposit(total, select(1u, count, part % 4u == 0u), left[part], right[part], select(0u, lowered, part == 3u));
  }`,
  };
});

/** The paths that one thread counts. */
export const COUNTED_EACH = 32;

/** Counts a scalar output's values by bucket. Those with their sign set lie in the upper half. */
export const bucketCounter = shader((_, isF32: boolean) => ({
  label: "the counts of a model's values",
  params: { begin: "u32", end: "u32", row_words: "u32", word: "u32" },
  arrays: {
    rows: { type: "u32", access: "read" },
    counts: { type: "atomic<u32>", access: "read_write" },
  },
  main: `
  // Threads would queue at a value that many paths share, so each adds zeros and repeats only once.
  var zeros = 0u;
  var last = 0u;
  var repeats = 0u;
  let first = params.begin + group * ${WORKGROUP_SIZE * COUNTED_EACH}u;
  for (var path = first + local_index; path < min(params.end, first + ${
    WORKGROUP_SIZE * COUNTED_EACH
  }u); path += ${WORKGROUP_SIZE}u) {
    let bucket = rows[path * params.row_words + params.word] >> ${
    (isF32 ? 23 : 20) - FRACTION_BITS
  }u;
    if ((bucket & ${2 ** bucketBits(isF32) - 1}u) == 0u) {
      zeros++;
      continue;
    }
    if (bucket != last && repeats > 0u) { atomicAdd(&counts[last], repeats); }
    repeats = select(1u, repeats + 1u, bucket == last);
    last = bucket;
  }
  if (repeats > 0u) { atomicAdd(&counts[last], repeats); }
  if (zeros > 0u) { atomicAdd(&counts[0], zeros); }`,
}));
