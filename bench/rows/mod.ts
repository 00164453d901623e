import type { Area } from "../row.ts";
import { elementwise } from "./elementwise.ts";
import { tileAreas } from "./tile.ts";

export const areas: Area[] = [...tileAreas, elementwise];
