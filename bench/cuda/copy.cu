// What memory allows: a plain copy in bytes read and written, and a fill in 32-bit words.
#include "timing.cuh"

__global__ void copy(float4* to, const float4* from) {
  size_t i = size_t(blockIdx.x) * 256 + threadIdx.x;
  to[i] = from[i];
}

int main() {
  float4* from = allocate<float4>();
  float4* to = allocate<float4>();
  report("memset", BYTES / 4, [&] { cudaMemsetAsync(from, 1, BYTES); });
  report("copy", 2.0 * BYTES, [&] { copy<<<BYTES / 16 / 256, 256>>>(to, from); });
}
