// The programs of programs/kernels.ts, in steps, pairs and prices a second.
#include <curand_kernel.h>
#include "timing.cuh"

const unsigned POINTS = 1 << 22, ORBIT = 512, BODIES = 1 << 17, SOURCES = 8192, SPOTS = BYTES / 4;

template <class T> __global__ void scatter(T* values) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  curandStatePhilox4_32_10_t state;
  curand_init(0, i, 0, &state);
  values[i] = curand_uniform(&state);
}

__global__ void mandelbrot(double* ends) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  double cx = -0.1 + (i & 1023) * 1e-5, cy = 0.1, x = 0, y = 0;
  for (int k = 0; k < ORBIT; k++) {
    double next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  ends[i] = x + y;
}

__global__ void n_body(double* pulls, const double* places, int sources) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  double x = places[3 * i], y = places[3 * i + 1], z = places[3 * i + 2];
  double ax = 0, ay = 0, az = 0;
  for (int j = 0; j < sources; j++) {
    double dx = places[3 * j] - x, dy = places[3 * j + 1] - y, dz = places[3 * j + 2] - z;
    double inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01);
    double weight = inverse * inverse * inverse;
    ax += dx * weight;
    ay += dy * weight;
    az += dz * weight;
  }
  pulls[i] = ax + ay + az;
}

__global__ void black_scholes(float* prices, const float* spots) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  float spot = spots[i], d = (logf(spot / 0.5f) + 0.07f) / 0.2f;
  prices[i] = spot * normcdff(d) - 0.4756f * normcdff(d - 0.2f);
}

int main() {
  double *in = allocate<double>(), *out = allocate<double>();
  report("mandelbrot", double(POINTS) * ORBIT, [&] { mandelbrot<<<POINTS / 256, 256>>>(out); });
  scatter<<<3 * BODIES / 256, 256>>>(in);
  report("n-body", double(BODIES) * SOURCES, [&] { n_body<<<BODIES / 256, 256>>>(out, in, SOURCES); });
  scatter<<<SPOTS / 256, 256>>>((float*)in);
  report("black-scholes", SPOTS, [&] { black_scholes<<<SPOTS / 256, 256>>>((float*)out, (float*)in); });
}
