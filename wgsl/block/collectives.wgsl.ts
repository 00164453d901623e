import { type Module, type Target, unroll, wgsl } from "../template.ts";
import { joinOf, operandOf, resultOf, TILE_OPERATORS } from "../tile/collectives.wgsl.ts";
import { forEachValue, type TileValue } from "../tile/shapes.ts";

type Operator = typeof TILE_OPERATORS[number];

/** Whether the routine called `name` needs all of its block, and the block's true size. */
export const isBlockRoutine = (name: string): boolean => name.startsWith("block_");

/** Whether compilers know that all threads get one result from the routine called `name`. */
export const givesUniformResult = (name: string): boolean => name.startsWith("block_reduce_");

/**
 * Sklansky's scan of `bits`. A thread reads only from lower ranks, so a block may end anywhere.
 * Each thread posts at one level at most, so a level needs one barrier. The caller adds the last.
 */
function tree(target: Target, operator: Operator, value: TileValue): string {
  const { suffix, bits } = value;
  const join = joinOf(operator, value);
  const shuffled = Math.max(1, target.subgroupMinSize);
  const inSubgroup = (half: number) =>
    `  lower = lw_subgroup_read_${bits}(index, bits, (index & ~${half}u) | ${half - 1}u);
  bits = select(bits, ${join}(bits, lower), (index & ${half}u) != 0u);`;
  return wgsl`
fn lw_block_tree_${operator}_${suffix}(index: u32, own: ${bits}) -> ${bits} {
  var bits = own;
  var lower: ${bits};
${unroll(Math.log2(shuffled), (power) => inSubgroup(2 ** power))}
  for (var half = ${shuffled}u; half < lw_workgroup_size; half *= 2u) {
#if ${target.fxc}
    lower = lw_block_lower_${bits}(index, bits, half);
    if ((index & half) != 0u) { bits = ${join}(bits, lower); }
#else
    if ((index & (2u * half - 1u)) == half - 1u) { lw_posted_${bits}[index] = bits; }
    workgroupBarrier();
    if ((index & half) != 0u) { bits = ${join}(bits, lw_posted_${bits}[(index & ~half) | (half - 1u)]); }
#endif
  }
  return bits;
}`;
}

/** FXC's time grows with a workgroup array's length, so the runs of a level take turns at a short one. */
const inTurns = (bits: string): string => `
var<workgroup> lw_block_halves_${bits}: array<${bits}, 8>;

fn lw_block_lower_${bits}(index: u32, bits: ${bits}, half: u32) -> ${bits} {
  var lower = bits;
  for (var first = 0u; 2u * half * first < lw_workgroup_size; first += 8u) {
    let slot = index / (2u * half) - first;
    if ((slot < 8u) & (index % (2u * half) == half - 1u)) { lw_block_halves_${bits}[slot] = bits; }
    workgroupBarrier();
    if (slot < 8u) { lower = lw_block_halves_${bits}[slot]; }
    workgroupBarrier();
  }
  return lower;
}`;

/** A public routine, and the `lw_` form that is given the thread's place, for our own shaders. */
function routine(name: string, { suffix, type }: TileValue, body: string, hasRank = false): string {
  const [parameter, argument] = hasRank ? [", rank: u32", ", rank"] : ["", ""];
  return `
fn lw_block_${name}_${suffix}(index: u32, value: ${type}${parameter}) -> ${type} {
  ${body}
}
fn block_${name}_${suffix}(value: ${type}${parameter}) -> ${type} {
  return lw_block_${name}_${suffix}(lw_local_index, value${argument});
}`;
}

function reduction(operator: Operator, value: TileValue): string {
  const { suffix, bits } = value;
  const total = operator === "add" ? "total" : `lw_from_key_${suffix}(total)`;
  return routine(
    `reduce_${operator}`,
    value,
    `let bits = lw_block_tree_${operator}_${suffix}(index, ${operandOf(operator, value)});
  let total = lw_block_last_${bits}(index, bits);
  return ${resultOf({ value }, total)};`,
  );
}

function scans(value: TileValue): string {
  const { suffix, bits, toBits } = value;
  const sums = `let bits = lw_block_tree_add_${suffix}(index, ${toBits("value")});`;
  const before = `let before = lw_block_before_${bits}(index, bits, ${bits}());`;
  return routine(
    "inclusive_scan",
    value,
    `${sums}\n  workgroupBarrier();\n  return ${resultOf({ value }, "bits")};`,
  ) +
    routine(
      "exclusive_scan",
      value,
      `${sums}\n  ${before}\n  return ${resultOf({ value }, "before")};`,
    );
}

function broadcast(value: TileValue): string {
  const { bits, toBits, fromBits } = value;
  const found = `lw_workgroup_read_${bits}(index, ${toBits("value")}, rank % lw_workgroup_size)`;
  return routine("broadcast", value, `return ${fromBits(found)};`, true);
}

/** What may follow a tree: the last thread's bits, and the bits of the thread before. */
const endings = (bits: string): string => `
var<workgroup> lw_block_total_${bits}: ${bits};

fn lw_block_last_${bits}(index: u32, bits: ${bits}) -> ${bits} {
  if (index == lw_workgroup_size - 1u) { lw_block_total_${bits} = bits; }
  return workgroupUniformLoad(&lw_block_total_${bits});
}

fn lw_block_before_${bits}(index: u32, bits: ${bits}, first: ${bits}) -> ${bits} {
  workgroupBarrier();
  return select(lw_workgroup_read_${bits}(index, bits, max(index, 1u) - 1u), first, index == 0u);
}`;

/**
 * Reductions, scans and broadcasts over a block of any size. All of its threads call together.
 *
 * Method:  the tiles' tree, carried on to the whole block: the largest power of two of the values on
 *          the left, and the rest on the right. Subgroups change how bits travel, and not the tree.
 * Domain:  every value. Integer sums wrap. `min` and `max` skip NaN. A NaN result is the quiet NaN.
 * Error:   each float addition is correctly rounded, subnormals included.
 */
export const blockCollectives: Module = (target) =>
  ["u32", "vec2u"].map((bits) => endings(bits) + (target.fxc ? inTurns(bits) : "")).join("") +
  forEachValue((value) =>
    TILE_OPERATORS.map((operator) => tree(target, operator, value) + reduction(operator, value))
      .join("") + scans(value) + broadcast(value)
  );
