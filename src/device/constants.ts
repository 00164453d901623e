// WebGPU's flags, as its specification numbers them. Node has no globals for them.

export const USAGE = {
  MAP_READ: 0x1,
  MAP_WRITE: 0x2,
  COPY_SRC: 0x4,
  COPY_DST: 0x8,
  UNIFORM: 0x40,
  STORAGE: 0x80,
  ALL: 0x3ff,
} as const;

export const STORAGE_USAGE: number = USAGE.STORAGE | USAGE.COPY_SRC | USAGE.COPY_DST;

export const MAP_MODE_READ = 0x1;
export const COMPUTE_STAGE = 0x4;
