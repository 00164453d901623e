/** The size in bytes of each generator state that an array can hold. */
export const STATE_BYTES = {
  curandStatePhilox4_32_10_t: 64,
  curandStateXORWOW_t: 40,
  curandState: 40,
  curandStateMRG32k3a_t: 40,
} as const;
