// CUB's whole-array algorithms on uniform floats, in elements a second, as in bench/rows/arrays.ts.
#include <cub/cub.cuh>
#include <curand.h>
#include "timing.cuh"

const int COUNT = BYTES / 4, KEYS = COUNT / 4;

struct IsOverHalf {
  __device__ bool operator()(float x) const { return x > 0.5f; }
};

__global__ void mark(unsigned* mask, const float* x) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  mask[i] = IsOverHalf()(x[i]);
}

int main() {
  float *x = allocate<float>(), *out = allocate<float>();
  double* wide = allocate<double>();
  unsigned *mask = allocate<unsigned>(), *kept = allocate<unsigned>(4);
  char* scratch = allocate<char>();
  size_t room = BYTES;
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandGenerateUniform(generator, x, COUNT);
  curandGenerateUniformDouble(generator, wide, COUNT / 2);
  mark<<<COUNT / 256, 256>>>(mask, x);

  using cub::DeviceRadixSort, cub::DeviceScan, cub::DeviceSelect;
  unsigned* words = (unsigned*)out;
  report("scan f32", COUNT, [&] { DeviceScan::InclusiveSum(scratch, room, x, out, COUNT); });
  report("scan u32", COUNT, [&] { DeviceScan::InclusiveSum(scratch, room, mask, words, COUNT); });
  report("scan f64", COUNT / 2, [&] { DeviceScan::InclusiveSum(scratch, room, wide, (double*)out, COUNT / 2); });
  report("sort f32", KEYS, [&] { DeviceRadixSort::SortKeys(scratch, room, x, out, KEYS); });
  report("sort f64", KEYS, [&] { DeviceRadixSort::SortKeys(scratch, room, wide, (double*)out, KEYS); });
  report("sort pairs", KEYS, [&] { DeviceRadixSort::SortPairs(scratch, room, x, out, mask, words + KEYS, KEYS); });
  report("select by test", COUNT, [&] { DeviceSelect::If(scratch, room, x, out, kept, COUNT, IsOverHalf()); });
  report("select by mask", COUNT, [&] { DeviceSelect::Flagged(scratch, room, x, mask, out, kept, COUNT); });
}
