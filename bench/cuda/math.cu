// CUDA's math functions over arrays, with 16-byte loads and stores, on the inputs of rows/math.ts.
#include "timing.cuh"

template <class T> struct alignas(16) Pack {
  static const int SIZE = 16 / sizeof(T);
  T at[SIZE];
};

struct Range { double low, high; };

template <class T> __global__ void fill(T* values, Range range, double step) {
  size_t i = size_t(blockIdx.x) * 256 + threadIdx.x;
  values[i] = range.low + (range.high - range.low) * fmod((i % 4096 + 1) * step, 1.0);
}

// A function of one argument ignores y, and the compiler drops its load.
template <class T, class F> __global__ void map(Pack<T>* out, const Pack<T>* x, const Pack<T>* y) {
  size_t i = size_t(blockIdx.x) * 256 + threadIdx.x;
  Pack<T> a = x[i], b = y[i];
  for (int k = 0; k < Pack<T>::SIZE; k++) a.at[k] = F()(a.at[k], b.at[k]);
  out[i] = a;
}

char *out, *first, *second;

template <class T, class F> void measure(const std::string& name, Range x, Range y = {}) {
  const size_t count = BYTES / sizeof(T);
  fill<<<count / 256, 256>>>((T*)first, x, 0.6180339887498949);
  fill<<<count / 256, 256>>>((T*)second, y, 0.4142135623730951);
  report(name + (sizeof(T) == 4 ? " f32" : " f64"), count, [] {
    map<T, F><<<BYTES / 16 / 256, 256>>>((Pack<T>*)out, (Pack<T>*)first, (Pack<T>*)second);
  });
}

#define FUNCTION(name, ...)                                                        \
  struct name##_call {                                                             \
    __device__ float operator()(float x, float y) { return name##f(__VA_ARGS__); } \
    __device__ double operator()(double x, double y) { return name(__VA_ARGS__); } \
  };

FUNCTION(fabs, x) FUNCTION(ceil, x) FUNCTION(floor, x) FUNCTION(fmod, x, y) FUNCTION(sqrt, x)
FUNCTION(rsqrt, x) FUNCTION(exp, x) FUNCTION(expm1, x) FUNCTION(log, x) FUNCTION(log1p, x)
FUNCTION(pow, x, y) FUNCTION(sin, x) FUNCTION(cos, x) FUNCTION(erf, x) FUNCTION(erfc, x)
FUNCTION(erfcinv, x) FUNCTION(normcdf, x) FUNCTION(normcdfinv, x)

template <class T> void measure_all() {
  measure<T, fabs_call>("abs", {-100, 100});
  measure<T, ceil_call>("ceil", {-100, 100});
  measure<T, floor_call>("floor", {-100, 100});
  measure<T, fmod_call>("fmod", {-1000, 1000}, {1, 10});
  measure<T, sqrt_call>("sqrt", {0, 100});
  measure<T, rsqrt_call>("rsqrt", {0, 100});
  measure<T, exp_call>("exp", {-10, 10});
  measure<T, expm1_call>("expm1", {-10, 10});
  measure<T, log_call>("log", {0, 100});
  measure<T, log1p_call>("log1p", {-1, 10});
  measure<T, pow_call>("pow", {0, 10}, {-5, 5});
  measure<T, sin_call>("sin", {-100, 100});
  measure<T, cos_call>("cos", {-100, 100});
  measure<T, erf_call>("erf", {-3, 3});
  measure<T, erfc_call>("erfc", {-3, 3});
  measure<T, erfcinv_call>("erfcinv", {0, 2});
  measure<T, normcdf_call>("normcdf", {-4, 4});
  measure<T, normcdfinv_call>("normcdfinv", {0, 1});
}

int main() {
  out = allocate<char>();
  first = allocate<char>();
  second = allocate<char>();
  measure_all<float>();
  measure_all<double>();
}
