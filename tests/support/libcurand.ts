// Real cuRAND's CPU generators, through Deno's FFI. CURAND_LIB names the library.

const generate = (...parameters) => ({
  parameters: ["u64", "buffer", "usize", ...parameters],
  result: "i32",
});
const setter = (type) => ({ parameters: ["u64", type], result: "i32" });

export const libcurand = Deno.dlopen(Deno.env.get("CURAND_LIB") ?? "libcurand.so.10", {
  curandCreateGeneratorHost: { parameters: ["buffer", "i32"], result: "i32" },
  curandDestroyGenerator: { parameters: ["u64"], result: "i32" },
  curandSetPseudoRandomGeneratorSeed: setter("u64"),
  curandSetGeneratorOffset: setter("u64"),
  curandSetGeneratorOrdering: setter("i32"),
  curandSetQuasiRandomGeneratorDimensions: setter("u32"),
  curandGenerate: generate(),
  curandGenerateLongLong: generate(),
  curandGenerateUniform: generate(),
  curandGenerateUniformDouble: generate(),
  curandGenerateNormal: generate("f32", "f32"),
  curandGenerateNormalDouble: generate("f64", "f64"),
  curandGenerateLogNormal: generate("f32", "f32"),
  curandGenerateLogNormalDouble: generate("f64", "f64"),
  curandGeneratePoisson: generate("f64"),
  curandGetDirectionVectors32: { parameters: ["buffer", "i32"], result: "i32" },
  curandGetDirectionVectors64: { parameters: ["buffer", "i32"], result: "i32" },
  curandGetScrambleConstants32: { parameters: ["buffer"], result: "i32" },
  curandGetScrambleConstants64: { parameters: ["buffer"], result: "i32" },
}).symbols;

/** What a cuRAND call returns through its first argument. */
export function returned(call, ...args) {
  const slot = new BigUint64Array(1);
  const status = libcurand[call](slot, ...args);
  if (status !== 0) throw new Error(`${call} gave status ${status}`);
  return slot[0];
}

/** cuRAND's own scrambling tables, for all 20000 dimensions. */
export function scrambleTables(width) {
  const Words = width === 32 ? Uint32Array : BigUint64Array;
  const at = (address, length) =>
    new Words(
      Deno.UnsafePointerView.getArrayBuffer(Deno.UnsafePointer.create(address), length * width / 8),
    );
  return {
    directions: at(
      returned(`curandGetDirectionVectors${width}`, width === 32 ? 102 : 104),
      20000 * width,
    ),
    constants: at(returned(`curandGetScrambleConstants${width}`), 20000),
  };
}
