import assert from "node:assert/strict";
import { blackScholes, geometricAsian, heston } from "../../examples/support/closed_forms.ts";
import { runExample } from "../support/examples.ts";

const CALL = { spot: 100, strike: 100, rate: 0.05 };
const BLACK_SCHOLES = 10.4505835722;

/** Runs an example, and gives a function that reads the estimate on the line with a label. */
async function estimatesOf(name, args) {
  const { code, text } = await runExample(name, args);
  assert.equal(code, 0, text);
  return (label) => {
    const [, mean, error] = new RegExp(`^${label} +(\\S+) ± (\\S+)`, "m").exec(text);
    return { mean: Number(mean), error: Number(error), text };
  };
}

function assertCovers({ mean, error, text }, exact, largestError) {
  assert.ok(Math.abs(mean - exact) < 4 * error && error < largestError, `${exact}\n${text}`);
}

Deno.test("the closed forms give known prices", () => {
  assert.ok(Math.abs(blackScholes(CALL, 0.2) - BLACK_SCHOLES) < 1e-10);
  assert.ok(Math.abs(geometricAsian(CALL, 0.2, 1) - BLACK_SCHOLES) < 1e-10);
  assert.ok(Number.isNaN(blackScholes(CALL, NaN)));
  const calm = heston(CALL, { v0: 0.04, kappa: 1, theta: 0.04, xi: 1e-3, rho: 0 });
  assert.ok(Math.abs(calm.price - BLACK_SCHOLES) < 1e-4 && Math.abs(calm.delta - 0.63683) < 1e-4);
  // The usual benchmark for Heston simulations, from Broadie and Kaya.
  const model = { v0: 0.010201, kappa: 6.21, theta: 0.019, xi: 0.61, rho: -0.7 };
  assert.equal(heston({ ...CALL, rate: 0.0319 }, model).price.toFixed(4), "6.8061");
});

Deno.test("the demo prices a European call", async () => {
  const price = (await estimatesOf("european_call.ts", ["--paths", " 1e6", "--seed=7"]))("Price");
  assertCovers(price, BLACK_SCHOLES, 0.015);
  assert.match(
    price.text,
    /^Adapter +\w.*\nPaths +1,000,000\n.*10\.4505835722.*\n.*samples per second/,
  );
});

Deno.test("the Asian option matches its closed form, and the control variate helps", async () => {
  const line = await estimatesOf("asian_option.ts", ["--paths", "2^17"]);
  assertCovers(line("Geometric"), geometricAsian(CALL, 0.2, 64), 0.03);
  assertCovers(line("Arithmetic"), line("Controlled").mean, 0.03);
  assert.ok(line("Controlled").error < line("Arithmetic").error / 20);
});

Deno.test("Heston's price and delta match the formula", async () => {
  const line = await estimatesOf("heston.ts", ["--paths", "2^16"]);
  const exact = heston(CALL, { v0: 0.04, kappa: 2, theta: 0.04, xi: 0.3, rho: -0.7 });
  assertCovers(line("Price"), exact.price, 0.06);
  assertCovers(line("Delta"), exact.delta, 0.003);
});

Deno.test("Sobol points beat pseudo-random ones on a smooth integral", async () => {
  const line = await estimatesOf("sobol_integral.ts", ["--paths", "2^20"]);
  assertCovers(line("Philox"), 1, 0.002);
  assertCovers(line("Sobol"), 1, line("Philox").error / 10);
});

Deno.test("the particle filter finds the Kalman filter's likelihood", async () => {
  const found = (await estimatesOf("particle_filter.ts", ["--paths", "2^11"]))("Log-lik");
  // The log density of the observations as one multivariate normal, by NumPy.
  const exact = -52.6505846207;
  assertCovers(found, exact, 0.1);
  assert.ok(found.text.includes(`Kalman filter: ${exact}`), found.text);
});

Deno.test("the American put has Longstaff and Schwartz's value", async () => {
  assertCovers((await estimatesOf("american_put.ts", ["--paths", "2^15"]))("Price"), 4.478, 0.017);
});

Deno.test("the ported kernel walks as CUDA's does", async () => {
  const spread = (await estimatesOf("cuda_port/walk.ts"))("Spread");
  assertCovers(spread, 200, 2);
  // What walk.cu prints on an NVIDIA GPU, with CUDA 13.0.
  assert.match(spread.text, /^Mean +201\.0317443677$/m);
});

Deno.test("the basket's price and Greeks match the closed form", async () => {
  const line = await estimatesOf("basket.ts", ["--paths", "2^15"]);
  const distances = [...line("Geometric").text.matchAll(/([\d.]+) standard errors away/g)];
  assert.ok(
    distances.length === 7 && distances.every(([, errors]) => errors < 4),
    line("Geometric").text,
  );
  assert.ok(line("Geometric").error < 0.01 && line("Arithmetic").mean > line("Geometric").mean);
});

Deno.test("the t copula's value at risk and shortfall match the quadrature", async () => {
  const { text, ...mean } = (await estimatesOf("credit_risk.ts", ["--paths", "2^17"]))("Mean");
  assertCovers({ ...mean, text }, 1, 0.02);
  const risks = [
    ...text.matchAll(
      /from (\S+) to (\S+) +\(quadrature: (\d+)\)\nES \S+ +(\S+) +\(quadrature: (\S+)\)/g,
    ),
  ];
  assert.equal(risks.length, 2, text);
  for (
    const [low, high, atRisk, shortfall, exact] of risks.map((found) => found.slice(1).map(Number))
  ) {
    assert.ok(low <= atRisk && atRisk <= high && Math.abs(shortfall / exact - 1) < 0.05, text);
  }
});
