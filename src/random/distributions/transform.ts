import type { Draw, WordFormat } from "../../../wgsl/random/formats.ts";
import { hasNativeMath, type Target } from "../../../wgsl/template.ts";
import { checkNumber, encodeValue } from "../../core/values.ts";
import type { ShaderSpec } from "../../run/shader.ts";
import type { DrawType } from "../types.ts";

/**
 * A distribution's code, ready to be joined to any engine that has its word format. It picks a
 * shader, so its functions are made once.
 */
export interface Law
  extends Pick<ShaderSpec, "label" | "params">, Partial<Pick<ShaderSpec, "arrays">> {
  readonly draw: Draw;
  /** The width of an element, in 32-bit words. */
  readonly width: 1 | 2;
  /** WGSL for `finish`, from one of the draw's values to an element's bits. */
  readonly finish: string;
  /** Whether its code is too long to inline several times, on this target. */
  readonly isLong?: (target: Target) => boolean;
  /** It does so little that memory bounds it, and memory is fastest with short-lived threads. */
  readonly isLight?: boolean;
  /** Engines with lanes keep each pair's second value for the lane's next element. */
  readonly keepsPairs?: boolean;
}

/** A law, with a value for each of its parameters and arrays. */
export interface Transform {
  readonly law: Law;
  readonly values?: Readonly<Record<string, unknown>>;
}

export const onSoftware = ({ software }: Target): boolean => software;
const withoutNativeMath = (target: Target): boolean => target.software || !hasNativeMath(target);

export function bitsTransform(format: WordFormat, type: "u32" | "u64"): Transform {
  const bits = type === "u32" ? "u32" : "vec2u";
  return {
    law: {
      label: "bits",
      draw: format.bits,
      width: type === "u32" ? 1 : 2,
      finish: `fn finish(x: ${bits}) -> ${bits} { return x; }`,
      isLight: true,
    },
  };
}

function finishReal(type: DrawType, value: string): string {
  return type === "f32"
    ? `fn finish(x: f32) -> u32 { return bitcast<u32>(${value}); }`
    : `fn finish(x: double) -> vec2u { return ${value}.bits; }`;
}

export function uniformTransform(format: WordFormat, type: DrawType): Transform {
  return {
    law: {
      label: "uniform",
      draw: type === "f32" ? format.uniform : format.uniformDouble,
      width: type === "f32" ? 1 : 2,
      finish: finishReal(type, "x"),
      isLight: true,
      isLong: type === "f64" ? onSoftware : undefined,
    },
  };
}

/** The `standard` uniform, scaled. `isOpen` is WGSL for which of its two ends must not occur. */
export function betweenTransform(
  { law }: Transform,
  type: DrawType,
  low: number,
  high: number,
  isOpen: string,
): Transform {
  const end = (name: string) =>
    type === "f32" ? `bitcast<f32>(params.${name}.x)` : `double(params.${name})`;
  const value = `lw_between_${type}(x, ${end("low")}, ${end("high")}, ${isOpen})`;
  return {
    law: {
      ...law,
      params: { low: "vec2u", high: "vec2u" },
      finish: finishReal(type, value),
      isLight: false,
    },
    values: { low: encodeValue("min", low, type), high: encodeValue("max", high, type) },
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
  checkNumber("mean", mean);
  checkNumber("stddev", stddev);
  const isModerate = Math.abs(mean) + LARGEST_NORMAL * Math.abs(stddev) <= MODERATE_EXPONENT;
  const outer = kind === "normal" ? "" : type === "f64" ? "dexp" : isModerate ? "exp2" : "expf";
  // Where doubles are integer code, even scaling by 1 is a long routine.
  const isStandard = type === "f64" && mean === 0 && stddev === 1;
  const scaled = isStandard
    ? "x"
    : type === "f32"
    ? "fma(params.stddev, x, params.mean)"
    : "dfma(double(params.stddev), x, double(params.mean))";
  const double = kind === "logNormal" && format.logNormalDouble || format.normalDouble;
  const paramType = type === "f32" ? "f32" : "vec2u";
  const valueOf = (value: number) =>
    type === "f64" ? encodeValue(kind, value, type) : value * (outer === "exp2" ? Math.LOG2E : 1);
  return {
    law: {
      label: kind,
      params: { mean: paramType, stddev: paramType },
      draw: type === "f32" ? format.normal : double,
      width: type === "f32" ? 1 : 2,
      finish: finishReal(type, `${outer}(${scaled})`),
      isLong: type === "f32" ? onSoftware : withoutNativeMath,
    },
    values: { mean: valueOf(mean), stddev: valueOf(stddev) },
  };
}
