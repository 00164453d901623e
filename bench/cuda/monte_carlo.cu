// The models of programs/models.ts on cuRAND's Philox, in steps a second. Each path stores its
// payoff; summing them is not timed.
#include <curand_kernel.h>
#include "timing.cuh"

using State = curandStatePhilox4_32_10_t;

__device__ float normal(State* state, float) { return curand_normal(state); }
__device__ double normal(State* state, double) { return curand_normal_double(state); }
__device__ float2 normal2(State* state, float) { return curand_normal2(state); }
__device__ double2 normal2(State* state, double) { return curand_normal2_double(state); }

template <class T> __device__ T heston(State* state) {
  T x = 0, v = 0.04;
  for (int k = 0; k < 128; k++) {
    auto z = normal2(state, T());
    T p = max(v, T(0)), r = sqrt(p / 128);
    x += (T(0.03) - T(0.5) * p) / 128 + r * z.x;
    v += T(1.5) * (T(0.04) - p) / 128 + T(0.3) * r * (T(-0.7) * z.x + T(0.714) * z.y);
  }
  return max(100 * exp(x) - 100, T(0));
}

template <class T> __device__ void step(T& price, T& sum, T z) {
  price *= exp(T(0.03 / 64) + T(0.025) * z);
  sum += price;
}

template <class T> __device__ T asian(State* state) {
  T price = 100, sum = 0;
  for (int k = 0; k < 64; k++) step(price, sum, normal(state, T()));
  return max(sum / 64 - 100, T(0));
}

__device__ float asian_by_fours(State* state) {
  float price = 100, sum = 0;
  for (int k = 0; k < 16; k++) {
    float4 z = curand_normal4(state);
    step(price, sum, z.x);
    step(price, sum, z.y);
    step(price, sum, z.z);
    step(price, sum, z.w);
  }
  return fmaxf(sum / 64 - 100, 0);
}

__device__ float european(State* state) {
  return fmaxf(100 * expf(0.03f + 0.2f * curand_normal(state)) - 100, 0);
}

__device__ float pi(State* state) {
  float x = curand_uniform(state), y = curand_uniform(state);
  return x * x + y * y < 1 ? 4 : 0;
}

template <class T, T (*payoff)(State*)> __global__ void simulate(T* payoffs) {
  unsigned path = blockIdx.x * 256 + threadIdx.x;
  State state;
  curand_init(1234, path, 0, &state);
  payoffs[path] = payoff(&state);
}

template <class T, T (*payoff)(State*)> void measure(const char* name, unsigned paths, int steps) {
  T* payoffs = allocate<T>();
  report(name, double(paths) * steps, [&] { simulate<T, payoff><<<paths / 256, 256>>>(payoffs); });
  cudaFree(payoffs);
}

int main() {
  measure<float, heston>("heston f32", 1 << 22, 128);
  measure<double, heston>("heston f64", 1 << 22, 128);
  measure<float, asian>("asian f32", 1 << 24, 64);
  measure<double, asian>("asian f64", 1 << 24, 64);
  measure<float, asian_by_fours>("asian f32 by fours", 1 << 24, 64);
  measure<float, european>("european f32", 1 << 28, 1);
  measure<float, pi>("pi", 1 << 28, 1);
}
