// CUDA's math functions on values in registers, as programs/loops.ts has them.
#include "timing.cuh"

const unsigned THREADS = 1 << 22, STEPS = 256;

template <class T, class F> __global__ void loop(T* sums, F f) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  T x = T(0.1) + T(i & 1023) * T(1e-4), sum = 0;
  for (int k = 0; k < STEPS; k++) {
    sum += f(x);
    x += T(0.002);
  }
  sums[i] = sum;
}

template <class F> void measure(const std::string& name, F f) {
  static double* sums = allocate<double>(8 * THREADS);
  double calls = double(THREADS) * STEPS;
  report("loop " + name + " f32", calls, [&] { loop<<<THREADS / 256, 256>>>((float*)sums, f); });
  report("loop " + name + " f64", calls, [&] { loop<<<THREADS / 256, 256>>>(sums, f); });
}

#define FUNCTION(name, ...)                                               \
  struct name##_step {                                                    \
    __device__ float operator()(float x) { return name##f(__VA_ARGS__); } \
    __device__ double operator()(double x) { return name(__VA_ARGS__); }  \
  };

FUNCTION(exp, x) FUNCTION(log, x) FUNCTION(sin, x) FUNCTION(pow, x, x) FUNCTION(sqrt, x)
FUNCTION(normcdf, x) FUNCTION(normcdfinv, x)

int main() {
  measure("exp", exp_step());
  measure("log", log_step());
  measure("sin", sin_step());
  measure("pow", pow_step());
  measure("sqrt", sqrt_step());
  measure("normcdf", normcdf_step());
  measure("normcdfinv", normcdfinv_step());
}
