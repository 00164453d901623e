import { type Module, type Target, wgsl } from "../template.ts";

interface Routine {
  readonly name: string;
  readonly operands: readonly string[];
  /** The native operation, on operands `x`, `y` and `z`. */
  readonly native: string;
  /** What the probe must have found, for that to be used. */
  readonly needs: keyof Target;
  /** The same as one fma, if it can be. */
  readonly asFma?: string;
  /** When `result` is right even though the driver flushes subnormals. */
  readonly isUnharmed: string;
  /** When it is right where the driver keeps them, if not always. */
  readonly isTrusted?: string;
}

// From 2^-960 up, a lost subnormal addend is under a quarter of an ulp.
const FAR_FROM_SUBNORMAL = "lw_double_field(result) >= 63u";
const NORMAL = "lw_double_is_normal(result)";

const ROUTINES: readonly Routine[] = [
  {
    name: "add",
    operands: ["a", "b"],
    native: "x + y",
    needs: "f64",
    asFma: "fma(x, lw_fence64(1.0lf), y)",
    isUnharmed: FAR_FROM_SUBNORMAL,
  },
  {
    name: "mul",
    operands: ["a", "b"],
    native: "x * y",
    needs: "f64",
    // Adding -0 changes no product, where +0 would change -0.
    asFma: "fma(x, y, lw_native(double(vec2u(lw_zeros.x, lw_sign_bit))))",
    isUnharmed: NORMAL,
  },
  {
    name: "div",
    operands: ["a", "b"],
    native: "x / y",
    needs: "nearestQuotientF64",
    isUnharmed: NORMAL,
    // Only a subnormal quotient can be a tie, and NVIDIA's division may round that to odd.
    isTrusted: "dabs(result).bits.y > 0x100000u",
  },
  { name: "sqrt", operands: ["a"], native: "sqrt(x)", needs: "nearestRootF64", isUnharmed: NORMAL },
  {
    name: "fma",
    operands: ["a", "b", "c"],
    native: "fma(x, y, z)",
    needs: "fusedF64",
    asFma: "fma(x, y, z)",
    // A lost addend can still break a tie in the product, however large that is.
    isUnharmed: "min(min(lw_double_field(a), lw_double_field(b)), " +
      "min(lw_double_field(c), lw_double_field(result))) != 0u",
  },
];

/** Drivers take long over a root. This one is kept only if its exact residual proves it nearest. */
const REFINED_SQRT = `
fn lw_dsqrt(a: double) -> double {
  let x = lw_native(a);
  let inverse = lw_quick_double(inverseSqrt(lw_rough_float(lw_double(x))));
  let half_inverse = lw_native(lw_double_shift(inverse, -1));
  let rough = x * lw_native(inverse);
  let better = fma(rough, fma(-rough, half_inverse, 0.5lf), rough);
  let root = fma(fma(-better, better, x), half_inverse, better);
  // The residual must be below the root times its ulp. High words decide that.
  let high = lw_double(root).bits.y;
  let limit = high + ((high - 1u) & 0x7ff00000u) - ((1023u + 52u) << 20u);
  let is_nearest = dabs(lw_double(fma(-root, root, x))).bits.y < limit;
  if (is_nearest & lw_double_is_moderate(a)) { return lw_double(root); }
  return lw_integer_dsqrt(a);
}`;

function statements(routine: Routine, target: Target): string {
  const { name, operands, native, asFma } = routine;
  const isRight = target.subnormalsF64 ? routine.isTrusted : routine.isUnharmed;
  const general = `lw_integer_d${name}(${operands.join(", ")})`;
  if (!(target.f64 && target[routine.needs])) {
    const hasShortCut = ["add", "mul"].includes(name) && target.nearestWordToFloat &&
      !target.fxc;
    return `  return ${hasShortCut ? `lw_usual_d${name}(a, b)` : general};`;
  }
  const isOwnFence = target.fusedF64 && asFma !== undefined;
  const bindings = operands.map((operand, k) => {
    const fence = isOwnFence ? "" : k === 1 ? "lw_fence64_apart" : "lw_fence64";
    return `  let ${"xyz"[k]} = ${fence}(lw_native(${operand}));`;
  });
  return wgsl`${bindings.join("\n")}
  let result = lw_double(${isOwnFence ? asFma : `lw_fence64(${native})`});
#if ${!!isRight}
  if (!(${isRight ?? ""})) { return ${general}; }
#endif
  return result;`;
}

/** Renames the routine that `text` declares, and declares one that gives the one NaN in its place. */
function withOneNan(text: string, { name, operands }: Routine, signature: string): string {
  const result = `lw_double_one_nan(lw_any_nan_d${name}(${operands.join(", ")}))`;
  return `${text.replace(`fn lw_d${name}`, `fn lw_any_nan_d${name}`)}
fn lw_d${name}${signature} { return ${result}; }`;
}

function declarations(routine: Routine, target: Target): string {
  const { name, operands, asFma } = routine;
  const signature = `(${operands.map((operand) => `${operand}: double`).join(", ")}) -> double`;
  const passed = asFma ? operands.map((operand) => `lw_opaque(${operand})`) : operands;
  const own = name === "sqrt" && target.fusedF64
    ? REFINED_SQRT
    : `fn lw_d${name}${signature} {\n${statements(routine, target)}\n}`;
  const call = `lw_d${name}(${passed.join(", ")})`;
  return `${target.reproducible ? withOneNan(own, routine, signature) : own}

fn d${name}${signature} { return ${call}; }\n`;
}

/**
 * dadd, dsub, dmul, ddiv, dsqrt and dfma: IEEE 754 binary64, rounded to nearest, over all doubles.
 *
 * Each is the native operation where the probe found it sound, and integer code elsewhere. A driver
 * that flushes subnormals runs the integer code only where that could matter.
 *
 * Where the compiler keeps every fma whole, a sum or product is one fma. The compiler would still
 * simplify that if it knew an operand, as in x * 0, so the operands pass through `lw_opaque`. The
 * `lw_` form of each routine leaves that out. Its operands must be results of `lw_opaque` or of
 * these routines, however they were stored or selected on the way.
 */
export const doubleArithmetic: Module = (target) =>
  wgsl`
fn lw_opaque(x: double) -> double {
#if ${target.fusedF64}
  return double(vec2u(x.bits.x | lw_zeros.x, x.bits.y));
#else
  return x;
#endif
}

${ROUTINES.map((routine) => declarations(routine, target)).join("\n")}
fn lw_dsub(a: double, b: double) -> double {
#if ${target.fusedF64 && target.subnormalsF64}
  return lw_dadd(a, lw_double(-lw_native(b)));
#else
  return lw_dadd(a, dneg(b));
#endif
}

fn dsub(a: double, b: double) -> double { return lw_dsub(lw_opaque(a), lw_opaque(b)); }
`;
