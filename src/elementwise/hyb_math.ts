import type { BinaryCall, UnaryCall } from "./float_call.ts";
import { math } from "./math.ts";

/** The calls of {@link math} under the names that code written for `HybMath` uses. */
export interface HybMathCalls {
  /** `math.abs`. */
  readonly Abs: UnaryCall;
  /** `math.abs`. */
  readonly Fabs: UnaryCall;
  /** `math.ceil`. */
  readonly Ceil: UnaryCall;
  /** `math.floor`. */
  readonly Floor: UnaryCall;
  /** `math.sqrt`. */
  readonly Sqrt: UnaryCall;
  /** `math.rsqrt`. */
  readonly Rsqrt: UnaryCall;
  /** `math.exp`. */
  readonly Exp: UnaryCall;
  /** `math.expm1`. */
  readonly Expm1: UnaryCall;
  /** `math.log`. */
  readonly Log: UnaryCall;
  /** `math.pow`. */
  readonly Pow: BinaryCall;
  /** `math.fmod`: the remainder has the sign of x. */
  readonly Mod: BinaryCall;
  /** `math.sin`. */
  readonly Sin: UnaryCall;
  /** `math.cos`. */
  readonly Cos: UnaryCall;
  /** `math.erfcinv`. */
  readonly InvErfC: UnaryCall;
}

/**
 * Other names for calls of {@link math}, for ported code.
 *
 * @example
 * ```ts
 * import { HybMath, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float32Array.of(-5, 1e10));
 * console.log(await HybMath.Mod(x, 3, x).read()); // [-2, 1]
 * ```
 */
export const HybMath: HybMathCalls = Object.freeze({
  Abs: math.abs,
  Fabs: math.abs,
  Ceil: math.ceil,
  Floor: math.floor,
  Sqrt: math.sqrt,
  Rsqrt: math.rsqrt,
  Exp: math.exp,
  Expm1: math.expm1,
  Log: math.log,
  Pow: math.pow,
  Mod: math.fmod,
  Sin: math.sin,
  Cos: math.cos,
  InvErfC: math.erfcinv,
});
