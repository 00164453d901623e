// What to say of a name that means nothing.

import { needsEngine } from "../catalog.ts";
import { BUILTIN_NAMES, C_TYPES, isReservedWord } from "../names.ts";
import type { Expression } from "../tree.ts";
import type { Checker } from "./checker.ts";

const CUDA_THREADS =
  "only a kernel has it; a model has path, and your own pipeline has WGSL's builtins";
const PI = "declare const PI = 3.141592653589793;";

const REMEDIES: ReadonlyMap<string, string> = new Map(Object.entries({
  threadIdx: CUDA_THREADS,
  blockIdx: CUDA_THREADS,
  blockDim: CUDA_THREADS,
  gridDim: CUDA_THREADS,
  __syncthreads: "write workgroupBarrier()",
  PI,
  M_PI: PI,
  pi: PI,
  Math: "write the function alone, as in exp(x), and declare constants with const",
  Infinity: "write double(1.0) / 0.0",
  NaN: "write double(0.0) / 0.0",
  True: "write true",
  False: "write false",
  ln: "write log",
  random: "write curand_uniform(&state)",
  rand: "write curand_uniform(&state)",
  printf: "a shader cannot print, so write the value to an array",
  len: "write arrayLength(&x)",
}));

/** Levenshtein's distance, with a swap of neighbours as one edit. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, k) => k)];
  for (let i = 1; i <= a.length; i++) {
    const row = rows[i] = [i];
    for (let k = 1; k <= b.length; k++) {
      row[k] = Math.min(
        rows[i - 1][k] + 1,
        row[k - 1] + 1,
        rows[i - 1][k - 1] + Number(a[i - 1] !== b[k - 1]),
      );
      if (a[i - 1] === b[k - 2] && a[i - 2] === b[k - 1] && i > 1) {
        row[k] = Math.min(row[k], rows[i - 2][k - 2] + 1);
      }
    }
  }
  return rows[a.length][b.length];
}

function nearest(name: string, candidates: Iterable<string>): string | undefined {
  let [best, least]: [string | undefined, number] = [
    undefined,
    name.length < 3 ? 1 : name.length < 8 ? 2 : 3,
  ];
  for (const candidate of name.length > 64 ? [] : candidates) {
    if (Math.abs(candidate.length - name.length) >= least) continue;
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

function remedyFor(checker: Checker, name: string, role: "value" | "function" | "type"): string {
  if (REMEDIES.has(name)) return REMEDIES.get(name)!;
  if (C_TYPES.has(name)) return `write ${C_TYPES.get(name)}`;
  if (checker.declared.has(name)) {
    return "it is declared later or in another scope, so declare it before this, or pass it as an argument";
  }
  if (needsEngine(name)) {
    return checker.catalog.engine
      ? "this random engine does not have it, so use curandStatePhilox4_32_10_t"
      : "declare its state first, as in var state: curandStatePhilox4_32_10_t;";
  }
  if (name.startsWith("__") && checker.catalog.get(name.slice(2))) return `write ${name.slice(2)}`;
  if (checker.library.routine(`tile32_${name}`) ?? checker.library.routine(`tile32_${name}_f32`)) {
    return `it takes a tile first, as in ${name}(tile32(local_index), ...)`;
  }
  const callable = role === "value" ? [] : [...BUILTIN_NAMES, ...checker.catalog.all().keys()];
  const listed = nearest(name, [
    ...checker.declared,
    ...callable.filter((each) => !each.startsWith("lw_")),
  ]);
  // A name without its suffix is not in the catalog, but is one edit from the f32 routine.
  const close = listed ??
    (role === "function" ? nearest(`${name}f`, callable)?.slice(0, -1) : undefined);
  if (close) return `did you mean ${close}?`;
  return role === "value"
    ? `declare it with let or var, or list it in params`
    : `declare it in helpers with ${role === "type" ? "struct or alias" : "fn"}`;
}

export function doubtName(
  checker: Checker,
  name: Expression,
  role: "value" | "function" | "type",
): void {
  const { text } = name;
  checker.doubt(
    name,
    () =>
      isReservedWord(text)
        ? `"${text}" is a reserved word in WGSL; choose another name`
        : `there is no ${role} named ${text} here; ${remedyFor(checker, text, role)}`,
  );
}
