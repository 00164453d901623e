import type { Module } from "../../template.ts";
import { floatBits } from "./bits.wgsl.ts";
import { exp } from "./exp.wgsl.ts";
import { log } from "./log.wgsl.ts";
import { pairs } from "./pairs.wgsl.ts";

export const mathF32Modules: Module[] = [floatBits, pairs, exp, log];
