// The forms of call that the math library's functions take on arrays.

import { binary, type FloatRow, ternary, unary } from "./float_call.ts";

/** What sets one function's shader apart. */
interface Traits extends Pick<FloatRow, "isHeavy" | "keepsNan"> {
  readonly isLong?: boolean;
}

const always = (): boolean => true;

function rowOf(name: string, { isLong, ...traits }: Traits = {}): FloatRow {
  return { f32: `${name}f`, f64: `d${name}`, isLong: isLong ? always : undefined, ...traits };
}

const named =
  <Call>(make: (call: string, row: FloatRow) => Call) => (name: string, traits?: Traits): Call =>
    make(`math.${name}`, rowOf(name, traits));

/** For each form, what makes the call of a function from its name. */
export const calls = { unary: named(unary), binary: named(binary), ternary: named(ternary) };
