/** A pack is neighbouring elements in one `vec4u`: the most that one load or store moves. */
export const PACK_BYTES = 16;

/** The swizzle of each element in a pack of 4- or 8-byte elements. */
export function packSwizzles(elementBytes: number): readonly string[] {
  return elementBytes === 8 ? ["xy", "zw"] : ["x", "y", "z", "w"];
}
