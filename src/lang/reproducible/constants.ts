// WGSL's geometry on constants. Compilers work it out each in their own way, so a reproducible Gpu
// does it here, by the steps of wgsl/notation/float_shapes.wgsl.ts.

import * as T from "../types.ts";
import { binaryValue, builtinValue, type Value } from "../values.ts";

type Operand = Value | undefined;

/** The value of the builtin `name`, if it is one of those, on vectors of the scalar `type`. */
export function geometryValue(name: string, [a, b]: readonly Operand[], type: T.Type): Operand {
  if (!Array.isArray(a) || (type !== T.F32 && type !== T.ANY_FLOAT)) return undefined;
  const apply = (operator: string, x: Operand, y: Operand) => binaryValue(operator, x, y, type);
  const dot = (x: Operand, y: Operand): Operand =>
    (apply("*", x, y) as Operand[] | undefined)?.reduce((sum, term) => apply("+", sum, term));
  const length = (x: Operand) => builtinValue("sqrt", [dot(x, x)], type, true);
  const turned = (x: Operand, by: number): Operand =>
    (x as Value[] | undefined)?.map((_, k, parts) => parts[(k + by) % 3]);
  const product = (by: number) => apply("*", turned(a, by), turned(b, 3 - by));
  switch (name) {
    case "dot":
      return dot(a, b);
    case "length":
      return length(a);
    case "distance":
      return length(apply("-", a, b));
    case "normalize":
      return apply("/", a, length(a));
    case "cross":
      return a.length === 3 ? apply("-", product(1), product(2)) : undefined;
  }
}
