// Fused simulations on cuRAND's Philox: a 64-step Asian option in steps a second, and a European
// call in paths a second. Each path stores its payoff; summing them is not timed.
#include <curand_kernel.h>
#include "timing.cuh"

const unsigned PATHS = 1 << 24, STEPS = 64;

template <class T> __device__ T normal(curandStatePhilox4_32_10_t* state) {
  return sizeof(T) == 4 ? T(curand_normal(state)) : T(curand_normal_double(state));
}

template <class T> __global__ void asian(T* payoffs) {
  unsigned path = blockIdx.x * 256 + threadIdx.x;
  curandStatePhilox4_32_10_t state;
  curand_init(1234, path, 0, &state);
  T price = 100, sum = 0;
  for (unsigned k = 0; k < STEPS; k++) {
    price *= exp(T(0.03 / STEPS) + T(0.025) * normal<T>(&state));
    sum += price;
  }
  payoffs[path] = max(sum / STEPS - 100, T(0));
}

__global__ void european(float* payoffs) {
  unsigned path = blockIdx.x * 256 + threadIdx.x;
  curandStatePhilox4_32_10_t state;
  curand_init(1234, path, 0, &state);
  payoffs[path] = fmaxf(100 * expf(0.03f + 0.2f * curand_normal(&state)) - 100, 0);
}

int main() {
  double* payoffs = allocate<double>();
  double steps = double(PATHS) * STEPS;
  report("asian f32", steps, [&] { asian<<<PATHS / 256, 256>>>((float*)payoffs); });
  report("asian f64", steps, [&] { asian<<<PATHS / 256, 256>>>(payoffs); });
  report("european f32", 16.0 * PATHS, [&] { european<<<PATHS / 16, 256>>>((float*)payoffs); });
}
