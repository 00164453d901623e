import type { Module } from "../template.ts";
import { collectives } from "./collectives.wgsl.ts";
import { exchange } from "./exchange.wgsl.ts";
import { groups } from "./groups.wgsl.ts";
import { keys } from "./keys.wgsl.ts";
import { shuffles } from "./shuffles.wgsl.ts";
import { votes } from "./votes.wgsl.ts";

export const tileModules: Module[] = [
  exchange,
  groups,
  shuffles,
  votes,
  keys,
  collectives,
];
