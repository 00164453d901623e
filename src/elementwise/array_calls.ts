// The methods of an array that run as elementwise calls.

import { checkChoice, ELEMENT_TYPES, type ElementType } from "../core/values.ts";
import { checkArray, DeviceArray } from "../gpu/array.ts";
import { conversionText, LANGUAGE_TYPES } from "../lang/check/routines.ts";
import { applyElementwise, packOf } from "./apply.ts";
import { submit } from "./submit.ts";

function converting(from: ElementType, to: ElementType, value: string): string {
  if (from === "f16") return converting("f32", to, `half2float(${value})`);
  if (to !== "f16") return conversionText(LANGUAGE_TYPES[from], LANGUAGE_TYPES[to], value);
  // An integer that f32 rounds is far too large for f16, so nothing is rounded twice.
  return from === "f64"
    ? `double2half(${value})`
    : `float2half_rn(${converting(from, "f32", value)})`;
}

DeviceArray.elementwise = {
  fill(given, value) {
    const x = checkArray("The array to fill", given, ELEMENT_TYPES);
    const pack = packOf(`The value that fills an array of ${x.type}`, x.type, value, value);
    const operation = {
      inputs: [x.type === "f16" ? "u32" as const : x.type],
      output: x.type,
      expression: "a",
    };
    x.context.recorder.batch(() => submit(operation, [pack], x));
  },
  astype(given, type) {
    const x = checkArray("The array of astype", given, ELEMENT_TYPES);
    const output = checkChoice("astype's type", type, ELEMENT_TYPES);
    if (output === x.type) return x.copy();
    const operation = { inputs: [x.type], output, expression: converting(x.type, output, "a") };
    return applyElementwise("astype", operation, [x], undefined);
  },
};
