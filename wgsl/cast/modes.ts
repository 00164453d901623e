/** CUDA's rounding modes: to nearest (ties to even), toward zero, up and down. */
export const ROUNDING_MODES = ["rn", "rz", "ru", "rd"] as const;

export type RoundingMode = typeof ROUNDING_MODES[number];

/** `name_rn` to `name_rd`. Each returns `result(mode)`, an expression of `x`. */
export function inEveryMode(
  name: string,
  from: string,
  to: string,
  result: (mode: RoundingMode) => string,
): string {
  return ROUNDING_MODES
    .map((mode) => `fn ${name}_${mode}(x: ${from}) -> ${to} { return ${result(mode)}; }`)
    .join("\n");
}
