// Prices a European call in doubles, and sets the result beside Black and Scholes' formula.

import { monteCarlo } from "../mod.ts";
import { progressBar, runCommand } from "./support/command.ts";
import { EUROPEAN_TERMS, printPrice } from "./support/european.ts";
import { formatRate } from "./support/figures.ts";

await runCommand({
  about: "Prices a European call: spot and strike 100, rate 0.05, volatility 0.2, one year.",
  pathPowers: [24, 34],
}, async (gpu, { paths, seed }) => {
  using call = await monteCarlo(gpu, {
    params: { spot: "f64", strike: "f64", rate: "f64", volatility: "f64" },
    outputs: { price: "f64" },
    body: `
      let z = curand_normal_double(&state);
      let end = spot * exp(rate - 0.5 * volatility * volatility + volatility * z);
      price = exp(-rate) * max(end - strike, 0.0);`,
  });
  // Some drivers finish compiling at the first dispatch, which is no part of the rate.
  await call.run(EUROPEAN_TERMS, { paths: 1 });

  const start = performance.now();
  const estimate = await call.run(EUROPEAN_TERMS, { paths, seed, onProgress: progressBar(paths) });
  const seconds = (performance.now() - start) / 1000;
  printPrice(estimate);
  console.log(
    `Rate     ${formatRate(paths / seconds)} samples per second, for ${seconds.toFixed(2)} s`,
  );
});
