// Feeds mutated input to the library, in a process of its own. Anything but a result or one of the
// library's own errors ends it early.

import assert from "node:assert/strict";
import {
  createGenerator,
  GpuError,
  kernel,
  link,
  LinkError,
  mergeEstimates,
  monteCarlo,
  openGpu,
  restoreGenerator,
} from "../../mod.ts";
import { seeded } from "../support/seeded.ts";
import * as samples from "./token_mutations.ts";

const gpu = await openGpu();
const random = seeded(Number(Deno.args[1]));
const tally = { accepted: 0, refused: 0 };

async function attempt(work, isOurs) {
  try {
    await work();
    tally.accepted++;
  } catch (error) {
    if (!isOurs(error)) throw error;
    tally.refused++;
  }
}

const HELPERS = `struct Pair { a: u32, b: array<u32, 2> }
const SCALE = 0x1.8p1f; /* outer /* inner */ */
fn bump(p: ptr<function, u32>) -> u32 { *p += 1u; return countLeadingZeros(*p); }`;
const BODY = `var pair: Pair; var n = i; // note
for (var k = 0u; k < 2u; k++) { pair.b[k] = bump(&n); }
if (n > 1u && pair.a == 0u) { out[i] = umulhi(n, pair.b[1]) + u32(SCALE); } else { out[i] = n; }`;
const SPLICES = [
  "/*",
  "*/",
  "//",
  "\r\n",
  "\r",
  "\u2028",
  "\x85",
  "\0",
  "\ud800",
  "\u200e",
  "é",
  "𝑥",
  "\ufeff",
  "#if ",
  "${x}",
  "$&",
  "(",
  ")",
  "{",
  "}",
  "[",
  "]",
  "<",
  ">",
  ";",
  "&",
  "*",
  ".",
  "@",
  "pair.a",
  "pair.b[0]",
  "&pair.a",
  "u64",
  "let p = &pair.a; bump(p);",
  "fn ",
  "var<",
  "struct ",
  "alias ",
  "enable subgroups;",
  "curandState",
  "double",
  "lw_mul_wide",
  "lanewise_job",
  " ",
  "\n",
];

function mutated(text) {
  for (let edits = random.below(3); edits > 0; edits--) {
    const boundaries = [...text.matchAll(/\b|$/g)].map(({ index }) => index);
    const at = random.below(boundaries.length);
    const [start, end] = [boundaries[at], boundaries[at + random.below(3)] ?? text.length];
    const insert = random.pick([
      random.pick(SPLICES),
      random.pick(SPLICES),
      text.slice(start, end).slice(0, 40),
      "",
    ]);
    text = text.slice(0, start) + insert.repeat(random.pick([1, 1, 1, 2, 70, 30000])) +
      text.slice(end);
  }
  return text;
}

const repeat = (count, piece) => Array.from({ length: count }, (_, n) => piece(n)).join("");

/** Shapes that would overflow a compiler's stack or never finish. Each must be refused. */
const MONSTERS = [
  ["", `out[i] = i${" + i".repeat(50000)};`],
  ["", `out[i] = ${"~".repeat(50000)}i;`],
  ["", `out[i] = ${"(".repeat(50000)}i${")".repeat(50000)};`],
  ["", `${"{".repeat(50000)}${"}".repeat(50000)}`],
  ["", `let v = vec2u(i); out[i] = v${".yx".repeat(50000)}.x;`],
  ["", `out[i] = u32(i > 0u${" && i > 1u".repeat(500)});`],
  ["", `if (i == 0u) {}${" else if (i == 1u) {}".repeat(20000)}`],
  ["", `var a: ${"array<".repeat(50000)}u32${", 1>".repeat(50000)};`],
  [`${repeat(20000, (n) => `const c${n} = c${n + 1} + 1u;`)}const c20000 = 1u;`, "out[i] = c0;"],
  [
    `${repeat(60, (n) => `fn g${n}() { g${n + 1}(); g${n + 1}(); }`)}fn g60() { out[0]++; }`,
    "g0();",
  ],
  ["", `var a: array<u32${", 2".repeat(30000)}>;`],
  ["", `var d = double(i)${" + 1.0".repeat(50000)};`],
  ["", `var d = double(${"9".repeat(10 ** 5)});`],
  ["", "var a: array<array<array<u32, 1000>, 1000>, 1000>; out[i] = a[1][2][3];"],
  [
    `struct S0 { a: u32 }${repeat(99, (n) => `struct S${n + 1} { a: S${n}, b: S${n} }`)}`,
    "var s: S99;",
  ],
  ["", "/*".repeat(10 ** 6)],
  ["", " ".repeat(10 ** 8)],
];

