import { fileURLToPath } from "node:url";
import { bundle, withPage } from "../../support/chromium.ts";
import { vectorLines, vectorNames } from "../../support/vectors.ts";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

const MT19937 = 142;
const PHILOX = 161;

/**
 * Bits and normals from each generator, and each call from Philox. All the scripts take minutes in
 * Chromium's software driver, where each seeding of MT19937 is so slow that it gets only bits.
 */
function sampleOfScripts() {
  const byKind = Map.groupBy(vectorLines("curand_host.jsonl"), (line) => {
    const { type, steps } = JSON.parse(line);
    const call = steps.find(({ out }) => out)?.call;
    if (type === MT19937 && call !== "curandGenerate") return false;
    const isWanted = type === PHILOX || /Generate(LongLong|Normal)?$/.test(call);
    return isWanted && `${type} ${call}`;
  });
  byKind.delete(false);
  return [...byKind.values()].map(([first]) => first);
}

/** Loads `module` of this folder in Chromium. `use` gets a function that calls its exports there. */
export async function withModule(module, use) {
  const paths = [
    ...["cast", "math", "mpfr", "ties"].flatMap((folder) =>
      vectorNames(folder).map((name) => `${folder}/${name}.txt`)
    ),
    "scipy.txt",
    ...["tile", "curand_device"].map((name) => `${name}.jsonl`),
  ];
  const vectors = Object.fromEntries(paths.map((path) => [path, vectorLines(path)]));
  vectors["curand_host.jsonl"] = sampleOfScripts();
  const files = new Map([
    ["/", "<title>Test</title>"],
    ["/vectors.json", JSON.stringify(vectors)],
    ["/module.js", await bundle(here(module), [`--import-map=${here("imports.json")}`])],
  ]);
  await withPage(files, (page) =>
    use((name, ...args) =>
      page.evaluate(
        async ([url, name, args]) => (await import(url))[name](...args),
        ["/module.js", name, args],
      )
    ));
}
