// The sizes and value types that every tile routine is written for.

export const TILE_SIZES = [1, 2, 4, 8, 16, 32] as const;

/** A type that tiles move. It travels as bits, so that no driver can touch a NaN or a subnormal. */
export interface TileValue {
  /** What ends a routine's name. */
  readonly suffix: "f32" | "f64" | "i32" | "u32" | "i64" | "u64";
  readonly type: string;
  readonly bits: "u32" | "vec2u";
  readonly toBits: (value: string) => string;
  readonly fromBits: (bits: string) => string;
}

const call = (name: string) => (argument: string) => `${name}(${argument})`;

const word = (type: "f32" | "i32" | "u32"): TileValue => ({
  suffix: type,
  type,
  bits: "u32",
  toBits: call("bitcast<u32>"),
  fromBits: call(`bitcast<${type}>`),
});

const pair = (suffix: "i64" | "u64", type: string, stem: string): TileValue => (
  { suffix, type, bits: "vec2u", toBits: call(`${stem}_words`), fromBits: call(stem) }
);

const TILE_VALUES: readonly TileValue[] = [
  word("f32"),
  {
    suffix: "f64",
    type: "double",
    bits: "vec2u",
    toBits: (v) => `${v}.bits`,
    fromBits: call("double"),
  },
  word("i32"),
  word("u32"),
  pair("i64", "longlong", "lw_ll"),
  pair("u64", "ulonglong", "lw_ull"),
];

export function tileValueOf(suffix: TileValue["suffix"]): TileValue {
  return TILE_VALUES.find((value) => value.suffix === suffix)!;
}

export function forEachSize(text: (size: number) => string): string {
  return TILE_SIZES.map(text).join("\n");
}

export function forEachValue(text: (value: TileValue) => string): string {
  return TILE_VALUES.map(text).join("\n");
}

export function forEachSizeAndValue(text: (size: number, value: TileValue) => string): string {
  return forEachSize((size) => forEachValue((value) => text(size, value)));
}
