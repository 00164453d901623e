// cuRAND's host calls, in its default ordering and in the dynamic one where it has that.
#include <curand.h>
#include "timing.cuh"

void measure(const std::string& name, curandRngType_t type, bool dynamic, void* out) {
  const size_t n = BYTES / 4;
  curandGenerator_t g;
  curandCreateGenerator(&g, type);
  if (dynamic) curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_DYNAMIC);
  auto row = [&](const std::string& work, size_t count, auto call) {
    auto run = [&] {
      if (call() == CURAND_STATUS_SUCCESS) return;
      fprintf(stderr, "cuRAND refused %s %s\n", name.c_str(), work.c_str());
      exit(1);
    };
    report(name + " " + work + (dynamic ? " dynamic" : ""), count, run);
  };
  if (type == CURAND_RNG_QUASI_SOBOL64) {
    row("bits", n / 2, [&] { return curandGenerateLongLong(g, (unsigned long long*)out, n / 2); });
  } else {
    row("bits", n, [&] { return curandGenerate(g, (unsigned*)out, n); });
  }
  row("uniform f32", n, [&] { return curandGenerateUniform(g, (float*)out, n); });
  row("normal f32", n, [&] { return curandGenerateNormal(g, (float*)out, n, 0, 1); });
  row("log-normal f32", n, [&] { return curandGenerateLogNormal(g, (float*)out, n, 0, 1); });
  row("uniform f64", n / 2, [&] { return curandGenerateUniformDouble(g, (double*)out, n / 2); });
  row("normal f64", n / 2, [&] { return curandGenerateNormalDouble(g, (double*)out, n / 2, 0, 1); });
  for (int lambda : {4, 100, 5000}) {
    row("Poisson " + std::to_string(lambda), n,
        [&] { return curandGeneratePoisson(g, (unsigned*)out, n, lambda); });
  }
  if (type == CURAND_RNG_PSEUDO_PHILOX4_32_10 && !dynamic) {
    for (int power = 10; power <= 28; power += 2) {
      size_t count = size_t(1) << power;
      report("philox 2^" + std::to_string(power), count,
             [&] { curandGenerateUniform(g, (float*)out, count); });
    }
  }
  curandDestroyGenerator(g);
}

int main() {
  void* out = allocate<char>();
  for (bool dynamic : {false, true}) {
    measure("philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, dynamic, out);
    measure("xorwow", CURAND_RNG_PSEUDO_XORWOW, dynamic, out);
    measure("mrg32k3a", CURAND_RNG_PSEUDO_MRG32K3A, dynamic, out);
    measure("mtgp32", CURAND_RNG_PSEUDO_MTGP32, dynamic, out);
  }
  measure("mt19937", CURAND_RNG_PSEUDO_MT19937, false, out);
  measure("sobol32", CURAND_RNG_QUASI_SOBOL32, false, out);
  measure("sobol64", CURAND_RNG_QUASI_SOBOL64, false, out);
}
