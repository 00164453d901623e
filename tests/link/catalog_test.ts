import assert from "node:assert/strict";
import { link, openGpu } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { Catalog, declarationsOf } from "../../src/lang/catalog.ts";
import { declaredNames, targets } from "../../tools/declared_names.ts";
import { FUNCTIONS, routineOf } from "../../tools/math/mod.ts";
import { DECLARED_NAMES } from "../../wgsl/declared_names.ts";
import { library } from "../../wgsl/library.ts";
import { rounded } from "../../wgsl/math/f32/rounded.wgsl.ts";
import { floatEstimates } from "../../wgsl/notation/float.wgsl.ts";
import { deviceEngines } from "../../wgsl/random/mod.ts";

Deno.test("the list of declared names is the library's", () => {
  const listed = DECLARED_NAMES.map((keys) => keys.split(/\s+/));
  assert.deepEqual(listed, declaredNames(), "The library's declarations changed: run ./run names");
});

/** The f32 routines of which a reproducible target has its own: those that are not exact or long. */
const HIDDEN = [
  "lw_quick_logf",
  ...Object.entries(FUNCTIONS).filter(([, { bound, isLong }]) => bound !== 0 && !isLong)
    .map(([name]) => routineOf(name, "f32")),
].sort();

Deno.test("no two modules declare one name, but for a reproducible target's own routines", () => {
  for (const target of targets()) {
    const declaredBy = (module) =>
      [...declarationsOf(module(target)).keys()].map((name) => ({ name, module }));
    const shared = library.flatMap(declaredBy);
    for (const { module } of deviceEngines) {
      const byName = Map.groupBy([...shared, ...declaredBy(module)], ({ name }) => name);
      const repeated = [...byName.keys()].filter((name) => byName.get(name).length > 1);
      assert.deepEqual(repeated.sort(), target.reproducible ? HIDDEN : []);
      for (const name of repeated) {
        const [first, ...hidden] = byName.get(name);
        assert.ok([rounded, floatEstimates].includes(first.module) && hidden.length === 1, name);
      }
    }
  }
});

Deno.test("the library is rendered only as far as it is mentioned", async () => {
  using gpu = await openGpu();
  const catalog = Catalog.of(contextOf(gpu).target);
  const before = catalog.renderedCount;
  link("fn f(x: f32) -> f32 { return exp(x); }", gpu);
  assert.equal(catalog.renderedCount, before);
  link("fn f(x: ulonglong) -> ulonglong { return x * x; }", gpu);
  assert.ok(
    catalog.renderedCount <= before + 3 && catalog.renderedCount < DECLARED_NAMES.length / 4,
  );
});

Deno.test("a function of doubles renders none of the others", async () => {
  using gpu = await openGpu();
  const catalog = Catalog.of(contextOf(gpu).target);
  link("fn f(x: double) -> double { return exp(x); }", gpu);
  for (const name of ["dlog", "dsin", "derf", "dpow"]) {
    const before = catalog.renderedCount;
    catalog.get(name);
    assert.equal(catalog.renderedCount, before + 1, name);
  }
});
