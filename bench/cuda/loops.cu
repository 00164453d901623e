// CUDA's math functions on values in registers, as programs/loops.ts has them.
#include "functions.cuh"
#include "timing.cuh"

const unsigned THREADS = 1 << 22, STEPS = 256;

template <class T, class F, class Offsets> __global__ void loop(T* sums, Offsets) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  T x = T(0.1) + T(i & 1023) * T(1e-4), sum = 0;
  for (int k = 0; k < STEPS; k++) {
    typename F::first_type first;
    typename F::second_type second;
    T a = Offsets::X ? x + T(Offsets::X) : x, b = Offsets::Y ? x + T(Offsets::Y) : x;
    if constexpr (std::is_same_v<typename F::y_type, int>) F::run(a, k & 7, first, second);
    else F::run(a, b, first, second);
    sum += F::RESULTS == 2 ? first + T(second) : T(first);
    x += T(0.002);
  }
  sums[i] = sum;
}

template <template <class> class F, class Offsets> void measure(const std::string& name) {
  static double* sums = allocate<double>(8 * THREADS);
  double calls = double(THREADS) * STEPS;
  report("loop " + name + " f32", calls, [&] {
    loop<float, F<float>><<<THREADS / 256, 256>>>((float*)sums, Offsets());
  });
  report("loop " + name + " f64", calls, [&] {
    loop<double, F<double>><<<THREADS / 256, 256>>>(sums, Offsets());
  });
}

#define FUNCTION(name, cuda, form, x_low, x_high, y_low, y_high, x, y) \
  struct name##_offsets { static constexpr double X = x, Y = y; };
#include "functions.inc"
#undef FUNCTION

int main() {
#define FUNCTION(name, ...) measure<name##_call, name##_offsets>(#name);
#include "functions.inc"
}
