/** The function that a model on the page must declare. */
export const SAMPLE = "fn sample(state: ptr<function, curandStatePhilox4_32_10_t>) -> f32";

/** The page's ready-made models, by title. */
export const MODELS: Record<string, string> = {
  "Stock price in a year": `// Geometric Brownian motion. The mean is 100 e^0.05 = 105.127.
${SAMPLE} {
  let rate = 0.05;
  let volatility = 0.2;
  let drift = rate - 0.5 * volatility * volatility;
  return 100.0 * expf(drift + volatility * curand_normal(state));
}
`,
  "European call": `// Black and Scholes' formula gives 10.4506.
${SAMPLE} {
  let price = 100.0 * expf(0.03 + 0.2 * curand_normal(state));
  return expf(-0.05) * max(price - 100.0, 0.0);
}
`,
  "Distance of a random walk": `// 32 normal steps in the plane. The mean is sqrt(16 pi) = 7.0898.
${SAMPLE} {
  var place = vec2f(0.0);
  for (var k = 0; k < 32; k++) {
    place += curand_normal2(state);
  }
  return length(place);
}
`,
  "Pi": `// Four times the share of a square that its quarter circle covers.
${SAMPLE} {
  let point = vec2f(curand_uniform(state), curand_uniform(state));
  return select(0.0, 4.0, dot(point, point) <= 1.0);
}
`,
};
