// The GNU MPFR library (Debian's libmpfr6), through Deno's FFI.

const UNARY = [
  ...["neg", "abs", "sqrt", "rec_sqrt", "cbrt", "exp", "exp2", "exp10", "expm1"] as const,
  ...["log", "log2", "log10", "log1p", "sin", "cos", "tan", "asin", "acos", "atan"] as const,
  ...[
    "sinh",
    "cosh",
    "tanh",
    "asinh",
    "acosh",
    "atanh",
    "erf",
    "erfc",
    "gamma",
    "digamma",
  ] as const,
  ...["rint", "rint_floor", "rint_ceil", "rint_trunc", "rint_round", "frac", "set"] as const,
];
const BINARY = [
  ...["add", "sub", "mul", "div", "pow", "fmod", "remainder", "dim", "atan2", "hypot"] as const,
];

export type Unary = typeof UNARY[number];
export type Binary = typeof BINARY[number];

/** `MPFR_RNDN`. */
export const NEAREST = 0;

function alike<Name extends string, const Signature>(names: readonly Name[], signature: Signature) {
  const entries = names.map((name) => [`mpfr_${name}`, signature]);
  return Object.fromEntries(entries) as Record<`mpfr_${Name}`, Signature>;
}

const SYMBOLS = {
  ...alike(UNARY, { parameters: ["pointer", "pointer", "i32"], result: "i32" }),
  ...alike(BINARY, { parameters: ["pointer", "pointer", "pointer", "i32"], result: "i32" }),
  ...alike(["sgn", "regular_p"], { parameters: ["pointer"], result: "i32" }),
  mpfr_fma: { parameters: ["pointer", "pointer", "pointer", "pointer", "i32"], result: "i32" },
  mpfr_lgamma: { parameters: ["pointer", "buffer", "pointer", "i32"], result: "i32" },
  mpfr_mul_2si: { parameters: ["pointer", "pointer", "i64", "i32"], result: "i32" },
  mpfr_const_pi: { parameters: ["pointer", "i32"], result: "i32" },
  mpfr_set_d: { parameters: ["pointer", "f64", "i32"], result: "i32" },
  mpfr_set_str: { parameters: ["pointer", "buffer", "i32", "i32"], result: "i32" },
  mpfr_get_d: { parameters: ["pointer", "i32"], result: "f64" },
  mpfr_get_flt: { parameters: ["pointer", "i32"], result: "f32" },
  mpfr_get_exp: { parameters: ["pointer"], result: "i64" },
  mpfr_custom_init_set: { parameters: ["pointer", "i32", "i64", "i64", "pointer"], result: "void" },
} as const;

function open() {
  const path = Deno.env.get("MPFR_LIB") ??
    (Deno.build.os === "darwin" ? "libmpfr.6.dylib" : "libmpfr.so.6");
  try {
    return Deno.dlopen(path, SYMBOLS).symbols;
  } catch (cause) {
    throw new Error(`Cannot load ${path}: install MPFR 4, or set MPFR_LIB to its file`, { cause });
  }
}

export const mpfr = open();
