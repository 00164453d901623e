import { refusingExtras } from "../core/arity.ts";
import { type Arithmetic, arithmetic } from "./arithmetic.ts";
import { functions, type MathFunctions } from "./functions.ts";

/**
 * Arithmetic and math functions on f32 or f64 arrays, element by element.
 *
 * A call's arrays have one type and one length. An operand may be a number if another is an array.
 * The optional last argument is filled and returned, and may be one of the operands.
 *
 * @example
 * ```ts
 * import { math, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float64Array.of(0.1, 0.2));
 * using y = math.add(x, 0.2);
 * console.log(await math.sqrt(y, y).read());
 * ```
 */
export const math: Arithmetic & MathFunctions = Object.freeze(
  refusingExtras("math", { ...arithmetic, ...functions }),
);
