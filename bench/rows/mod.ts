import type { Area } from "../row.ts";
import { tileAreas } from "./tile.ts";

export const areas: Area[] = [
  ...tileAreas,
];
