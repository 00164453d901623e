"""Writes what SciPy expects of each law, for tests/random/laws_test.ts.

    python3 tools/law_bins.py > tests/fixtures/law_bins.jsonl

A line has a call and its options, the upper edges of some bins, the chance of each bin and of what
is above them all, and the same chances under a slightly wrong law, which the test must reject.
"""

import json

import numpy as np
from scipy import stats

TAILS = [1e-4, 1e-3, 0.01, 0.03]
LEVELS = [*TAILS, *np.arange(1, 12) / 12, *(1 - p for p in reversed(TAILS))]
INF = float("inf")


def truncated(mean=0, stddev=1, min=-INF, max=INF):
    return stats.truncnorm((min - mean) / stddev, (max - mean) / stddev, mean, stddev)


def placed(law):
    return lambda loc=0, scale=1: law(loc, scale)


def shaped(law):
    return lambda shape, scale=1: law(shape, scale=scale)


# Each call's law, and its cases: the options, and what the wrong law changes in them.
REAL = {
    "exponential": (lambda scale=1: stats.expon(0, scale), [({}, {"scale": 1.03}), ({"scale": 1e-20}, {"scale": 1.03e-20})]),
    "weibull": (shaped(stats.weibull_min), [({"shape": k, "scale": 3}, {"shape": 1.03 * k}) for k in (0.2, 1.5, 500)]),
    "pareto": (shaped(stats.pareto), [({"shape": k, "scale": 2}, {"shape": 1.03 * k}) for k in (0.2, 3, 100)]),
    **{
        name: (placed(law), [({}, {"loc": 0.06}), ({"loc": -3, "scale": 50}, {"scale": 52})])
        for name, law in dict(laplace=stats.laplace, cauchy=stats.cauchy, logistic=stats.logistic, gumbel=stats.gumbel_r).items()
    },
    "gamma": (shaped(stats.gamma), [
        *(({"shape": k}, {"shape": k + min(0.04 * k, 0.04 * k**0.5)}) for k in (0.01, 0.5, 0.999, 1, 2.5, 100, 1e6)),
        ({"shape": 2.5, "scale": 1e10}, {"scale": 1.02e10}),
    ]),
    "chiSquare": (stats.chi2, [({"df": k}, {"df": 1.04 * k}) for k in (1, 2, 7)]),
    "beta": (stats.beta, [
        *(({"a": a, "b": b}, {"a": 1.06 * a}) for a, b in ((2, 5), (0.5, 0.5), (0.01, 0.02), (0.999, 1), (1, 0.3), (1, 1), (0.1, 1e5))),
        ({"a": 1e5, "b": 3e5}, {"a": 100015}),
    ]),
    "studentT": (stats.t, [({"df": k}, {"df": wrong}) for k, wrong in ((0.2, 0.21), (1, 1.05), (4, 4.6), (1e6, 40))]),
    "truncatedNormal": (truncated, [
        ({"min": 9, "max": 12}, {"mean": 0.3}),
        ({"min": -12, "max": -9}, {"mean": 0.3}),
        ({"min": 50}, {"mean": 2}),
        ({"min": 0}, {"mean": 0.05}),
        ({"min": -0.001}, {"mean": 0.05}),
        ({"min": -1, "max": 1.49}, {"mean": 0.05}),
        ({"min": -1, "max": 1.51}, {"mean": 0.05}),
        ({"min": 2, "max": 2.41}, {"mean": 0.3}),
        ({"min": 2, "max": 2.42}, {"mean": 0.3}),
        ({"mean": 10, "stddev": 3, "min": 8, "max": 10.5}, {"mean": 10.5}),
        ({"mean": 10, "stddev": 3, "max": 5}, {"mean": 10.3}),
        ({}, {"stddev": 1.02}),
    ]),
    "uniform": (lambda min, max, interval: stats.uniform(min, max - min), [({"min": -2, "max": 5, "interval": "[)"}, {"max": 5.05})]),
}

COUNTS = {
    "bernoulli": (stats.bernoulli, [({"p": 0.3}, {"p": 0.31}), ({"p": 0.001}, {"p": 0.002})]),
    "geometric": (stats.geom, [({"p": p}, {"p": wrong}) for p, wrong in ((0.9, 0.91), (0.3, 0.31), (1e-8, 1.03e-8))]),
    "poisson": (lambda **options: stats.poisson(options["lambda"]), [
        ({"lambda": rate, "exact": True}, {"lambda": rate + 0.04 * rate**0.5})
        for rate in (0.001, 0.7, 9.99, 10, 33.3, 5000, 1e6 + 0.5, 4e9)
    ]),
    "binomial": (lambda trials, p: stats.binom(trials, p), [
        ({"trials": n, "p": p}, {"p": p + 0.04 * (p * (1 - p) / n) ** 0.5})
        for n, p in ((1, 0.4), (19, 0.5), (20, 0.5), (21, 0.51), (100, 0.0999), (100, 0.1), (100, 0.3), (100, 0.97), (1000, 0.98),
                     (10**9, 3e-9), (10**9, 2e-8), (10**9, 0.3), (2**32 - 1, 0.75))
    ]),
    "negativeBinomial": (lambda successes, p: stats.nbinom(successes, p), [
        ({"successes": r, "p": p}, {"p": wrong})
        for r, p, wrong in ((0.1, 0.01, 0.012), (1, 0.5, 0.51), (3, 0.3, 0.31), (1e6, 0.1, 0.100004))
    ]),
    "integers": (lambda max, min=0, type=None: stats.randint(min, max), [
        ({"max": 7}, {"max": 8}),
        ({"min": -500, "max": 500}, {"max": 505}),
        ({"max": 3 * 2**29}, {"max": 3 * 2**29 + 2**23}),
        ({"max": 2**32, "type": "u32"}, {"max": 2**32 + 2**25}),
        ({"min": -(2**50), "max": 3 * 2**50, "type": "i64"}, {"max": 3 * 2**50 + 2**45}),
    ]),
}


def real_edges(law):
    """Quantiles that f32 holds, and that are far enough from an end for rounding not to matter."""
    edges = np.unique(law.ppf(LEVELS).clip(-3e38, 3e38).astype(np.float32)).astype(float)
    edges = edges[((abs(edges) > 1e-36) | (edges == 0)) & (abs(edges) < 1e36)]
    spacing = np.spacing(abs(edges).astype(np.float32)).astype(float)
    tail = np.minimum(law.cdf(edges), law.sf(edges))
    return edges[(law.cdf(edges + spacing) - law.cdf(edges - spacing) < 1e-3 * tail**0.5) & (tail > 0)]


def count_edges(law):
    """Quantiles, and every count between them where there are few."""
    edges = np.unique(law.ppf(LEVELS))
    if edges[-1] - edges[0] < 60:
        edges = np.arange(edges[0], edges[-1] + 1)
    return edges[law.sf(edges) > 5e-5]


def chances(law, edges):
    return [float(f"{p:.9g}") for p in np.diff([0, *law.cdf(edges), 1])]


for table, edges_of in ((REAL, real_edges), (COUNTS, count_edges)):
    for call, (law_of, cases) in table.items():
        for options, change in cases:
            edges = edges_of(law_of(**options))
            line = dict(
                call=call, options=options, isReal=table is REAL, edges=edges.tolist(),
                chances=chances(law_of(**options), edges), wrong=chances(law_of(**{**options, **change}), edges),
            )
            print(json.dumps(line, separators=(",", ":"), allow_nan=False))
