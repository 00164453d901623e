/** A bad input, whose message is all that a user needs to see. */
export class InputError extends Error {}

/** Keeps 9^9^9-sized inputs from being computed. Every limit is far below it. */
const MAX_POWER = 200;

function valueOf(text: string): bigint | undefined {
  if (/^(\d+|0x[\da-f]+)n?$/i.test(text)) return BigInt(text.replace(/n$/i, ""));
  if (/^\d{1,3}(?=([,' ]))(\1\d{3})+$|^\d+(_\d+)+n?$/.test(text)) {
    return BigInt(text.replace(/\D/g, ""));
  }

  const power = /^(\d{1,20}) ?(?:\^|\*\*) ?(\d+)(?: ?([-+]) ?(\d+))?$/.exec(text);
  if (power) {
    const [, base, exponent, sign = "", offset = "0"] = power;
    return BigInt(base) ** BigInt(Math.min(MAX_POWER, Number(exponent))) + BigInt(sign + offset);
  }

  const decimal = /^(\d+)(?:\.(\d*))?(?:e\+?(\d+))?$/i.exec(text);
  if (!decimal) return undefined;
  const [, whole, fraction = "", exponent = "0"] = decimal;
  const scaled = BigInt(whole + fraction) * 10n ** BigInt(Math.min(MAX_POWER, Number(exponent)));
  const divisor = 10n ** BigInt(fraction.length);
  return scaled % divisor === 0n ? scaled / divisor : undefined;
}

/** A whole number as people type it: 1000000, 1,000,000, 1_000_000, 1e6, 2^32 or 2^64 - 1. */
export function parseCount(
  name: string,
  typed: string,
  least: bigint,
  most: bigint,
  mostText: string,
): bigint {
  const text = typed.trim().replace(/\s+/g, " ");
  const got = `got "${text.slice(0, 60)}"`;
  if (/^\d{1,3}(\.\d{3})+$/.test(text)) {
    throw new InputError(
      `${name} is ambiguous, since "." may group digits or start a fraction; ${got}`,
    );
  }
  const value = valueOf(text);
  if (value !== undefined && value >= least && value <= most) return value;
  throw new InputError(
    `${name} must be a whole number from ${least} to ${mostText}, such as 1000000, 1e6 or 2^20; ${got}`,
  );
}

export function parsePaths(name: string, typed: string): number {
  return Number(parseCount(name, typed, 2n, 2n ** 53n, "2^53"));
}

export function parseSeed(name: string, typed: string): bigint {
  return parseCount(name, typed, 0n, 2n ** 64n - 1n, "2^64 - 1");
}
