"""PyTorch's and CuPy's draws, in billions of values a second, as in bench/rows/distributions.ts."""
import sys
import time

COUNT = 2**28
SHUFFLED = 2**26


def report(name, count, prepare, wait):
    """The best of three batches of about 20 ms, after a warm-up. A row that fails is left out."""

    def seconds(draw, calls):
        start = time.perf_counter()
        for _ in range(calls):
            draw()
        wait()
        return (time.perf_counter() - start) / calls

    try:
        draw = prepare()
        seconds(draw, 1)
        calls = max(2, round(0.02 / seconds(draw, 2)))
        seconds(draw, 3 * calls)
        print(f"{name}\t{count / min(seconds(draw, calls) for _ in range(3)) / 1e9}", flush=True)
    except Exception as error:
        print(f"{name} failed: {error}", file=sys.stderr)


def pytorch_rows():
    import torch

    def filled(value, dtype=torch.float32, count=COUNT):
        return torch.full((count,), value, dtype=dtype, device="cuda")

    def on(make, draw):
        def prepare():
            given = make()
            return lambda: draw(given)

        return prepare

    rows = [
        ("exponential f32", COUNT, on(lambda: filled(0), lambda out: out.exponential_())),
        ("integers below 1000", COUNT, on(lambda: filled(0, torch.int32), lambda out: out.random_(0, 1000))),
        # What torch.distributions.Gamma calls, without its checks and its division by the rate.
        ("gamma 2.5 f32", COUNT, on(lambda: filled(2.5), torch._standard_gamma)),
        ("choice of 1000 weights", COUNT // 4, on(
            lambda: torch.arange(1, 1001, dtype=torch.float32, device="cuda"),
            lambda weights: torch.multinomial(weights, COUNT // 4, replacement=True),
        )),
        ("permutation of 2^26", SHUFFLED, lambda: lambda: torch.randperm(SHUFFLED, dtype=torch.int32, device="cuda")),
    ]
    for name, count, prepare in rows:
        report(f"PyTorch {name}", count, prepare, torch.cuda.synchronize)
        torch.cuda.empty_cache()


def cupy_rows():
    import cupy

    def by_philox(draw):
        def prepare():
            rng = cupy.random.Generator(cupy.random.Philox4x3210(1))
            return lambda: draw(rng)

        return prepare

    count = COUNT // 2
    rows = [
        ("beta 2, 5 f64", by_philox(lambda rng: rng.beta(2.0, 5.0, count))),
        ("binomial 100, 0.3", by_philox(lambda rng: rng.binomial(100, 0.3, count))),
        ("Student's t 4 f32", lambda: lambda: cupy.random.standard_t(4, count, dtype=cupy.float32)),
    ]
    for name, prepare in rows:
        report(f"CuPy {name}", count, prepare, cupy.cuda.runtime.deviceSynchronize)


for measure in (pytorch_rows, cupy_rows):
    try:
        measure()
    except Exception as error:
        print(f"{measure.__name__} failed: {error}", file=sys.stderr)
