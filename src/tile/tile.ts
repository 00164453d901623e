import type { Target } from "../../wgsl/template.ts";
import { type Shape, TILE_OPERATORS } from "../../wgsl/tile/collectives.wgsl.ts";
import { packMatch, packScan, packSum } from "../../wgsl/tile/packs.wgsl.ts";
import { TILE_SIZES, tileValueOf } from "../../wgsl/tile/shapes.ts";
import { checkArity, refusingExtras } from "../core/arity.ts";
import {
  checkChoice,
  checkInteger,
  checkNumber,
  SCALARS,
  type ScalarType,
} from "../core/values.ts";
import { applyElementwise } from "../elementwise/apply.ts";
import type { Operation } from "../elementwise/operation.ts";
import { checkArray } from "../gpu/array.ts";
import type { GpuArray } from "../gpu/types.ts";
import type { Tile, TileScan, TileShuffle, TileSize, TileVote } from "./types.ts";

type OnPacks = Operation["onPacks"];

function onPacksOf(source: (shape: Shape) => string): OnPacks {
  return (target, { tileSize, output }) =>
    source({ target, size: tileSize!, value: tileValueOf(output as ScalarType) });
}

const ON_PACKS = {
  match: onPacksOf(packMatch),
  sum: onPacksOf(packSum),
  inclusive_scan: onPacksOf((shape) => packScan(shape, false)),
  exclusive_scan: onPacksOf((shape) => packScan(shape, true)),
};

const isLong = ({ software }: Target): boolean => software;

function createTile(size: TileSize): Tile {
  const callName = (name: string) => `tile(${size}).${name}`;

  function typeOf<T extends ScalarType>(name: string, x: GpuArray<T>, types = SCALARS): T {
    const what = `The array of ${callName(name)}`;
    const { length } = checkArray(what, x, types);
    if (length % size === 0) return x.type;
    throw new RangeError(`${what} has length ${length}, which is not a multiple of ${size}`);
  }

  // A tile of one needs no other thread, so it runs as any elementwise call does.
  const index = size === 1 ? "0u" : "local_index";
  const routine = (name: string, operands: string) =>
    `tile${size}_${name}(tile${size}(${index}), ${operands})`;

  function apply<T extends ScalarType>(
    name: string,
    [expression, output, ...inputs]: [string, T, ...ScalarType[]],
    operands: unknown[],
    out: unknown,
    onPacks?: OnPacks,
  ): GpuArray<T> {
    const across = size === 1 ? {} : { tileSize: size, onPacks };
    const isHeavy = onPacks === ON_PACKS.match;
    const operation = { inputs, output, expression, ...across, isHeavy, isLong };
    return applyElementwise<T>(callName(name), operation, operands, out);
  }

  const shuffle = (name: string, what: string, most = 2 ** 32 - 1): TileShuffle => (x, k, out) => {
    const type = typeOf(name, x);
    if (typeof k !== "object") checkInteger(`The ${what} of ${callName(name)}`, k, 0, most);
    return apply(name, [routine(`${name}_${type}`, "a, b"), type, type, "u32"], [x, k], out);
  };

  const vote = (name: string): TileVote => (x, out) => {
    const type = typeOf(name, x, ["i32", "u32"]);
    return apply(name, [`u32(${routine(name, "a != 0")})`, "u32", type], [x], out);
  };

  const collective = (name: string, wgslName: string, onPacks?: OnPacks): TileScan => (x, out) => {
    const type = typeOf(name, x);
    return apply(name, [routine(`${wgslName}_${type}`, "a"), type, type], [x], out, onPacks);
  };

  const scan = (name: "inclusive_scan" | "exclusive_scan") =>
    collective(name, name, ON_PACKS[name]);

  return {
    size,
    shfl: shuffle("shfl", "rank"),
    shfl_up: shuffle("shfl_up", "delta"),
    shfl_down: shuffle("shfl_down", "delta"),
    shfl_xor: shuffle("shfl_xor", "mask", size - 1),
    ballot: vote("ballot"),
    any: vote("any"),
    all: vote("all"),
    match_any(x, out) {
      const type = typeOf("match_any", x, ["i32", "u32"]);
      const expression = routine("match_any_u32", "u32(a)");
      const onPacks = size >= 4 ? ON_PACKS.match : undefined;
      return apply("match_any", [expression, "u32", type], [x], out, onPacks);
    },
    reduce(x, operator, out) {
      checkChoice(`The operator of ${callName("reduce")}`, operator, TILE_OPERATORS);
      const onPacks = operator === "add" ? ON_PACKS.sum : undefined;
      return collective("reduce", `reduce_${operator}`, onPacks)(x, out);
    },
    inclusive_scan: scan("inclusive_scan"),
    exclusive_scan: scan("exclusive_scan"),
  };
}

/**
 * CUDA's tile operations on runs of `size` neighbouring elements. An array's length must be a
 * multiple of the size. Results are the same bits at any subgroup width, and without subgroups.
 *
 * @example
 * ```ts
 * import { openGpu, tile } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Int32Array.of(1, 2, 3, 4, 5, 6, 7, 8));
 * using sums = tile(4).inclusive_scan(x);
 * console.log(await sums.read()); // 1, 3, 6, 10, 5, 11, 18, 26
 * ```
 * @throws {RangeError} If `size` is not 1, 2, 4, 8, 16 or 32.
 */
export function tile(size: TileSize): Tile {
  checkArity("tile", arguments, 1);
  checkNumber("A tile's size", size);
  if (TILE_SIZES.includes(size)) {
    return Object.freeze(refusingExtras(`tile(${size})`, createTile(size)));
  }
  throw new RangeError(`A tile's size must be one of ${TILE_SIZES.join(", ")}; got ${size}`);
}
