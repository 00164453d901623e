// Kernels that do little but shuffle, in shuffles a second. bench/rows/tile.ts does the same work.
#include <cooperative_groups.h>
#include "timing.cuh"

const unsigned THREADS = 1 << 22, TURNS = 32, UNROLLED = 8;

template <unsigned SIZE> __global__ void shuffle(unsigned* out, unsigned turns) {
  auto tile = cooperative_groups::tiled_partition<SIZE>(cooperative_groups::this_thread_block());
  unsigned i = blockIdx.x * 256 + threadIdx.x, v = i;
  for (unsigned turn = 0; turn < turns; turn++) {
#pragma unroll
    for (unsigned k = 0; k < UNROLLED; k++) v = 2 * v + tile.shfl_xor(v, k % (SIZE - 1) + 1);
  }
  out[i] = v;
}

int main() {
  unsigned* out = allocate<unsigned>(4 * THREADS);
  double amount = double(THREADS) * TURNS * UNROLLED;
  report("shuffle 8", amount, [&] { shuffle<8><<<THREADS / 256, 256>>>(out, TURNS); });
  report("shuffle 32", amount, [&] { shuffle<32><<<THREADS / 256, 256>>>(out, TURNS); });
}
