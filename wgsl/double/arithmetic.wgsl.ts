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
  { name: "sqrt", operands: ["a"], native: "lw_native_sqrt(x)", isUnharmed: NORMAL },
  {
    name: "fma",
    operands: ["a", "b", "c"],
    native: "fma(x, y, z)",
    // A lost addend can still break a tie in the product, however large that is.
    isUnharmed: "min(min(lw_double_field(a), lw_double_field(b)), " +
      "min(lw_double_field(c), lw_double_field(result))) != 0u",
  },
];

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
#if ${target.f64}
fn lw_native_sqrt(x: f64) -> f64 {
#if ${target.fusedF64}
  // Drivers take long over a root. This one is kept only if its exact residual proves it nearest.
  let inverse = inverseSqrt(lw_real_to_float(x));
  let half_inverse = lw_real_of_float(0.5 * inverse);
  let rough = x * lw_real_of_float(inverse);
  let better = fma(rough, fma(-rough, half_inverse, 0.5lf), rough);
  let root = fma(fma(-better, better, x), half_inverse, better);
  // Below root times its ulp, in high words.
  let high = lw_double(root).bits.y;
  let limit = high + ((high - 1u) & 0x7ff00000u) - ((1023u + 52u) << 20u);
  let is_moderate = lw_double(x).bits.y - ((1023u - 120u) << 20u) < (240u << 20u);
  if (is_moderate & (dabs(lw_double(fma(-root, root, x))).bits.y < limit)) { return root; }
#endif
  return sqrt(x);
}
#endif

${ROUTINES.map((each) => routine(each, target)).join("\n")}

fn dsub(a: double, b: double) -> double { return dadd(a, dneg(b)); }
`;
