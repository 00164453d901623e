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
} as const;
