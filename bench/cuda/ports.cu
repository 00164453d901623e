// The kernels of examples/cuda_port as CUDA has them, and atomic sums, as programs/ports.ts times them.
#include <curand_kernel.h>
#include <vector>
#include "timing.cuh"

using State = curandStatePhilox4_32_10_t;

template <class V> __device__ V plus(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
template <class V, class T> __device__ V times(T k, V a) { return {k * a.x, k * a.y, k * a.z}; }
template <class V> __device__ auto dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
__device__ float3 cross(float3 a, float3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

__global__ void transpose(float* turned, const float* matrix, unsigned rows, unsigned columns) {
  __shared__ float tile[32][33];
  unsigned x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (unsigned k = 0; k < 32; k += 8) {
    if (x < columns && y + k < rows) tile[threadIdx.y + k][threadIdx.x] = matrix[(y + k) * columns + x];
  }
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (unsigned k = 0; k < 32; k += 8) {
    if (x < rows && y + k < columns) turned[(y + k) * rows + x] = tile[threadIdx.x][threadIdx.y + k];
  }
}

__global__ void half_sweep(signed char* spins, const signed char* __restrict__ others, unsigned side, unsigned turn,
                           float2 chances) {
  auto site = [=](unsigned x, unsigned y) { return (y & (side - 1)) * (side / 2) + (x & (side / 2 - 1)); };
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned beside = (y + turn) & 1 ? x + 1 : x - 1;
  int spin = spins[site(x, y)];
  int around = others[site(x, y)] + others[site(beside, y)] + others[site(x, y - 1)] + others[site(x, y + 1)];
  State state;
  curand_init(turn, site(x, y), 0, &state);
  float u = curand_uniform(&state);
  if (spin * around <= 0 || u <= (spin * around < 4 ? chances.x : chances.y)) spins[site(x, y)] = -spin;
}

__global__ void half_sweep_in_place(signed char* spins, unsigned side, unsigned turn, float2 chances) {
  auto site = [=](unsigned x, unsigned y) { return (y & (side - 1)) * side + (x & (side - 1)); };
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned x = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + ((y + turn) & 1);
  int spin = spins[site(x, y)];
  int around = spins[site(x - 1, y)] + spins[site(x + 1, y)] + spins[site(x, y - 1)] + spins[site(x, y + 1)];
  State state;
  curand_init(turn, site(x, y), 0, &state);
  float u = curand_uniform(&state);
  if (spin * around <= 0 || u <= (spin * around < 4 ? chances.x : chances.y)) spins[site(x, y)] = -spin;
}

struct Photon { float3 at; float weight; float3 heading; State rng; };
struct Slab { float depth, albedo, g; };

__global__ void seed(Photon* photons) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  photons[i].weight = 0;
  curand_init(1234, i, 0, &photons[i].rng);
}

__device__ void scatter(Photon& p, float g, float u, float azimuth) {
  float ratio = (1 - g * g) / (1 - g + 2 * g * u);
  float cosine = fminf(fmaxf((1 + g * g - ratio * ratio) / (2 * g), -1), 1);
  float3 side = cross(p.heading, fabsf(p.heading.x) > 0.5f ? float3{0, 1, 0} : float3{1, 0, 0});
  side = times(rsqrtf(dot(side, side)), side);
  float3 across = plus(times(cosf(azimuth), side), times(sinf(azimuth), cross(p.heading, side)));
  p.heading = plus(times(cosine, p.heading), times(sqrtf(1 - cosine * cosine), across));
}

__global__ void transport(Photon* photons, double* dose, unsigned layers, double* escaped, Slab slab, unsigned left) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  Photon p = photons[i];
  while (left > 0) {
    if (p.weight == 0) { p.at = {0, 0, 0}; p.heading = {0, 0, 1}; p.weight = 1; }
    float4 u = curand_uniform4(&p.rng);
    p.at = plus(p.at, times(-logf(u.x), p.heading));
    if (p.at.z < 0 || p.at.z >= slab.depth) {
      atomicAdd(&escaped[p.at.z > 0], p.weight);
      p.weight = 0;
    } else {
      atomicAdd(&dose[unsigned(p.at.z / slab.depth * layers)], p.weight * (1 - slab.albedo));
      p.weight *= slab.albedo;
      if (p.weight < 0.01f) p.weight *= u.w <= 0.1f ? 10 : 0;
      scatter(p, slab.g, u.y, 6.2831853f * u.z);
    }
    if (p.weight == 0) left--;
  }
  photons[i] = p;
}

