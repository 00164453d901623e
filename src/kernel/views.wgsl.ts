// The functions through which a kernel reaches the arrays that WGSL cannot declare. Each such array
// is bound as words. A write past its end is dropped, since it could land in a neighbouring view.

import { BIN_WORDS, SUM_WORDS } from "../../wgsl/tally.wgsl.ts";

/** What a view's functions are written with. All but the last two are WGSL. */
export interface ViewParts {
  /** The prefix of the functions' names. */
  readonly stem: string;
  readonly words: string;
  /** Where the first element lies among those, in elements. */
  readonly start: string;
  readonly length: string;
  /** For a tally, how many copies each bin has. */
  readonly copies: string;
  /** The thread's `i`. */
  readonly thread: string;
  /** The words are atomic. */
  readonly isWritable: boolean;
  /** The kernel only adds to it, and uses no result. */
  readonly isOnlyAddedTo: boolean;
}

export interface ViewKind {
  readonly what: string;
  /** The WGSL type that its elements are read and written as. */
  readonly element: string;
  readonly calls: readonly string[];
  /** It is bound in place, and starts this many bytes times `start` in. */
  readonly startUnit?: number;
  readonly takesWeights?: boolean;
  functions(parts: ViewParts): string;
}

/** Elements of 8 or 16 bits. `decode` has them at the low end of `bits`, and `encode` makes those from `value`. */
function packed(
  name: string,
  width: 8 | 16,
  element: string,
  decode: string,
  encode: string,
): ViewKind {
  const perWord = 32 / width;
  const locate = (start: string): string =>
    `let at = ${start} + index;
  let shift = at % ${perWord}u * ${width}u;`;
  const store = ({ stem, words, start, length }: ViewParts): string => `
// Other threads may write the rest of the word, or the same value, at the same time.
fn ${stem}store(index: u32, value: ${element}) {
  if (index >= ${length}) { return; }
  ${locate(start)}
  let mask = ${2 ** width - 1}u << shift;
  let bits = (${encode} << shift) & mask;
  let word = &${words}[at / ${perWord}u];
  atomicAnd(word, bits | ~mask);
  atomicOr(word, bits);
}`;
  return {
    what: `an array of ${name}`,
    element,
    calls: ["load", "store"],
    startUnit: width / 8,
    functions(parts) {
      const { stem, words, start, isWritable } = parts;
      const word = `${words}[at / ${perWord}u]`;
      return `
fn ${stem}load(index: u32) -> ${element} {
  ${locate(start)}
  let bits = ${isWritable ? `atomicLoad(&${word})` : word} >> shift;
  return ${decode};
}
${isWritable ? store(parts) : ""}`;
    },
  };
}

const signed = (width: 8 | 16): ViewKind =>
  packed(`i${width}`, width, "i32", `i32(bits << ${32 - width}u) >> ${32 - width}u`, "u32(value)");

function floatAtomics({ stem, words, isOnlyAddedTo }: ViewParts): string {
  const word = `&${words}[index]`;
  const retrying = (name: string, routine: string): string => `
fn ${stem}${name}(index: u32, value: f32) -> f32 {
  var old = atomicLoad(${word});
  loop {
    let wanted = bitcast<u32>(${routine}(bitcast<f32>(old), value));
    if (wanted == old) { break; }
    let attempt = atomicCompareExchangeWeak(${word}, old, wanted);
    if (attempt.exchanged) { break; }
    old = attempt.old_value;
  }
  return bitcast<f32>(old);
}`;
  // Of threads that compare and exchange at once, all but one fail. Many can carry a sum at once.
  const carrying = `
fn ${stem}atomicAdd(index: u32, value: f32) {
  if (index >= arrayLength(&${words})) { return; }
  for (var carried = bitcast<u32>(value); carried != 0u;) {
    let sum = fadd_rn(bitcast<f32>(atomicExchange(${word}, 0u)), bitcast<f32>(carried));
    carried = atomicExchange(${word}, bitcast<u32>(sum));
  }
}`;
  if (isOnlyAddedTo) return carrying;
  return `
fn ${stem}load(index: u32) -> f32 { return bitcast<f32>(atomicLoad(${word})); }
fn ${stem}store(index: u32, value: f32) { atomicStore(${word}, bitcast<u32>(value)); }
fn ${stem}atomicLoad(index: u32) -> f32 { return ${stem}load(index); }
fn ${stem}atomicStore(index: u32, value: f32) { ${stem}store(index, value); }
fn ${stem}atomicExchange(index: u32, value: f32) -> f32 {
  return bitcast<f32>(atomicExchange(${word}, bitcast<u32>(value)));
}
${retrying("atomicAdd", "fadd_rn")}
${retrying("atomicMin", "fminf")}
${retrying("atomicMax", "fmaxf")}`;
}

const longAtomics = (element: string): ViewKind => ({
  what: "an array of 64-bit atomics",
  element,
  calls: ["atomicAdd"],
  functions: ({ stem, words, length }) => `
fn ${stem}atomicAdd(index: u32, value: ${element}) {
  if (index >= ${length}) { return; }
  let old = atomicAdd(&${words}[2u * index], value.lo);
  let high = value.hi + u32(~old < value.lo);
  if (high != 0u) { atomicAdd(&${words}[2u * index + 1u], high); }
}`,
});

// Whichever thread makes a word wrap takes the carry on, so the words end the same in any order.
const tallyAtomics = ({ stem, words, length, copies, thread }: ViewParts): string => `
fn ${stem}atomicAdd(index: u32, weight: lw_weight) {
  if (index >= ${length}) { return; }
  let bin = (index * ${copies} + (${thread} & (${copies} - 1u))) * ${BIN_WORDS}u;
  if (!weight.is_fit) {
    atomicStore(&${words}[bin + ${SUM_WORDS}u], 1u);
    return;
  }
  var rest = weight.words;
  for (var place = weight.place; any(rest != vec3u()) && place < ${SUM_WORDS}u; place++) {
    var carry = 0u;
    if (rest.x != 0u) {
      let old = atomicAdd(&${words}[bin + place], select(rest.x, 0u - rest.x, weight.is_negative));
      carry = u32(select(~old, old, weight.is_negative) < rest.x);
    }
    rest = vec3u(lw_add64(rest.yz, vec2u(carry, 0u)), 0u);
  }
}`;

/** Each kind of view, by the type that declares it. */
export const VIEW_KINDS: ReadonlyMap<unknown, ViewKind> = new Map(Object.entries({
  u8: packed("u8", 8, "u32", "bits & 0xffu", "value"),
  u16: packed("u16", 16, "u32", "bits & 0xffffu", "value"),
  i8: signed(8),
  i16: signed(16),
  f16: packed("f16", 16, "f32", "half2float(bits)", "float2half_rn(value)"),
  "atomic<f32>": {
    what: "an array of f32 atomics",
    element: "f32",
    calls: [
      "load",
      "store",
      "atomicAdd",
      "atomicMin",
      "atomicMax",
      "atomicLoad",
      "atomicStore",
      "atomicExchange",
    ],
    functions: floatAtomics,
  },
  "atomic<u64>": longAtomics("ulonglong"),
  "atomic<i64>": longAtomics("longlong"),
  tally: {
    what: "a tally",
    element: "double",
    calls: ["atomicAdd"],
    takesWeights: true,
    functions: tallyAtomics,
  },
}));
