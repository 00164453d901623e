// CUDA's math functions over arrays, with 16-byte loads and stores, on the inputs of rows/math.ts.
#include "functions.cuh"
#include "timing.cuh"

// As many elements of E as 16 bytes hold of T.
template <class T, class E> struct alignas(16 / sizeof(T) * sizeof(E)) Pack {
  E at[16 / sizeof(T)];
};

struct Range { double low, high; };

template <class T> __global__ void fill(T* values, Range range, double step) {
  size_t i = size_t(blockIdx.x) * 256 + threadIdx.x;
  values[i] = range.low + (range.high - range.low) * fmod((i % 4096 + 1) * step, 1.0);
}

// A function of one argument ignores y, and the compiler drops its load.
template <class T, class F> __global__ void map(void* firsts, void* seconds, const void* xs, const void* ys) {
  size_t i = size_t(blockIdx.x) * 256 + threadIdx.x;
  auto x = ((const Pack<T, T>*)xs)[i];
  auto y = ((const Pack<T, typename F::y_type>*)ys)[i];
  Pack<T, typename F::first_type> first;
  Pack<T, typename F::second_type> second;
  for (int k = 0; k < 16 / sizeof(T); k++) F::run(x.at[k], y.at[k], first.at[k], second.at[k]);
  ((decltype(first)*)firsts)[i] = first;
  if (F::RESULTS == 2) ((decltype(second)*)seconds)[i] = second;
}

char *firsts, *seconds, *xs, *ys;

template <class T, class F> void measure(const std::string& name, Range x, Range y) {
  const size_t count = BYTES / sizeof(T);
  fill<<<count / 256, 256>>>((T*)xs, x, 0.6180339887498949);
  fill<<<count / 256, 256>>>((typename F::y_type*)ys, y, 0.4142135623730951);
  report(name + (sizeof(T) == 4 ? " f32" : " f64"), count, [] {
    map<T, F><<<BYTES / 16 / 256, 256>>>(firsts, seconds, xs, ys);
  });
}

template <class T> void measure_all() {
#define FUNCTION(name, cuda, form, x_low, x_high, y_low, y_high, ...) \
  measure<T, name##_call<T>>(#name, {x_low, x_high}, {y_low, y_high});
#include "functions.inc"
}

int main() {
  for (char** array : {&firsts, &seconds, &xs, &ys}) *array = allocate<char>();
  measure_all<float>();
  measure_all<double>();
}