struct Body { double3 at; double mass; double3 velocity; };
struct Source { double3 at; double mass; };

__global__ void step(Body* moved, const Body* bodies, unsigned n, double dt) {
  __shared__ Source tile[256];
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  Body own = bodies[min(i, n - 1)];
  double3 pull = {0, 0, 0};
  for (unsigned first = 0; first < n; first += 256) {
    unsigned k = first + threadIdx.x;
    tile[threadIdx.x] = k < n ? Source{bodies[k].at, bodies[k].mass} : Source{};
    __syncthreads();
    for (unsigned j = 0; j < 256; j++) {
      double3 apart = plus(tile[j].at, times(-1.0, own.at));
      double inverse = rsqrt(dot(apart, apart) + 0.01);
      pull = plus(pull, times(tile[j].mass * inverse * inverse * inverse, apart));
    }
    __syncthreads();
  }
  own.velocity = plus(own.velocity, times(dt, pull));
  own.at = plus(own.at, times(dt, own.velocity));
  if (i < n) moved[i] = own;
}

template <class T> __global__ void deposit(T* bins, unsigned shift) {
  unsigned hash = (blockIdx.x * 256 + threadIdx.x) * 0x9e3779b9u;
  hash = (hash ^ (hash >> 16)) * 0x85ebca6bu;
  atomicAdd(&bins[hash >> shift], T(hash & 0xffffffu) * T(0x1p-24 / 3));
}

int main() {
  const unsigned SIDE = 1 << 14, THREADS = 1 << 20, HISTORIES = 16, BODIES = 1 << 17, DEPOSITS = 1 << 24;
  char *in = allocate<char>(), *out = allocate<char>();
  report("transpose", double(SIDE) * SIDE, [&] {
    transpose<<<dim3(SIDE / 32, SIDE / 32), dim3(32, 8)>>>((float*)out, (float*)in, SIDE, SIDE);
  });

  cudaMemset(in, 1, SIDE * SIDE);
  unsigned turn = 0;
  report("ising", double(SIDE) * SIDE / 2, [&] {
    signed char *black = (signed char*)in, *white = black + SIDE * SIDE / 2;
    if (turn & 1) std::swap(black, white);
    half_sweep<<<dim3(SIDE / 64, SIDE / 8), dim3(32, 8)>>>(black, white, SIDE, turn++, {expf(-2), expf(-4)});
  });
  cudaMemset(in, 1, SIDE * SIDE);
  report("ising in place", double(SIDE) * SIDE / 2, [&] {
    half_sweep_in_place<<<dim3(SIDE / 64, SIDE / 8), dim3(32, 8)>>>((signed char*)in, SIDE, turn++, {expf(-2), expf(-4)});
  });

  double* sums = (double*)out;
  cudaMemset(sums, 0, BYTES);
  seed<<<THREADS / 256, 256>>>((Photon*)in);
  report("photons", double(THREADS) * HISTORIES, [&] {
    transport<<<THREADS / 256, 256>>>((Photon*)in, sums, 128, sums + 256, {2, 0.9f, 0.75f}, HISTORIES);
  });
  for (unsigned power : {4, 12, 20}) {
    std::string bins = " 2^" + std::to_string(power);
    report("double atomics" + bins, DEPOSITS, [&] { deposit<<<DEPOSITS / 256, 256>>>(sums, 32 - power); });
    if (power > 4) report("float atomics" + bins, DEPOSITS, [&] { deposit<<<DEPOSITS / 256, 256>>>((float*)in, 32 - power); });
  }

  std::vector<Body> cloud(BODIES);
  for (unsigned k = 0; k < BODIES; k++) {
    cloud[k] = {{fmod(k * M_SQRT2, 1), fmod(k * M_PI, 1), fmod(k * M_E, 1)}, (1.0 + k % 3) / BODIES, {0, 0, 0}};
  }
  cudaMemcpy(in, cloud.data(), BODIES * sizeof(Body), cudaMemcpyHostToDevice);
  report("n-body step", double(BODIES) * BODIES, [&] { step<<<BODIES / 256, 256>>>((Body*)out, (Body*)in, BODIES, 0.01); });
}
