// Moves a shader's own workgroup arrays to a storage buffer, since FXC takes seconds over each.

import { type ShaderSpec, WORKGROUP_SIZE } from "./shader.ts";
import { roundUp } from "./spans.ts";

/** The array that a spilt shader gains. Each workgroup needs an item of it, zeroed. */
export const SPILT = "lw_spilt";

const WORKGROUP_ARRAY = /var<workgroup> (\w+): (array<.*>);/g;

/** Enough bytes for an array of the library's: its items are words, or vectors of them. */
function roomOf(type: string, workgroupSize: number): number {
  const lengths = type.match(/(?<=, )[^>]+/g)!.map((length) => {
    const [whole, part = "1"] = length.replace("lw_workgroup_size", `${workgroupSize}`).split("/");
    return parseInt(whole) / parseInt(part);
  });
  const item = /<[iu]32\b/.test(type) ? 4 : /vec4/.test(type) ? 16 : 8;
  return roundUp(lengths.reduce((bytes, length) => bytes * length, item), 16);
}

/** `spec`, which is the library's own, with those arrays moved. */
export function spilt(spec: ShaderSpec): ShaderSpec {
  const { declarations = "", main, workgroupSize = WORKGROUP_SIZE } = spec;
  const arrays = [...declarations.matchAll(WORKGROUP_ARRAY)].map(([, name, type]) => (
    { name, type, bytes: roomOf(type, workgroupSize) }
  ));
  if (arrays.length === 0) return spec;
  const uses = new RegExp(`(?<![\\w.])(${arrays.map(({ name }) => name).join("|")})\\[`, "g");
  const moved = (text: string): string =>
    text.replace(WORKGROUP_ARRAY, "").replace(uses, `${SPILT}[lw_group].$1[`);
  const members = arrays.map(({ name, type, bytes }) => `@size(${bytes}) ${name}: ${type}`);
  const itemBytes = arrays.reduce((sum, { bytes }) => sum + bytes, 0);
  return {
    ...spec,
    arrays: { ...spec.arrays, [SPILT]: { type: "lw_Spilt", access: "read_write", itemBytes } },
    declarations: `
struct lw_Spilt { ${members.join(", ")} }
var<private> lw_group: u32;
${moved(declarations)}`,
    main: `  lw_group = group;\n${moved(main)}`,
    // A workgroup past the last has no room of its own.
    checksOwnEnd: false,
  };
}

/** The linked `code` of a spilt shader, with barriers that cover the buffer too. */
export const withStorageBarriers = (code: string): string =>
  code.replaceAll("workgroupBarrier();", "workgroupBarrier(); storageBarrier();");
