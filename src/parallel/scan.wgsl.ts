// A scan in three passes, none of which waits for another workgroup: each block's total, the running
// totals of the blocks, and then each block again.
//
// A float sum is nested four deep: block + (run + (pack + element)). Each of the four is a running
// total, taken from left to right, of the last sums of the level inside it. Rounding is monotonic, so
// the results never fall on non-negative input, and a zero repeats the result before it. Adding one
// offset to all of a thread's sums, as is usual, has neither property. Other folds are exact in any
// order, and take the block collectives' tree.

import { PACK_BYTES, packSwizzles } from "../../wgsl/packs.ts";
import { type Target, wgsl } from "../../wgsl/template.ts";
import { bytesOf } from "../gpu/types.ts";
import { type ArraySpec, shader, type ShaderSpec, WORKGROUP_SIZE } from "../run/shader.ts";
import { BLOCK_LENGTH, PACKS_PER_TURN } from "./blocks.wgsl.ts";
import { bitsOf, elementsOf, type Repeat, repeating } from "./elements.wgsl.ts";
import { type Fold, folding, totalTypeOf } from "./folds.wgsl.ts";

/** The packs in a run. */
const RUN = 32;

/** The packs that a thread has in a turn. A software driver is slow to compile much workgroup memory. */
const shareOn = (target: Target): number => target.software ? 1 : PACKS_PER_TURN;

/** What a pass over the blocks leaves: their totals, or the results, apart or over the elements. */
export type Product = "totals" | "results" | "in place";

function isLongOn(target: Target, fold: Fold): boolean {
  return target.software || (totalTypeOf(fold) === "f64" && !target.subnormalsF64);
}

/** Statements in which the threads for which `condition` holds run `step` for each `n` below `count`. */
function walk(isLong: boolean, condition: string, count: number, step: string): string {
  // A software driver runs the body of a branch for every thread, but skips a loop of no passes.
  return isLong
    ? `for (var n = 0u; n < select(0u, ${count}u, ${condition}); n++) { ${step} }`
    : `if (${condition}) { ${repeating(false)("n", count, step)} }`;
}

/** Statements that replace the total at `place` with what `total` was, and add it to that. */
const passOn = (place: string, total: string): string =>
  `let own = ${place}; ${place} = ${total}; ${total} = join(${total}, own);`;

/** Statements that replace each pack's total with its base in its run, and do the same for runs. */
function basesInOrder(isLong: boolean, share: number): string {
  const runs = share * WORKGROUP_SIZE / RUN;
  const ownPack = `of_packs[${RUN + 1}u * local_index + n]`;
  return `
    var total = empty();
    ${walk(isLong, `local_index < ${runs}u`, RUN, passOn(ownPack, "total"))}
    if (local_index < ${runs}u) { of_runs[local_index] = total; }
    workgroupBarrier();
    ${walk(isLong, "local_index == 0u", runs, passOn("of_runs[n]", "carried"))}`;
}

/** Statements that replace each pack's total with its base in the whole block. */
function basesByTree(fold: Fold, repeat: Repeat, share: number): string {
  const type = totalTypeOf(fold);
  const bits = bitsOf(bytesOf(type));
  const own = `of_packs[slot(${share}u * local_index) + n]`;
  return `
    var total = empty();
    ${repeat("n", share, `total = join(total, ${own});`)}
    let through = lw_block_tree_${fold.operator}_${type}(local_index, total);
    total = join(carried, lw_block_before_${bits}(local_index, through, empty()));
    carried = join(carried, lw_block_last_${bits}(local_index, through));
    ${repeat("n", share, passOn(own, "total"))}`;
}

/** Declares `load` and `store` of pack number `pack`. Without `isPacked`, the array may end anywhere. */
function accesses(bytes: number, product: Product, isPacked: boolean): string {
  const source = product === "in place" ? "results" : "elements";
  const swizzles = packSwizzles(bytes);
  const index = (k: number) => `${swizzles.length}u * pack + ${k}u`;
  const loads = swizzles.map((_, k) =>
    `${source}[params.${source}_start + min(${index(k)}, params.last)]`
  );
  const stores = swizzles.map((swizzle, k) =>
    `if (${index(k)} <= params.last) { results[params.results_start + ${
      index(k)
    }] = bits.${swizzle}; }`
  );
  return wgsl`
fn load(pack: u32) -> vec4u {
  return ${isPacked ? `${source}[params.${source}_start + pack]` : `vec4u(${loads.join(", ")})`};
}
#if ${product !== "totals"}
fn store(pack: u32, bits: vec4u) {
  ${isPacked ? "results[params.results_start + pack] = bits;" : stores.join("\n  ")}
}
#endif`;
}

