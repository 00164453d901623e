"""Writes tests/vectors/scipy.txt: what SciPy gives for the functions of statistics.

    python3 tools/scipy_vectors.py

A line is a name, the arguments and the result. The arguments are every combination of limits, values
outside the domain and a few usual ones, all of which an f32 holds exactly.
"""

from itertools import product
from math import inf, nan
from pathlib import Path

from scipy import special

SHAPES = [-1, 0, 0.25, 7.5, inf, nan]
POINTS = [-1, -0.0, 0, 0.375, 9, inf, nan]
SHARES = [-1, 0, 0.125, 0.5, 1, 2, nan]

ARGUMENTS = {
    "digamma": [[-inf, -3, -2.5, -0.0, 0, 1, 1.5, inf, nan]],
    "gammainc": [SHAPES, POINTS],
    "gammaincc": [SHAPES, POINTS],
    "gammaincinv": [SHAPES, SHARES],
    "betainc": [SHAPES, SHAPES, SHARES],
    "betaincinv": [SHAPES, SHAPES, SHARES],
    "stdtr": [SHAPES, [-inf, *POINTS]],
    # SciPy 1.17 gives +inf at p = 0, where the limit is -inf.
    "stdtrit": [SHAPES, [p for p in SHARES if p != 0]],
}

lines = [
    " ".join([name, *(repr(float(x)) for x in (*case, getattr(special, name)(*case)))])
    for name, values in ARGUMENTS.items()
    for case in product(*values)
]
text = "\n".join(lines).replace(" inf", " Infinity").replace("-inf", "-Infinity").replace("nan", "NaN")
(Path(__file__).parent.parent / "tests/vectors/scipy.txt").write_text(text + "\n")
