import { type Target, unroll } from "../../wgsl/template.ts";
import { productTerm, termCount } from "../parallel/exact_adder.ts";
import {
  addInDoubles,
  forEachTerm,
  type Index,
  isInside,
  looped,
  noteFault,
  standIns,
  unrolled,
  widenPivots,
} from "./terms.wgsl.ts";
import type { OutputType } from "./types.ts";

const MOST_OUTPUTS_IN_TRIPLES = 4;

/**
 * How a thread sums its paths of each row, the nth of which has the outputs `values[n]`. Their
 * differences from `centres`, and the products of those, go into `terms`. An output that is not
 * fit to add is noted in `faults`.
 */
export interface Sums {
  /** Statements before the first row. */
  readonly start: string;
  /** Statements that set `centres` from `shared`, the outputs of the block's first path. */
  takePivots(shared: string): string;
  /** Statements for each row. */
  readonly add: string;
  /** Statements after the last, which make `totals` point to the terms. */
  readonly finish: string;
}

type Types = readonly OutputType[];

const declarePivots = (types: Types): string => `var pivots: array<vec2u, ${types.length}>;`;

// Indexing a copy at run time does not move what is unrolled out of registers.
const COPY_TERMS = "var copy = terms;\n  let totals = &copy;";

/** The shortest code, for many outputs and one path at a time. */
function inLoops(types: Types): Sums {
  const check = (a: Index): string => noteFault(types, "values[0]", 0, a);
  return {
    start: "",
    takePivots: (shared) => widenPivots(types, looped, shared),
    add: `if ${isInside(0)} {\n${addInDoubles(types, looped, "values[0]", check)}\n}`,
    finish: "let totals = &terms;",
  };
}

/** With no branch for a path: its outputs are checked only if a sum of squares has grown huge. */
function inRegisters(types: Types, together: number): Sums {
  const outputs = types.length;
  const alarms = types.map((_, a) => `lw_may_hold_unfit(terms[${productTerm(outputs, a, a)}])`);
  const checkPath = (n: Index): string =>
    unroll(outputs, (a) => noteFault(types, `seen[${n}]`, n, a));
  return {
    start: declarePivots(types),
    takePivots: (shared) => `pivots = ${shared};\n${widenPivots(types, unrolled, "pivots")}`,
    add: `${standIns(together)}
    let seen = values;
    ${unroll(together, (n) => addInDoubles(types, unrolled, `values[${n}]`))}
    if ((row <= begin) | ${alarms.join(" | ")}) { ${unroll(together, checkPath)} }`,
    finish: COPY_TERMS,
  };
}

/**
 * Sums the outputs themselves in triples of f32, which are wide enough for the pivots to be taken
 * off afterwards. Only a path with an output that is huge, tiny or not finite needs doubles.
 */
function inTriples(types: Types, together: number, isUnrolled: boolean): Sums {
  const outputs = types.length;
  const terms = termCount(outputs);
  const upTo = isUnrolled ? unrolled : looped;
  const float = (values: string, a: Index): string => `lw_output_as_float(${values}[${a}])`;
  const allSuit = (values: string): string =>
    types.map((_, a) => `lw_suits_triples(${float(values, a)})`).join(" & ");

  const addPath = (n: number): string => {
    const output = (a: Index): string => `
      taken[${a}] = select(0.0, ${float(`values[${n}]`, a)}, suits);
      triples[${a}] = lw_triple_plus(triples[${a}], taken[${a}]);`;
    const product = (term: string, a: Index, b: Index): string =>
      `      triples[${term}] = lw_triple_plus_product(triples[${term}], taken[${a}], taken[${b}]);`;
    return `{
      let suits = pivots_suit & ${allSuit(`values[${n}]`)};
      left |= select(${2 ** n}u, 0u, suits);
      var taken = array<f32, ${outputs}>();
${forEachTerm(outputs, upTo, output, product)}
    }`;
  };
  // The sum of (x - p)(y - q) is that of x y, less q times that of x, less p times that of y - q.
  const centre = (a: Index): string => `
    centred[${a}] = lw_triple_plus_product(triples[${a}], -count, ${float("pivots", a)});`;
  const centreProduct = (term: string, a: Index, b: Index): string => `
    centred[${term}] = lw_triple_less(triples[${term}], ${float("pivots", b)}, triples[${a}]);
    centred[${term}] = lw_triple_less(centred[${term}], ${float("pivots", a)}, centred[${b}]);`;

  return {
    start: `${declarePivots(types)}
  var pivots_suit = false;
  var triples: array<vec3f, ${terms}>;
  var count = 0.0;`,
    takePivots: (shared) =>
      `pivots = ${shared};
      pivots_suit = ${allSuit("pivots")};
      ${widenPivots(types, looped, shared)}`,
    add: `${standIns(together)}
    var left = 0u;
    ${unroll(together, addPath)}
    count += ${together}.0;
    for (; left != 0u; left &= left - 1u) {
      let n = firstTrailingBit(left);
      var own = values[0];
      ${unroll(together - 1, (n) => `if (n == ${n + 1}u) { own = values[${n + 1}]; }`)}
      ${
      addInDoubles(types, outputs > 1 ? looped : unrolled, "own", (a) =>
        noteFault(types, "own", "n", a))
    }
      count -= 1.0;
    }`,
    finish: `let totals = &terms;
  if (pivots_suit) {
    var centred: array<vec3f, ${terms}>;
${forEachTerm(outputs, upTo, centre, centreProduct)}
    for (var term = 0; term < ${terms}; term++) { terms[term] = lw_plus_triple(terms[term], centred[term]); }
  }`,
  };
}

/** The fastest way to sum such outputs, `together` paths at a time. Each is as accurate as doubles. */
export function sumsFor(target: Target, types: Types, together: number): Sums {
  const outputs = types.length;
  const suitsTriples = outputs <= MOST_OUTPUTS_IN_TRIPLES && !types.includes("f64");
  if (!target.f64 && !target.reproducible && suitsTriples) {
    return inTriples(types, together, outputs === 1 || !target.software);
  }
  const mostInRegisters = !target.f64 ? 1 : target.software ? 2 : 6;
  return together > 1 || outputs <= mostInRegisters ? inRegisters(types, together) : inLoops(types);
}
