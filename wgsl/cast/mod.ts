import type { Module } from "../template.ts";

export const castModules: Module[] = [];
