import type { Module } from "../template.ts";

/** An engine of cuRAND's device API. A shader has one, chosen by the state type it mentions. */
export interface DeviceEngine {
  readonly stateTypes: readonly string[];
  readonly module: Module;
}

export const deviceEngines: DeviceEngine[] = [];

export const randomModules: Module[] = [];
