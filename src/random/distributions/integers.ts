import { optionsOf, show, wordsOf } from "../../core/values.ts";
import { bytesOf, type GpuArray } from "../../gpu/types.ts";
import type { Options } from "./laws.ts";
import { type Argument, arrayArgument, isArray } from "./parameters.ts";
import { type Draw, nextWords, runDraw } from "./sampler.ts";
import type { Rule } from "./sampler.wgsl.ts";
import { destinationOf, filled, isQuasi, type Source, typeOf } from "./source.ts";
import type { IntegerType } from "./types.ts";

const INTEGER_TYPES: readonly IntegerType[] = ["i32", "u32", "i64", "u64"];

function checkEnd(name: string, value: unknown, type: IntegerType): bigint {
  const what = `integers' ${name}`;
  if (typeof value !== "number" && typeof value !== "bigint") {
    throw new TypeError(`${what} must be a number, a bigint or a GpuArray; got ${show(value)}`);
  }
  const size = 2n ** BigInt(8 * bytesOf(type));
  const least = (type[0] === "i" ? -size / 2n : 0n) + (name === "max" ? 1n : 0n);
  const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
  if (isWhole && value >= least && value < least + size) return BigInt(value);
  throw new RangeError(
    `${what} must be a safe integer or a bigint from ${least} to ${least + size - 1n}, ` +
      `for the type ${type}; got ${value}`,
  );
}

/** A `max` that is one past the type's range has wrapped, so there `max - 1` is compared. */
function orderRule(type: IntegerType, mayWrap: boolean): Rule {
  const flip = type[0] === "i" ? "0x80000000u" : "0u";
  const isLong = bytesOf(type) === 8;
  const less = (a: string, b: string) =>
    isLong
      ? `lw_less64(${a} ^ vec2u(0u, ${flip}), ${b} ^ vec2u(0u, ${flip}))`
      : `((${a} ^ ${flip}) < (${b} ^ ${flip}))`;
  const last = isLong ? "lw_sub64(given.max, vec2u(1u, 0u))" : "(given.max - 1u)";
  const holds = mayWrap ? `!${less(last, "given.min")}` : less("given.min", "given.max");
  return { name: "min", must: "be below max", holds };
}

/** A Sobol point is never drawn again: it is only scaled. */
function methodOf(type: IntegerType, isPoint: boolean): Draw["method"] {
  if (bytesOf(type) === 4) {
    const last = "given.max - given.min - 1u";
    const offset = isPoint
      ? `lw_mad_wide(word, ${last}, word).y`
      : `lw_up_to_u32(state, word, ${last})`;
    return { words: 1, value: `given.min + ${offset}` };
  }
  const last = "lw_add64(given.max, ~given.min)";
  const offset = isPoint ? `lw_spread_u64(word, ${last}).zw` : `lw_up_to_u64(state, word, ${last})`;
  return { words: 2, value: `lw_add64(given.min, ${offset})` };
}

export function integers(source: Source, n: unknown, given?: Options): GpuArray {
  const { min = 0, max, type: asked } = optionsOf("integers", given, ["min", "max", "type"]);
  const type = typeOf("integers", n, asked, INTEGER_TYPES);
  const to = destinationOf(source, "integers", n, type);
  const ends = Object.entries({ min, max }).map(([name, value]): Argument =>
    isArray(value)
      ? arrayArgument(source, to, { name, type }, value, [type])
      : { input: { name, type }, value: wordsOf(checkEnd(name, value, type)), rules: [] }
  );
  const rules = isArray(min) || isArray(max) ? [orderRule(type, !isArray(max))] : [];
  if (rules.length === 0 && (min as bigint) >= (max as bigint)) {
    throw new RangeError(`integers' min must be below max; got ${min} and ${max}`);
  }
  const draw = { label: "integers", given: ends, rules, method: methodOf(type, isQuasi(source)) };
  return filled(source, to, (out) => runDraw(source, draw, out, nextWords(source, out.length)));
}
