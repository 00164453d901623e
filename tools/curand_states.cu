// Records what cuRAND's device headers give, built for the host, and what its CPU generator gives.
// It needs no GPU:
//
//   nvcc tools/curand_states.cu -lcurand -o states && ./states > tests/vectors/curand_states.jsonl

#define QUALIFIERS static inline __host__ __device__
#define HOST_HAVE_ERFCINVF
#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>
#include <string>
#include <vector>

using ull = unsigned long long;
constexpr int COUNT = 12;
constexpr int DIMENSION = 7;
constexpr ull SEED = 1234;
constexpr ull SUBSEQUENCE = 5;

std::string text(double x) {
  char digits[32];
  snprintf(digits, sizeof digits, "%.17g", x);
  return digits;
}
std::string text(unsigned x) { return std::to_string(x); }
std::string text(ull x) { return '"' + std::to_string(x) + '"'; }
std::string text(uint4 x) { return text(x.x) + "," + text(x.y) + "," + text(x.z) + "," + text(x.w); }

template <class Next> std::string list(int count, Next next) {
  std::string all;
  for (int n = 0; n < count; n++) all += (n ? "," : "") + text(next(n));
  return "[" + all + "]";
}

// `draw` is repeated on a copy of `state`.
template <class State, class Draw>
std::string field(const char* name, State state, Draw draw, int count = COUNT) {
  return ",\"" + std::string(name) + "\":" + list(count, [&](int) { return draw(&state); });
}

template <class State, class Word>
void sobol(const char* type, const Word* vectors, Word constant, Word offset, State state) {
  std::string line = "{\"state\":\"" + std::string(type) + "\",\"dimension\":" + std::to_string(DIMENSION) +
    ",\"vectors\":" + list(8 * sizeof(Word), [&](int n) { return vectors[n]; }) +
    ",\"constant\":" + text(constant) + ",\"offset\":" + text(offset) +
    field("curand", state, [](State* s) { return curand(s); }) +
    field("skipahead", state, [](State* s) { return skipahead(Word(1000003), s), curand(s); }) +
    field("uniform", state, [](State* s) { return curand_uniform(s); }) +
    field("uniform_double", state, [](State* s) { return curand_uniform_double(s); }) +
    field("normal", state, [](State* s) { return curand_normal(s); }) +
    field("normal_double", state, [](State* s) { return curand_normal_double(s); }) +
    field("log_normal", state, [](State* s) { return curand_log_normal(s, 0.5f, 0.25f); }) +
    field("log_normal_double", state, [](State* s) { return curand_log_normal_double(s, 0.5, 0.25); }) +
    field("poisson_5000", state, [](State* s) { return curand_poisson(s, 5000.0); }) +
    field("poisson_4", state, [](State* s) { return curand_poisson(s, 4.0); }) +
    field("poisson_999", state, [](State* s) { return curand_poisson(s, 999.0); });
  puts((line + "}").c_str());
}

template <class Plain, class Scrambled, class Word>
void sobols(const char* plain_type, const char* scrambled_type, Word* vectors, Word offset) {
  // Any constant shows how one is used, and cuRAND's own tables stay out of the project.
  const Word constant = Word(0x9e3779b97f4a7c15ull);
  Plain plain;
  curand_init(vectors, offset, &plain);
  sobol(plain_type, vectors, Word(0), offset, plain);
  Scrambled scrambled;
  curand_init(vectors, constant, offset, &scrambled);
  sobol(scrambled_type, vectors, constant, offset, scrambled);
}

// curandCreatePoissonDistribution needs a GPU. Below a rate of 2000, the CPU generator draws from the
// same histogram, and its element 4 (65536 k + t) + j is word 4 k + j of Philox's subsequence t.
std::string histogram_counts(double lambda) {
  std::vector<unsigned> counts(65536 * COUNT);
  curandGenerator_t generator;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandSetPseudoRandomGeneratorSeed(generator, SEED);
  curandGeneratePoisson(generator, counts.data(), counts.size(), lambda);
  curandDestroyGenerator(generator);
  auto all = list(COUNT, [&](int n) { return counts[4 * (65536 * (n / 4) + SUBSEQUENCE) + n % 4]; });
  return ",\"discrete\":" + all + ",\"discrete4\":" + all;
}

void philox(double lambda) {
  using State = curandStatePhilox4_32_10_t;
  State state;
  curand_init(SEED, SUBSEQUENCE, 0, &state);
  curandDiscreteDistribution_st normal = {};
  normal.method = CURAND_3RD;
  normal.mean = lambda;
  normal.stddev = sqrt(lambda);
  std::string line = "{\"state\":\"curandStatePhilox4_32_10_t\",\"seed\":" + text(SEED) +
    ",\"subsequence\":" + text(SUBSEQUENCE) + ",\"lambda\":" + text(lambda) +
    field("poisson4", state, [&](State* s) { return curand_poisson4(s, lambda); }, COUNT / 4);
  line += lambda < 2000 ? histogram_counts(lambda)
    : field("discrete", state, [&](State* s) { return curand_discrete(s, &normal); }) +
      field("discrete4", state, [&](State* s) { return curand_discrete4(s, &normal); }, COUNT / 4);
  puts((line + "}").c_str());
}

int main() {
  curandDirectionVectors32_t* narrow;
  curandDirectionVectors64_t* wide;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  for (ull offset : {1ull, 123456789ull, 0xfffffffaull, 0xfffffffffffffffaull}) {
    if (offset >> 32 == 0) {
      sobols<curandStateSobol32_t, curandStateScrambledSobol32_t>(
        "curandStateSobol32_t", "curandStateScrambledSobol32_t", narrow[DIMENSION], unsigned(offset));
    }
    sobols<curandStateSobol64_t, curandStateScrambledSobol64_t>(
      "curandStateSobol64_t", "curandStateScrambledSobol64_t", wide[DIMENSION], offset);
  }
  for (double lambda : {0.5, 4.0, 63.5, 100.0, 1999.0, 5000.0, 400000.0}) philox(lambda);
}
