import { type Module, type Target, wgsl } from "../template.ts";

interface Routine {
  readonly name: string;
  readonly operands: readonly string[];
  /** The native operation, on fenced operands `x`, `y` and `z`. */
  readonly native: string;
  /** When `result` is right even though the driver flushes subnormals. */
  readonly isUnharmed: string;
}

// From 2^-960 up, a lost subnormal addend is under a quarter of an ulp.
const FAR_FROM_SUBNORMAL = "lw_double_field(result) >= 63u";
const NORMAL = "lw_double_is_normal(result)";

const ROUTINES: readonly Routine[] = [
  { name: "add", operands: ["a", "b"], native: "x + y", isUnharmed: FAR_FROM_SUBNORMAL },
  { name: "mul", operands: ["a", "b"], native: "x * y", isUnharmed: NORMAL },
  { name: "div", operands: ["a", "b"], native: "x / y", isUnharmed: NORMAL },
  { name: "sqrt", operands: ["a"], native: "sqrt(x)", isUnharmed: NORMAL },
  {
    name: "fma",
    operands: ["a", "b", "c"],
    native: "fma(x, y, z)",
    // A lost addend can still break a tie in the product, however large that is.
    isUnharmed: "min(min(lw_double_field(a), lw_double_field(b)), " +
      "min(lw_double_field(c), lw_double_field(result))) != 0u",
  },
];

/** Drivers take long over a root. This one is kept only if its exact residual proves it nearest. */
const REFINED_SQRT = `
fn dsqrt(a: double) -> double {
  let x = lw_fence64(lw_native(a));
  let inverse = lw_quick_double(inverseSqrt(lw_rough_float(lw_double(x))));
  let half_inverse = lw_native(lw_double_shift(inverse, -1));
  let rough = x * lw_native(inverse);
  let better = fma(rough, fma(-rough, half_inverse, 0.5lf), rough);
  let root = fma(fma(-better, better, x), half_inverse, better);
  // The residual must be below the root times its ulp. High words decide that.
  let high = lw_double(root).bits.y;
  let limit = high + ((high - 1u) & 0x7ff00000u) - ((1023u + 52u) << 20u);
  let is_moderate = a.bits.y - ((1023u - 120u) << 20u) < (240u << 20u);
  if (is_moderate & (dabs(lw_double(fma(-root, root, x))).bits.y < limit)) { return lw_double(root); }
  return lw_integer_dsqrt(a);
}`;

function routine({ name, operands, native, isUnharmed }: Routine, target: Target): string {
  const integer = `lw_integer_d${name}(${operands.join(", ")})`;
  const fenced = operands.map((operand, k) =>
    `  let ${"xyz"[k]} = lw_fence64${k === 1 ? "_apart" : ""}(lw_native(${operand}));`
  );
  return wgsl`
fn d${name}(${operands.map((operand) => `${operand}: double`).join(", ")}) -> double {
#if ${name === "fma" ? target.fusedF64 : target.f64}
${fenced.join("\n")}
  let result = lw_double(lw_fence64(${native}));
#if ${!target.subnormalsF64}
  if (!(${isUnharmed})) { return ${integer}; }
#endif
  return result;
#else
  return ${integer};
#endif
}`;
}

/**
 * dadd, dsub, dmul, ddiv, dsqrt and dfma: IEEE 754 binary64, rounded to nearest, over all doubles.
 *
 * Each is the native operation between fences where the probe found it sound, and integer code
 * elsewhere. A driver that flushes subnormals runs the integer code only where that could matter.
 */
export const doubleArithmetic: Module = (target) =>
  wgsl`
${
    ROUTINES.map((each) =>
      each.name === "sqrt" && target.fusedF64 ? REFINED_SQRT : routine(each, target)
    ).join("\n")
  }

fn dsub(a: double, b: double) -> double { return dadd(a, dneg(b)); }
`;
