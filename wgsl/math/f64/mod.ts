import type { Module } from "../../template.ts";

export const mathF64Modules: Module[] = [];
