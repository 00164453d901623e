import type { Draw, WordFormat } from "../../wgsl/random/formats.ts";
import type { Target } from "../../wgsl/template.ts";
import { checkNumber, encodeValue } from "../core/values.ts";
import type { DrawType } from "./types.ts";

/** A distribution, ready to be linked with any engine that has its word format. */
export interface Transform {
  /** Tells its code from every other's. */
  readonly key: string;
  readonly draw: Draw;
  /** The width of an element, in 32-bit words. */
  readonly width: 1 | 2;
  /** WGSL for `finish`, from one of the draw's values to an element's bits. */
  readonly finish: string;
  /** What `finish` reads as `job.params`. */
  readonly params: readonly number[];
  /** What `finish` reads as `table`, an array of `vec2u`. */
  readonly table?: GPUBuffer;
  /** Whether its code is too long to inline several times, on this target. */
  isLong(target: Target): boolean;
  /** It does so little that memory bounds it, and memory is fastest with short-lived threads. */
  readonly isLight?: boolean;
  /** Engines with lanes keep each pair's second value for the lane's next element. */
  readonly keepsPairs?: boolean;
}

const NO_PARAMS: readonly number[] = [0, 0, 0, 0];

const isShort = (): boolean => false;

export function bitsTransform(format: WordFormat, type: "u32" | "u64"): Transform {
  const bits = type === "u32" ? "u32" : "vec2u";
  return {
    key: "bits",
    draw: format.bits,
    width: type === "u32" ? 1 : 2,
    finish: `fn finish(x: ${bits}) -> ${bits} { return x; }`,
    params: NO_PARAMS,
    isLight: true,
    isLong: isShort,
  };
}

function finishReal(type: DrawType, value: string): string {
  return type === "f32"
    ? `fn finish(x: f32) -> u32 { return bitcast<u32>(${value}); }`
    : `fn finish(x: double) -> vec2u { return ${value}.bits; }`;
}

export function uniformTransform(format: WordFormat, type: DrawType): Transform {
  return {
    key: `uniform ${type}`,
    draw: type === "f32" ? format.uniform : format.uniformDouble,
    width: type === "f32" ? 1 : 2,
    finish: finishReal(type, "x"),
    params: NO_PARAMS,
    isLight: true,
    isLong: (target) => type === "f64" && target.software,
  };
}

/** No f32 standard normal is larger. */
const LARGEST_NORMAL = 7;
/** Up to this exponent, WGSL's own `exp2` adds less error than the normal already has. */
const MODERATE_EXPONENT = 16;

export function normalTransform(
  format: WordFormat,
  kind: "normal" | "logNormal",
  type: DrawType,
  mean: number,
  stddev: number,
): Transform {
  const words = (factor: number) => [
    ...encodeValue("mean", checkNumber("mean", mean) * factor, type),
    ...encodeValue("stddev", checkNumber("stddev", stddev) * factor, type),
  ];
  const isModerate = Math.abs(mean) + LARGEST_NORMAL * Math.abs(stddev) <= MODERATE_EXPONENT;
  const outer = kind === "normal" ? "" : type === "f64" ? "dexp" : isModerate ? "exp2" : "expf";
  // Where doubles are integer code, even scaling by 1 is a long routine.
  const isStandard = type === "f64" && mean === 0 && stddev === 1;
  const scaled = isStandard
    ? "x"
    : type === "f32"
    ? "fma(bitcast<f32>(job.params.z), x, bitcast<f32>(job.params.x))"
    : "dfma(double(job.params.zw), x, double(job.params.xy))";
  const double = kind === "logNormal" && format.logNormalDouble || format.normalDouble;
  return {
    key: `${outer}(${isStandard ? "standard " : ""}normal ${type})`,
    draw: type === "f32" ? format.normal : double,
    width: type === "f32" ? 1 : 2,
    finish: finishReal(type, `${outer}(${scaled})`),
    params: words(outer === "exp2" ? Math.LOG2E : 1),
    isLong: (target) => target.software || (type === "f64" && !target.fusedF64),
  };
}
