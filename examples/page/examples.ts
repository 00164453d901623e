import { type Job, type Parameter, type ParameterType, USUAL } from "./job.ts";

/** The function that a model on the page must declare. It may return a double instead. */
export const SAMPLE = "fn sample(state: ptr<function, PathState>) -> f32";

const typed = (type: ParameterType, values: Record<string, string>): Parameter[] =>
  Object.entries(values).map(([name, value]) => ({ name, type, value }));

const MARKET = { spot: "100", strike: "100", rate: "5%", vol: "20%" };

/** The page's ready-made jobs, by title. */
export const EXAMPLES: Record<string, Job> = {
  "Stock price in a year": {
    ...USUAL,
    parameters: typed("f32", { spot: "100", rate: "5%", vol: "20%" }),
    sobol: "1",
    model: `// Geometric Brownian motion. The mean is spot e^rate.
${SAMPLE} {
  let drift = rate - 0.5 * vol * vol;
  return spot * expf(drift + vol * curand_normal(state));
}
`,
  },
  "European call, in doubles": {
    ...USUAL,
    parameters: typed("f64", MARKET),
    paths: "2^22",
    sobol: "1",
    quantiles: "0.5, 0.95, 0.999",
    model: `// At the first values, Black and Scholes' formula gives 10.4506.
${SAMPLE.replace("f32", "double")} {
  let z = curand_normal_double(state);
  let price = spot * exp(rate - 0.5 * vol * vol + vol * z);
  return exp(-rate) * max(price - strike, 0);
}
`,
  },
  "Asian option, by a Brownian bridge": {
    ...USUAL,
    parameters: typed("f32", MARKET),
    paths: "2^20",
    sobol: "12",
    quantiles: "0.5, 0.95, 0.99",
    model: `// A call on the geometric mean of 12 monthly prices.
// At the first values, its closed form gives 5.9402.
${SAMPLE} {
  var w: array<f32, 12>;
  brownian_bridge(state, &w);
  var growth = 0.0;
  for (var k = 0; k < 12; k++) {
    growth += (rate - 0.5 * vol * vol) * f32(k + 1) / 12.0;
    growth += vol * w[k] / sqrt(12.0);
  }
  return expf(-rate) * max(spot * expf(growth / 12.0) - strike, 0.0);
}
`,
  },
  "A year's insurance claims": {
    ...USUAL,
    parameters: typed("f32", { claims: "3", shape: "3.5", least: "1000" }),
    paths: "2^20",
    quantiles: "0.5, 0.99, 0.999",
    model: `// A Poisson count of Pareto claims.
// The mean is claims * least * shape / (shape - 1).
${SAMPLE} {
  var total = 0.0;
  for (var left = random_poisson(state, claims); left > 0; left--) {
    total += random_pareto(state, shape, least);
  }
  return total;
}
`,
  },
  "Distance of a random walk": {
    ...USUAL,
    parameters: typed("i32", { steps: "32" }),
    paths: "2^20",
    model: `// Normal steps in the plane. The mean is sqrt(steps pi / 2).
${SAMPLE} {
  var place = vec2f(0.0);
  for (var k = 0; k < steps; k++) {
    place += curand_normal2(state);
  }
  return length(place);
}
`,
  },
  "Pi": {
    ...USUAL,
    sobol: "2",
    quantiles: "",
    model: `// Four times the share of a square that its quarter circle covers.
${SAMPLE} {
  let point = vec2f(curand_uniform(state), curand_uniform(state));
  return select(0.0, 4.0, dot(point, point) <= 1.0);
}
`,
  },
};
