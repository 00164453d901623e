import assert from "node:assert/strict";
import { Catalog } from "../../src/lang/catalog.ts";
import { routinesFor } from "../../src/lang/linker.ts";
import { targets } from "../../tools/declared_names.ts";
import { deviceEngines } from "../../wgsl/random/mod.ts";

await Catalog.loadReproducible();

const [richest, barest] = targets().map((target) =>
  new Proxy(target, { get: (own, key) => key === "reproducible" || own[key] })
);

Deno.test("every routine of the library can be rendered for a reproducible target", () => {
  for (const [target, { module }] of [[richest, deviceEngines[0]], [barest, deviceEngines[2]]]) {
    const catalog = Catalog.of(target, module);
    const names = [...catalog.all().keys()];
    const routines = routinesFor(names, catalog, { workgroupSize: 64 });
    assert.deepEqual(names.filter((name) => !routines.has(name)), []);
    assert.match(routines.get("lw_gamma_log_chance"), /lw_ieee_mul\(t, t\)/);
  }
});

Deno.test("no public routine reaches a step whose rounding is the adapter's, but to be exact", () => {
  const catalog = Catalog.of(richest, deviceEngines[0].module);
  // Their results are exact or correctly rounded, whatever those steps give.
  const exact = /^(fsqrt_rn|expf|fmodf|roundf|modff|fdimf|remainderf|ldexpf)$/;
  const reached = new Set(
    [...catalog.all().keys()].filter((name) => /^(?!lw_)|^lw_ieee/.test(name)),
  );
  for (const name of reached) {
    if (!exact.test(name)) catalog.usesOf(name).forEach((used) => reached.add(used));
  }
  const loose = /^lw_(fused|plusf|timesf|reciprocalf|inverse_rootf)$/;
  const users = [...reached].filter((name) =>
    !exact.test(name) && catalog.usesOf(name).some((used) => loose.test(used))
  );
  assert.deepEqual(users, []);
});
