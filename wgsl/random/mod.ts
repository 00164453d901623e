import type { Module } from "../template.ts";
import { draws } from "./draws.wgsl.ts";
import { draw, MRG_WORDS, PLAIN_WORDS, type WordFormat } from "./formats.ts";
import { lawCalls } from "./laws/calls.wgsl.ts";
import { lawModules } from "./laws/mod.ts";
import { linearState } from "./linear.ts";
import { mrg32k3a, mrgValues } from "./mrg32k3a.wgsl.ts";
import { normal } from "./normal.wgsl.ts";
import { normalDouble } from "./normal_double.wgsl.ts";
import { philox } from "./philox.wgsl.ts";
import { philoxState } from "./philox_state.wgsl.ts";
import { poisson, poisson4, poissonParts } from "./poisson.wgsl.ts";
import { sobolState } from "./sobol_state.wgsl.ts";
import { uniform } from "./uniform.wgsl.ts";
import { xorwow } from "./xorwow.wgsl.ts";

/** An engine of cuRAND's device API. A shader has one, chosen by the state type it mentions. */
export interface DeviceEngine {
  readonly stateTypes: readonly string[];
  readonly module: Module;
}

function withDistributions(state: Module, format: WordFormat): Module {
  return (target) => state(target) + draws(format) + poisson() + lawCalls(format.bits.of);
}

export const deviceEngines: DeviceEngine[] = [
  {
    stateTypes: ["curandStatePhilox4_32_10_t", "curandStatePhilox4_32_10"],
    // Unlike the host call, cuRAND's device call makes a Philox double from one word.
    module: withDistributions((target) => philoxState(target) + poisson4(), {
      ...PLAIN_WORDS,
      uniformDouble: draw("lw_uniform_end_double"),
    }),
  },
  {
    stateTypes: ["curandStateXORWOW_t", "curandState", "curandState_t", "curandStateXORWOW"],
    module: withDistributions(linearState(xorwow, "curandStateXORWOW_t"), PLAIN_WORDS),
  },
  {
    stateTypes: ["curandStateMRG32k3a_t", "curandStateMRG32k3a"],
    module: withDistributions(linearState(mrg32k3a, "curandStateMRG32k3a_t"), MRG_WORDS),
  },
  ...([32, 64] as const).flatMap((bits) =>
    ["", "Scrambled"].map((kind) => {
      const name = `curandState${kind}Sobol${bits}`;
      return { stateTypes: [`${name}_t`, name], module: sobolState(name, bits, kind !== "") };
    })
  ),
];

export const randomModules: Module[] = [
  philox,
  uniform,
  normal,
  normalDouble,
  mrgValues,
  poissonParts,
  ...lawModules,
];
