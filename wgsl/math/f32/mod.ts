import type { Module } from "../../template.ts";

export const mathF32Modules: Module[] = [];
