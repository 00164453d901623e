import type { OutputEstimate } from "../../mod.ts";

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Such as "41.3 million". */
export function formatRate(perSecond: number): string {
  const options = {
    notation: "compact",
    compactDisplay: "long",
    maximumSignificantDigits: 3,
  } as const;
  return perSecond.toLocaleString("en-US", options);
}

/** The mean and its standard error, both to the error's third digit. */
export function formatEstimate({ mean, standardError }: Omit<OutputEstimate, "variance">): string {
  const decimals = 2 - Math.floor(Math.log10(standardError));
  if (decimals >= 0 && decimals <= 15) {
    return `${mean.toFixed(decimals)} ± ${standardError.toFixed(decimals)}`;
  }
  const wanted = decimals + 1 + Math.floor(Math.log10(Math.abs(mean)));
  const digits = Number.isFinite(wanted) ? Math.max(1, Math.min(wanted, 17)) : 9;
  return `${Number(mean.toPrecision(digits))} ± ${Number(standardError.toPrecision(3))}`;
}

/** An estimate beside the value that it should be near. */
export function formatComparison(
  estimate: Omit<OutputEstimate, "variance">,
  source: string,
  exact: number,
): string {
  const errors = Math.abs(estimate.mean - exact) / estimate.standardError;
  const distance = Number.isFinite(errors) ? `, ${errors.toFixed(1)} standard errors away` : "";
  return `${formatEstimate(estimate)}  (${source}: ${exact.toFixed(10)}${distance})`;
}
