// The European call that the demo and the cluster example price.

import type { Estimate } from "../../mod.ts";
import { blackScholes } from "./closed_forms.ts";
import { formatComparison, formatCount } from "./figures.ts";

export const EUROPEAN_TERMS = { spot: 100, strike: 100, rate: 0.05, volatility: 0.2 };
const { spot, strike, rate, volatility } = EUROPEAN_TERMS;

/** In f32, for the cluster. Saved parts hold a hash of this text, and resume only while it stands. */
export const EUROPEAN_MODEL = {
  params: { spot: "f32", strike: "f32", drift: "f32", volatility: "f32", discount: "f32" },
  outputs: { price: "f32" },
  body: `
    let growth = expf(drift + volatility * curand_normal(&state));
    price = discount * max(spot * growth - strike, 0.0);`,
} as const;

export const EUROPEAN_VALUES = {
  spot,
  strike,
  volatility,
  drift: rate - volatility ** 2 / 2,
  discount: Math.exp(-rate),
};

export function printPrice({ paths, outputs }: Estimate<"price">): void {
  const exact = blackScholes({ spot, strike, rate }, volatility);
  console.log(`Paths    ${formatCount(paths)}`);
  console.log(`Price    ${formatComparison(outputs.price, "Black-Scholes", exact)}`);
}
