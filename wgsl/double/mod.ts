import type { Module } from "../template.ts";

export const doubleModules: Module[] = [];
