/** The size in bytes of each generator state that an array can hold. */
export const STATE_BYTES = {
  curandStatePhilox4_32_10_t: 64,
  curandStateXORWOW_t: 48,
  curandState: 48,
  curandStateMRG32k3a_t: 48,
} as const;