async function fuzzWgsl() {
  const isOurs = (error) =>
    error instanceof LinkError || error instanceof GpuError && error.kind === "compile" ||
    /^Cannot link/.test(error.message);
  const compile = (helpers, body) => kernel(gpu, { outputs: { out: "u32" }, helpers, body });
  for (const [helpers, body] of MONSTERS) await assert.rejects(compile(helpers, body), isOurs);
  for (let round = 0; round < 1200; round++) {
    const [helpers, body] = [mutated(HELPERS), mutated(BODY)];
    Deno.writeTextFileSync(Deno.args[2], `${helpers}\n----\n${body}`.toWellFormed());
    await attempt(() => link(`${helpers}\nfn f(i: u32) { ${body} }`, gpu), isOurs);
    await attempt(() => compile(helpers, body), isOurs);
  }
  for (let round = 0; round < 1200; round++) {
    const spec = {
      ...samples.SIGNATURE,
      helpers: samples.HELPERS,
      body: random.pick(samples.BODIES),
    };
    const part = random.below(4) > 0 ? "body" : "helpers";
    spec[part] = samples.withTokensSwapped(random, spec[part]);
    Deno.writeTextFileSync(Deno.args[2], spec[part]);
    await attempt(async () => (await kernel(gpu, spec))[Symbol.dispose](), isOurs);
  }
}

/** A copy of `data` with one value, somewhere in it, changed or removed. */
function damaged(data) {
  const copy = JSON.parse(JSON.stringify(data));
  let [parent, key] = [copy, random.pick(Object.keys(copy))];
  while (
    typeof parent[key] === "object" && Object.keys(parent[key]).length > 0 && random.below(4) > 0
  ) {
    [parent, key] = [parent[key], random.pick(Object.keys(parent[key]))];
  }
  const text = String(parent[key]);
  const at = random.below(text.length);
  const edited = text.slice(0, at) + random.pick(["", "1", "A", "-", "é"]) + text.slice(at + 1);
  parent[key] = random.pick([
    edited,
    edited,
    undefined,
    null,
    -1,
    0.5,
    1e300,
    [],
    {},
    [[]],
    true,
    "9".repeat(10 ** 5),
  ]);
  return copy;
}

async function fuzzSaved() {
  const isOurs = (error) =>
    /^(Type|Range)Error$/.test(error.name) && /generator|estimate|part/i.test(error.message);
  for (const engine of ["philox", "xorwow", "sobol32"]) {
    const rng = createGenerator(gpu, engine);
    rng.uniform(9);
    const saved = await rng.save();
    const expected = await rng.uniform(4).read();
    for (let round = 0; round < 300; round++) {
      await attempt(
        async () =>
          assert.deepEqual(await restoreGenerator(gpu, damaged(saved)).uniform(4).read(), expected),
        isOurs,
      );
    }
  }
  const model = await monteCarlo(gpu, {
    outputs: { u: "f32" },
    body: "u = curand_uniform(&state);",
  });
  const estimate = await model.run({}, { paths: 1000, seed: 1 });
  for (let round = 0; round < 1500; round++) {
    await attempt(() => assert.deepEqual(mergeEstimates([damaged(estimate)]), estimate), isOurs);
  }
}

await { wgsl: fuzzWgsl, saved: fuzzSaved }[Deno.args[0]]();
console.log(JSON.stringify(tally));
