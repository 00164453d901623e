import { joinOf, resultOf } from "../../wgsl/tile/collectives.wgsl.ts";
import { tileValueOf } from "../../wgsl/tile/shapes.ts";
import { toBits } from "../core/literal.ts";
import type { ScalarType } from "../core/values.ts";
import { bytesOf } from "../gpu/types.ts";
import { identityOf } from "./columns.ts";
import { bitsOf, isFloat, ordering, widening } from "./elements.wgsl.ts";

/** A way to join elements of `type` into one of `output`. A `min` is a maximum if `params.flip` is set. */
export interface Fold {
  readonly operator: "add" | "min";
  readonly type: ScalarType;
  readonly output: ScalarType;
}

/** The type whose bits a fold's running total has: floats add in f64, and extremes are keys. */
export function totalTypeOf({ operator, output }: Fold): "u32" | "u64" | "f64" {
  if (operator === "add" && isFloat(output)) return "f64";
  return bytesOf(output) === 8 ? "u64" : "u32";
}

function partsOf(fold: Fold) {
  const { operator, type, output } = fold;
  const join = `${joinOf(operator, tileValueOf(totalTypeOf(fold)))}(a, b)`;
  if (operator === "min") {
    return {
      needs: ordering(type),
      empty: "Total(0xffffffffu)",
      term: "sort_key(bits, params.flip)",
      join,
      result: `lw_from_key_${type}(total ^ Total(params.flip))`,
    };
  }
  if (!isFloat(output)) return { needs: "", empty: "Total()", term: "bits", join, result: "total" };
  return {
    needs: widening(type),
    empty: `${identityOf({ type: "f64", operator: "add" })}.bits`,
    term: "value_of(bits).bits",
    join: "lw_dadd(double(a), double(b)).bits",
    result: output === "f32" ? "bitcast<u32>(double2float_rn(double(total)))" : "total",
  };
}

/** Declares `Bits` and `Total`, and `empty()`, `term(bits)`, `join(a, b)` and `result(total)`. */
export function folding(fold: Fold): string {
  const { needs, empty, term, join, result } = partsOf(fold);
  const { type, output } = fold;
  return `
alias Bits = ${bitsOf(bytesOf(type))};
alias Total = ${bitsOf(bytesOf(totalTypeOf(fold)))};
${needs}

fn empty() -> Total { return ${empty}; }
fn term(bits: Bits) -> Total { return ${term}; }
fn join(a: Total, b: Total) -> Total { return ${join}; }
fn result(total: Total) -> ${bitsOf(bytesOf(output))} {
  let value = ${resultOf({ value: tileValueOf(output) }, result)};
  return ${toBits(output, "value")};
}`;
}
