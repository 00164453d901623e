/** The size in bytes of each generator state that an array can hold. */
export const STATE_BYTES = {
  curandStatePhilox4_32_10_t: 64,
  curandStateXORWOW_t: 48,
  curandState: 48,
  curandStateMRG32k3a_t: 48,
  curandStatePhilox4_32_10: 64,
  curandStateXORWOW: 48,
  curandState_t: 48,
  curandStateMRG32k3a: 48,
  curandStateSobol32_t: 160,
  curandStateSobol32: 160,
  curandStateScrambledSobol32_t: 160,
  curandStateScrambledSobol32: 160,
  curandStateSobol64_t: 560,
  curandStateSobol64: 560,
  curandStateScrambledSobol64_t: 560,
  curandStateScrambledSobol64: 560,
} as const;
