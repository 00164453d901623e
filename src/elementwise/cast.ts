import { ROUNDING_MODES } from "../../wgsl/cast/modes.ts";
import { refusingExtras } from "../core/arity.ts";
import { bytesOf, type GpuArray } from "../gpu/types.ts";
import type { ElementType } from "../core/values.ts";
import { applyElementwise } from "./apply.ts";

/** CUDA's rounding modes: to nearest (ties to even), toward zero, up and down. */
export type RoundingMode = "rn" | "rz" | "ru" | "rd";

/** A conversion of each element of `x`. It fills and returns `out`, or else a new array. */
export type Conversion<From extends ElementType, To extends ElementType> = (
  x: GpuArray<From>,
  out?: GpuArray<To>,
) => GpuArray<To>;

/** The element type behind each of CUDA's type names. */
export interface CudaTypes {
  /** 16-bit float. */
  half: "f16";
  /** 32-bit float. */
  float: "f32";
  /** 64-bit float. */
  double: "f64";
  /** Signed 32-bit integer. */
  int: "i32";
  /** Unsigned 32-bit integer. */
  uint: "u32";
  /** Signed 64-bit integer. */
  ll: "i64";
  /** Unsigned 64-bit integer. */
  ull: "u64";
}

/** The conversions that round, each in four modes, as in `float2int_rn`. */
export type RoundingFamily =
  | `${"float" | "double"}2${"int" | "uint" | "ll" | "ull"}`
  | `${"int" | "uint" | "ll" | "ull" | "double"}2float`
  | `${"ll" | "ull"}2double`
  | "float2half";

/** The conversions whose names give their types. */
export type NamedConversions = {
  readonly [
    Name in
      | `${RoundingFamily}_${RoundingMode}`
      | `${"int" | "uint"}2double_rn`
      | "half2float"
      | "float2double"
      | "double2half"
  ]: Name extends
    `${infer From extends keyof CudaTypes}2${infer To extends keyof CudaTypes}_${RoundingMode}`
    ? Conversion<CudaTypes[From], CudaTypes[To]>
    : Name extends "half2float" ? Conversion<"f16", "f32">
    : Name extends "double2half" ? Conversion<"f64", "f16">
    : Conversion<"f32", "f64">;
};

/** The same bits as another type. */
export interface Reinterpretations {
  /** A float's bits. */
  readonly float_as_int: Conversion<"f32", "i32">;
  /** A float's bits, unsigned. */
  readonly float_as_uint: Conversion<"f32", "u32">;
  /** The float with these bits. */
  readonly int_as_float: Conversion<"i32", "f32">;
  /** The float with these unsigned bits. */
  readonly uint_as_float: Conversion<"u32", "f32">;
  /** A double's bits. */
  readonly double_as_longlong: Conversion<"f64", "i64">;
  /** The double with these bits. */
  readonly longlong_as_double: Conversion<"i64", "f64">;
  /** A double's high word. */
  readonly double2hiint: Conversion<"f64", "i32">;
  /** A double's low word. */
  readonly double2loint: Conversion<"f64", "i32">;
  /** The double with these words. One of them may be a number. */
  readonly hiloint2double: (
    hi: GpuArray<"i32"> | number,
    lo: GpuArray<"i32"> | number,
    out?: GpuArray<"f64">,
  ) => GpuArray<"f64">;
}

type Row = [name: string, inputs: ElementType[], output: ElementType];

const TYPES: CudaTypes = {
  half: "f16",
  float: "f32",
  double: "f64",
  int: "i32",
  uint: "u32",
  ll: "i64",
  ull: "u64",
};

type Names = (keyof CudaTypes)[];
const INTEGERS: Names = ["int", "uint", "ll", "ull"];

function family(froms: Names, tos: Names, modes: readonly RoundingMode[] = ROUNDING_MODES): Row[] {
  return froms.flatMap((from) =>
    tos.flatMap((to) =>
      modes.map((mode): Row => [`${from}2${to}_${mode}`, [TYPES[from]], TYPES[to]])
    )
  );
}

const ROWS: Row[] = [
  ...family(["float", "double"], INTEGERS),
  ...family([...INTEGERS, "double"], ["float"]),
  ...family(["ll", "ull"], ["double"]),
  ...family(["int", "uint"], ["double"], ["rn"]),
  ...family(["float"], ["half"]),
  ["half2float", ["f16"], "f32"],
  ["float2double", ["f32"], "f64"],
  ["double2half", ["f64"], "f16"],
  ["float_as_int", ["f32"], "i32"],
  ["float_as_uint", ["f32"], "u32"],
  ["int_as_float", ["i32"], "f32"],
  ["uint_as_float", ["u32"], "f32"],
  ["double_as_longlong", ["f64"], "i64"],
  ["longlong_as_double", ["i64"], "f64"],
  ["double2hiint", ["f64"], "i32"],
  ["double2loint", ["f64"], "i32"],
  ["hiloint2double", ["i32", "i32"], "f64"],
];

function entry([name, inputs, output]: Row) {
  const expression = `${name}(${inputs.length === 1 ? "a" : "a, b"})`;
  // Its narrow side has half a pack, which is too few bytes in flight for the fastest memory.
  const isHeavy = bytesOf(inputs[0]) !== bytesOf(output);
  const [call, operation] = [`cast.${name}`, { inputs, output, expression, isHeavy }];
  const ofOne = (x: unknown, out: unknown) => applyElementwise(call, operation, [x], out);
  const ofTwo = (x: unknown, y: unknown, out: unknown) =>
    applyElementwise(call, operation, [x, y], out);
  return [name, inputs.length === 1 ? ofOne : ofTwo];
}

/**
 * CUDA's conversion intrinsics on arrays, under CUDA's names less the underscores. Each gives
 * CUDA's bits on every adapter, saturation and NaN included.
 *
 * @example
 * ```ts
 * import { cast, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float32Array.of(2.5, -2.5, 1e10, NaN));
 * using whole = cast.float2int_rn(x);
 * console.log(await whole.read()); // 2, -2, 2147483647, 0
 * ```
 */
export const cast: NamedConversions & Reinterpretations = Object.freeze(
  refusingExtras("cast", Object.fromEntries(ROWS.map(entry))),
);
