// Shared by the CUDA peers. Each prints "name<TAB>billions a second" lines for bench/peers.ts.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

const size_t BYTES = size_t(1) << 30;

inline void check_cuda() {
  cudaError_t error = cudaDeviceSynchronize();
  if (error == cudaSuccess) error = cudaGetLastError();
  if (error == cudaSuccess) return;
  fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(error));
  exit(1);
}

template <class T> T* allocate(size_t bytes = BYTES) {
  T* memory = nullptr;
  cudaMalloc(&memory, bytes);
  check_cuda();
  return memory;
}

// Prints the rate of `run`, which handles `amount` a call: the better of two batches, after a warm-up.
template <class Run> void report(const std::string& name, double amount, Run run, int repeats = 10) {
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  run();
  float best = 1e30f;
  for (int batch = 0; batch < 2; batch++) {
    cudaEventRecord(start);
    for (int i = 0; i < repeats; i++) run();
    cudaEventRecord(end);
    check_cuda();
    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, end);
    best = std::min(best, milliseconds);
  }
  printf("%s\t%g\n", name.c_str(), amount * repeats / best / 1e6);
}
