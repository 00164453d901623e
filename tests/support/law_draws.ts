/** A draw for each method of each law. */
export const REAL_DRAWS = [
  ["uniform", { min: -2, max: 5, interval: "()" }],
  ...["exponential", "laplace", "cauchy", "logistic", "gumbel"].map((call) => [call, {}]),
  ...["weibull", "pareto", "gamma"].map((call) => [call, { shape: 2.5, scale: 2 }]),
  ["gamma", { shape: 0.5 }],
  ["chiSquare", { df: 3 }],
  ["beta", { a: 2, b: 5 }],
  ["beta", { a: 0.5, b: 0.7 }],
  ["studentT", { df: 4 }],
  ...[[-2, 2], [0, 0.5], [3, 9]].map(([min, max]) => ["truncatedNormal", { min, max }]),
  ["multivariateNormal", { mean: [1, 2], covariance: [[4, 1], [1, 2]] }],
  ["dirichlet", { alpha: [0.5, 2] }],
  ["dirichlet", { alpha: [1, 2] }],
];

export const WHOLE_DRAWS = [
  ["bernoulli", { p: 0.4 }],
  ["geometric", { p: 0.1 }],
  ...[3, 5000].map((lambda) => ["poisson", { lambda, exact: true }]),
  ...[0.05, 0.7].map((p) => ["binomial", { trials: 100, p }]),
  ["negativeBinomial", { successes: 3, p: 0.2 }],
  ["integers", { min: -5, max: 3 * 2 ** 29 }],
  ["integers", { max: 2 ** 50, type: "u64" }],
  ["choice", { weights: [1, 0, 2, 5] }],
  ["permutation"],
];
