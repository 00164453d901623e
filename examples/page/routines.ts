// Lists the library's routines that a model may call, for the editor to complete.

import { Catalog } from "../../src/lang/catalog.ts";
import { isBlockRoutine } from "../../wgsl/block/collectives.wgsl.ts";
import { type Distribution, DISTRIBUTIONS } from "../../wgsl/random/laws/table.ts";
import { deviceEngines } from "../../wgsl/random/mod.ts";
import type { Target } from "../../wgsl/template.ts";
import { FUNCTIONS } from "../../tools/math/mod.ts";

interface Routine {
  readonly label: string;
  /** Its parameters and result. */
  readonly detail: string;
  readonly type: "function";
}

export function routines(): Routine[] {
  const philox = deviceEngines.find(({ stateTypes }) =>
    stateTypes.includes("curandStatePhilox4_32_10_t")
  )!;
  const details = new Map([["brownian_bridge", "(state, &w)"], ["random_below", "(state, n)"]]);
  for (const [name, text] of Catalog.of({ subgroupMinSize: 0 } as Target, philox.module).all()) {
    const head = /\bfn \w+(\([^{]*)/.exec(text.replace(/\s+/g, " "))?.[1];
    if (!head || /^(lw_|tile|random_)/.test(name) || isBlockRoutine(name)) continue;
    details.set(name, head.replace(/: ptr<function, \w+>/, "").trim());
  }
  for (const name of Object.keys(FUNCTIONS)) {
    const own = details.get(`d${name}`)?.replace(/: double| ->.*/g, "");
    if (own) details.set(name, `${own}, in f32 or double`);
  }
  for (const { name, parameters } of Object.values<Distribution>(DISTRIBUTIONS)) {
    details.set(`random_${name}`, `(state, ${parameters.map((each) => each.name).join(", ")})`);
  }
  return Array.from(details, ([label, detail]) => ({ label, detail, type: "function" }));
}
