// Random walks in the plane, in CUDA. walk.ts is its port, and prints the same mean.
//
//   nvcc -O2 walk.cu -o walk && ./walk

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <curand_kernel.h>
#include <cstdio>
namespace cg = cooperative_groups;

const unsigned WALKERS = 1 << 14, LAUNCHES = 4, STEPS = 25;

__global__ void seed_states(curandState* states, unsigned long long seed) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(seed, i, 0, &states[i]);
}

__global__ void walk(curandState* states, double2* places, double* spreads, unsigned steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  curandState state = states[i];
  double2 place = places[i];
  for (unsigned k = 0; k < steps; k++) {
    double2 hop = curand_normal2_double(&state);
    place = make_double2(place.x + hop.x, place.y + hop.y);
  }
  states[i] = state;
  places[i] = place;

  auto t = cg::tiled_partition<8>(cg::this_thread_block());
  double squared = place.x * place.x + place.y * place.y;
  double sum = cg::reduce(t, squared, cg::plus<double>());
  if (t.thread_rank() == 0) spreads[i / 8] = sum / 8;
}

int main() {
  curandState* states;
  double2* places;
  double* spreads;
  cudaMalloc(&states, WALKERS * sizeof *states);
  cudaMalloc(&places, WALKERS * sizeof *places);
  cudaMemset(places, 0, WALKERS * sizeof *places);
  cudaMallocManaged(&spreads, WALKERS / 8 * sizeof *spreads);

  seed_states<<<WALKERS / 256, 256>>>(states, 1);
  for (unsigned launch = 0; launch < LAUNCHES; launch++) {
    walk<<<WALKERS / 256, 256>>>(states, places, spreads, STEPS);
  }
  if (cudaError_t error = cudaDeviceSynchronize()) {
    fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(error));
    return 1;
  }
  double total = 0;
  for (unsigned tile = 0; tile < WALKERS / 8; tile++) total += spreads[tile];
  printf("Mean     %.10f\n", total / (WALKERS / 8));
}
