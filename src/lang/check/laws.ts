// `random_gamma(&state, shape)` and its kin, which pick a routine by their arguments.

import { type Distribution, DISTRIBUTIONS } from "../../../wgsl/random/laws/table.ts";
import { invalid } from "../source.ts";
import type { Expression } from "../tree.ts";
import * as T from "../types.ts";
import type { Checker } from "./checker.ts";
import { coerce, objectToMix, settleAlone, wrap } from "./coerce.ts";
import { discreteRoutine } from "./discrete.ts";
import { conversion } from "./routines.ts";
import type { Signature } from "./signatures.ts";

type CheckArguments = (checker: Checker, call: Expression, signature: Signature) => void;

const BELOW = "random_below";

function lawNamed(name: string): Distribution | undefined {
  return Object.values<Distribution>(DISTRIBUTIONS).find((law) => `random_${law.name}` === name);
}

function routineCalled({ library, catalog }: Checker, call: Expression, name: string): Signature {
  const remedy = catalog.engine
    ? "needs a pseudo-random state, as it may draw again; use curandStatePhilox4_32_10_t"
    : "needs a state; declare one first, as in var state: curandStatePhilox4_32_10_t;";
  return library.routine(name) ?? invalid(call, `${call.text} ${remedy}`);
}

/** Counts are worked out in doubles, which hold any f32. */
function widenRates(checker: Checker, rates: readonly Expression[]): void {
  for (const rate of rates) {
    if (rate.type === T.F32) wrap(rate, conversion(T.F32, T.DOUBLE));
    else coerce(checker, rate, T.DOUBLE);
  }
}

/** Types `call` if it is such a call, and says whether it was. */
export function checkLaw(checker: Checker, call: Expression, check: CheckArguments): boolean {
  const { text: name, operands: [, ...given] } = call;
  const law = name.startsWith("random_") ? lawNamed(name) : undefined;
  const discrete = discreteRoutine(checker, call);
  if (!law && !discrete && name !== BELOW) return false;
  const use = (routine: string): true => {
    const signature = discrete ?? routineCalled(checker, call, routine);
    [call.routine, call.isConstant] = [signature, false];
    check(checker, call, signature);
    return true;
  };

  if (discrete) return use(name);
  if (!law) {
    const [{ type, value } = call] = given;
    const isLong = T.isLong(type) || (typeof value === "bigint" && value >= 2n ** 32n);
    return use(`${BELOW}_${isLong ? "u64" : "u32"}`);
  }
  if (law.isCount) {
    widenRates(checker, given.filter((_, k) => law.parameters[k]?.range));
    return use(name);
  }

  const needed = law.parameters.filter(({ isPlacing }) => !isPlacing).length;
  const isShort = given.length === needed && needed < law.parameters.length;
  const stem = isShort ? `lw_standard_${law.name}` : name;
  const inWidth = (scalar: T.Type) => use(`${stem}_${scalar === T.DOUBLE ? "f64" : "f32"}`);
  const types = given.map(({ type }) => type);
  if (types.includes(T.F32) && types.includes(T.DOUBLE)) objectToMix(checker, call, name, given);
  if (!isShort && given.length !== law.parameters.length) return inWidth(T.F32);
  if (!types.every(T.isUntyped)) return inWidth(types.includes(T.DOUBLE) ? T.DOUBLE : T.F32);

  // With only literals, the result's place picks the width. In a map, numbers are data.
  if (types.some(T.isAnyNumber)) return inWidth(settleAlone(checker, given[0]));
  call.routine = routineCalled(checker, call, `${stem}_f32`);
  [call.type, call.isConstant] = [T.ANY_FLOAT, false];
  call.settle = (scalar) => (scalar === T.F32 || scalar === T.DOUBLE) && inWidth(scalar);
  return true;
}
