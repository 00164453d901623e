const VECTORS = new URL("../vectors/", import.meta.url);

/** The lines of a file in tests/vectors. */
export function vectorLines(path) {
  return Deno.readTextFileSync(new URL(path, VECTORS)).trim().split(/\r?\n/);
}

/** The names of the files in a folder of tests/vectors, without their endings. */
export function vectorNames(folder) {
  const entries = [...Deno.readDirSync(new URL(`${folder}/`, VECTORS))];
  return entries.map(({ name }) => name.replace(/\.\w+$/, "")).sort();
}