/** A workgroup takes one block, in turns, in which its thread t has packs t, t + 256 and so on. */
function mainOf(target: Target, fold: Fold, product: Product): string {
  const isLong = isLongOn(target, fold);
  const repeat = repeating(isLong);
  const share = shareOn(target);
  const turn = share * WORKGROUP_SIZE;
  const isInOrder = totalTypeOf(fold) === "f64";
  const length = PACK_BYTES / bytesOf(fold.type);
  const bits = length === 4 ? "packs[k][e]" : "vec2u(packs[k][2u * e], packs[k][2u * e + 1u])";
  const pack = `k * ${WORKGROUP_SIZE}u + local_index`;
  const loadTurn = (ahead: number) =>
    repeat("k", share, `packs[k] = load(first + ${ahead}u + ${pack});`);
  const withinPack = `
      let before = total;
      total = join(total, term(${bits}));
      within[${length}u * k + e] = select(total, before, params.is_exclusive != 0u);`;
  const sumPack = `
    var total = empty();
    ${repeat("e", length, withinPack)}
    of_packs[slot(${pack})] = total;`;
  const inRun = `join(pack_base, within[${length}u * k + e])`;
  const finishElement = `
      found[e] = result(join(block_base, ${isInOrder ? `join(run_base, ${inRun})` : inRun}));`;
  const finishPack = `
    let pack_base = of_packs[slot(${pack})];
    ${isInOrder ? `let run_base = of_runs[(${pack}) / ${RUN}u];` : ""}
    var found: array<Bits, ${length}>;
    ${repeat("e", length, finishElement)}
    store(first + ${pack}, vec4u(${Array.from({ length }, (_, e) => `found[${e}]`).join(", ")}));`;
  return wgsl`
  let block = params.first_block + group;
#if ${product !== "totals"}
  var block_base = ${bytesOf(totalTypeOf(fold)) === 8 ? "params.start" : "params.start.x"};
  if (block > 0u) { block_base = totals[block - 1u]; }
#endif
  var carried = empty();
  var packs: array<vec4u, ${share}>;
  var within: array<Total, ${share * length}>;
  let end = min((group + 1u) * ${BLOCK_LENGTH / length}u, params.last / ${length}u + 1u);
  var first = group * ${BLOCK_LENGTH / length}u;
  ${loadTurn(0)}
  for (; first < end; first += ${turn}u) {
    ${repeat("k", share, sumPack)}
    // The next turn's loads are under way while this one's bases are found.
    if (first + ${turn}u < end) { ${loadTurn(turn)} }
    workgroupBarrier();
    ${isInOrder ? basesInOrder(isLong, share) : basesByTree(fold, repeat, share)}
    workgroupBarrier();
#if ${product !== "totals"}
    ${repeat("k", share, finishPack)}
#endif
  }
#if ${product === "totals"}
  if (local_index == 0u) { totals[block] = carried; }
#endif`;
}

/** A pass over blocks, from `first_block` on. `isPacked` needs whole blocks at aligned offsets. */
export const scanBlocks = shader(
  (target, fold: Fold, product: Product, isPacked: boolean): ShaderSpec => {
    const bytes = bytesOf(fold.type);
    const arrayOf = (access: ArraySpec["access"]): ArraySpec =>
      isPacked ? { type: "vec4u", access, startUnit: PACK_BYTES } : elementsOf(bytes, access);
    const runs = shareOn(target) * WORKGROUP_SIZE / RUN;
    const totals = { type: "Total", itemBytes: bytesOf(totalTypeOf(fold)) };
    return {
      label: `a scan of ${fold.type}`,
      params: { start: "vec2u", flip: "u32", is_exclusive: "u32", first_block: "u32", last: "u32" },
      arrays: {
        totals: { ...totals, access: product === "totals" ? "read_write" : "read" },
        ...product !== "in place" && { elements: arrayOf("read") },
        ...product === "results" && { results: arrayOf("write") },
        ...product === "in place" && { results: arrayOf("read_write") },
      },
      declarations: `${folding(fold)}
${accesses(bytes, product, isPacked)}

// A gap after each run keeps the threads that walk the runs in different banks of memory.
var<workgroup> of_packs: array<Total, ${runs * (RUN + 1)}>;
var<workgroup> of_runs: array<Total, ${runs}>;
fn slot(pack: u32) -> u32 { return pack + pack / ${RUN}u; }`,
      main: mainOf(target, fold, product),
    };
  },
);

/** One workgroup turns the blocks' totals into running totals, in order, from `start`. */
export const scanTotals = shader((target, fold: Fold) => {
  const step = "carried = join(carried, held[at + n]); held[at + n] = carried;";
  return {
    label: "the middle of a scan",
    params: { start: "vec2u", flip: "u32", count: "u32" },
    arrays: { totals: { type: "Total", access: "read_write" } },
    declarations: `${folding(fold)}
var<workgroup> held: array<Total, ${WORKGROUP_SIZE}>;`,
    main: `
  var carried = ${bytesOf(totalTypeOf(fold)) === 8 ? "params.start" : "params.start.x"};
  var next = totals[min(local_index, params.count - 1u)];
  for (var first = 0u; first < params.count; first += ${WORKGROUP_SIZE}u) {
    let own = first + local_index;
    held[local_index] = next;
    next = totals[min(own + ${WORKGROUP_SIZE}u, params.count - 1u)];
    workgroupBarrier();
    if (local_index == 0u) {
      for (var at = 0u; at < min(${WORKGROUP_SIZE}u, params.count - first); at += ${RUN}u) {
        ${repeating(isLongOn(target, fold))("n", RUN, step)}
      }
    }
    workgroupBarrier();
    if (own < params.count) { totals[own] = held[local_index]; }
  }`,
  } as const;
});
