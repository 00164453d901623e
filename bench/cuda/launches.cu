// A time-stepping loop: launches of 1024 threads, each with a new parameter.
#include "timing.cuh"

__global__ void step(float* y, float a) { y[blockIdx.x * 256 + threadIdx.x] += a; }

int main() {
  float* y = allocate<float>(1024 * sizeof(float));
  cudaMemset(y, 0, 1024 * sizeof(float));
  float a = 0;
  // In thousands of launches a second.
  report("launches", 1e6, [&] { step<<<4, 256>>>(y, a++); });
}
