import type { Area } from "../row.ts";

export const areas: Area[] = [];
