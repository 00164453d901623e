import { f32, u32 } from "../../wgsl/constants.ts";
import { checkArity } from "./arity.ts";
import {
  checkChoice,
  ELEMENT_TYPES,
  type ElementType,
  encodeValue,
  type ValueOf,
} from "./values.ts";

/** The WGSL type of each element type. A half travels in the low bits of a `u32`. */
export const WGSL_TYPES: Readonly<Record<ElementType, string>> = {
  f16: "u32",
  f32: "f32",
  f64: "double",
  i32: "i32",
  u32: "u32",
  i64: "longlong",
  u64: "ulonglong",
};

/** A WGSL value of `type` from an expression for its bits: a `u32`, or a `vec2u` if 64-bit. */
export function fromBits(type: ElementType, bits: string): string {
  if (type === "f32" || type === "i32") return `bitcast<${type}>(${bits})`;
  if (type === "i64" || type === "u64") return `${WGSL_TYPES[type]}(${bits}.x, ${bits}.y)`;
  return type === "f64" ? `double(${bits})` : bits;
}

/** The reverse of {@link fromBits}; `value` must be a name. */
export function toBits(type: ElementType, value: string): string {
  if (type === "f32" || type === "i32") return `bitcast<u32>(${value})`;
  if (type === "i64" || type === "u64") return `vec2u(${value}.lo, ${value}.hi)`;
  return type === "f64" ? `${value}.bits` : value;
}

/**
 * A WGSL expression for exactly `value` as an element of `type`, for source that goes through
 * `kernel`, `monteCarlo` or `link`. Floats round to the nearest of their type. It can initialise a
 * `const`, except for an f32 that is -0, subnormal, infinite or NaN.
 *
 * @example
 * ```ts
 * import { literal } from "@lanewise/lanewise";
 * const helpers = `const RATE = ${literal(0.05, "f64")};`;
 * ```
 * @throws {RangeError} If an integer type cannot hold `value`.
 */
export function literal<T extends ElementType>(value: ValueOf<T>, type: T): string {
  checkArity("literal", arguments, 2);
  checkChoice("A literal's type", type, ELEMENT_TYPES);
  const [lo, hi] = encodeValue(`A literal of type ${type}`, value, type);
  if (type === "f32") return f32(value as number);
  if (type === "i32") return `i32(${lo | 0})`;
  if (type === "f64") return `double(vec2u(${u32(lo)}, ${u32(hi)}))`;
  if (type === "i64" || type === "u64") return `${WGSL_TYPES[type]}(${u32(lo)}, ${u32(hi)})`;
  return u32(lo);
}
