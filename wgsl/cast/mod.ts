import type { Module } from "../template.ts";
import { betweenFloats } from "./between_floats.wgsl.ts";
import { fromInteger } from "./from_integer.wgsl.ts";
import { reinterpret } from "./reinterpret.wgsl.ts";
import { toInteger } from "./to_integer.wgsl.ts";

export const castModules: Module[] = [toInteger, fromInteger, betweenFloats, reinterpret];
