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

// Prints the rate of `run`, which handles `amount` a call. As for Lanewise's rows, that is the best
// of three batches after a warm-up, long enough for the GPU to reach its sustained clock.
template <class Run> void report(const std::string& name, double amount, Run run) {
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  auto batch = [&](int count) {
    cudaEventRecord(start);
    for (int i = 0; i < count; i++) run();
    cudaEventRecord(end);
    check_cuda();
    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, end);
    return milliseconds;
  };
  batch(1);
  int count = 1;
  for (float spent = 0; spent < 60;) {
    float milliseconds = batch(count);
    spent += milliseconds;
    if (milliseconds < 15) count *= 2;
  }
  float best = std::min({batch(count), batch(count), batch(count)});
  printf("%s\t%g\n", name.c_str(), amount * count / best / 1e6);
}
