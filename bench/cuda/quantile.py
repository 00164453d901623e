"""CuPy's quantile of uniform floats, in elements a second, as in bench/rows/arrays.ts."""
import time

import cupy

x = cupy.random.random(2**27, dtype=cupy.float32)


def seconds(calls):
    start = time.perf_counter()
    for _ in range(calls):
        cupy.quantile(x, 0.999)
    cupy.cuda.Device().synchronize()
    return (time.perf_counter() - start) / calls


seconds(2)
print(f"quantile\t{x.size / min(seconds(4) for _ in range(3)) / 1e9}")
