import { DISTRIBUTIONS } from "../../../wgsl/random/laws/table.ts";
import type { Resource } from "../../core/resource.ts";
import type { GpuArray } from "../../gpu/types.ts";
import type { RandomGenerator } from "../types.ts";
import { bits, normal, poisson, uniform } from "./basic.ts";
import { choice } from "./choice.ts";
import { integers } from "./integers.ts";
import { drawLaw, type LawName, type Options } from "./laws.ts";
import { permutation } from "./permutation.ts";
import { dirichlet, multivariateNormal } from "./rows.ts";
import type { Source } from "./source.ts";

type Draws = Omit<RandomGenerator, keyof Resource | "engine" | "save" | `set${string}`>;
type Call = (n: unknown, options: Options) => GpuArray;

/** A generator's draws. Each checks its arguments, and only then lets the engine move. */
export function drawsOf(open: () => Source): Draws {
  const laws = Object.fromEntries(
    Object.keys(DISTRIBUTIONS).map((name): [string, Call] => [
      name,
      (n, options) => drawLaw(open(), name as LawName, n, options),
    ]),
  ) as Record<LawName, Call>;
  const draws: Record<keyof Draws, Call> = {
    ...laws,
    bits: (n) => bits(open(), n, "u32"),
    bits64: (n) => bits(open(), n, "u64"),
    uniform: (n, options) => uniform(open(), n, options),
    normal: (n, options) => normal(open(), "normal", n, options),
    logNormal: (n, options) => normal(open(), "logNormal", n, options),
    poisson: (n, options) => poisson(open(), n, options),
    integers: (n, options) => integers(open(), n, options),
    choice: (n, options) => choice(open(), n, options),
    permutation: (n) => permutation(open(), n),
    multivariateNormal: (n, options) => multivariateNormal(open(), n, options),
    dirichlet: (n, options) => dirichlet(open(), n, options),
  };
  return draws as unknown as Draws;
}
