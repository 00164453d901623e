import type { Module } from "../template.ts";
import { wordQuads } from "./quads.wgsl.ts";
import { ulonglong } from "./ulonglong.wgsl.ts";
import { wordPairs } from "./words.wgsl.ts";

export const int64Modules: Module[] = [wordPairs, wordQuads, ulonglong];
