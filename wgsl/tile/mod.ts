import type { Module } from "../template.ts";

export const tileModules: Module[] = [];
