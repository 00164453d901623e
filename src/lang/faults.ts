// What compilers get wrong or die of, beside the shapes in parse/shape.ts and the pointers in
// lower/pointers.ts. Each is made right or refused.

import type { Target } from "../../wgsl/template.ts";
import { exitsOf, NEXT, RETURN } from "./analyse/exits.ts";
import type { Checker } from "./check/checker.ts";
import { MAX_LOCAL_WORDS } from "./check/constructors.ts";
import { routineFor } from "./check/operators.ts";
import { byComponent, conversion, generated } from "./check/routines.ts";
import { chainOf, groupsOf, unitsOf } from "./lower/branches.ts";
import { refuse, type Remark } from "./source.ts";
import {
  type Assignment,
  builtinOf,
  calleeOf,
  childrenOf,
  type Declaration,
  type Expression,
  isExpression,
  type Node,
  type Routine,
  walk,
} from "./tree.ts";
import * as T from "./types.ts";
import { everyScalar } from "./values.ts";

/**
 * naga zeroes a `var` that has no initialiser once, not on each pass of its loop.
 * https://github.com/gfx-rs/wgpu/issues/9489
 */
export function needsZeroing({ kind, initial, typeName }: Declaration, isInLoop: boolean): boolean {
  return isInLoop && kind === "var" && !initial && !!typeName;
}

/**
 * SPIR-V's GLSL.std.450 defines these for 16 and 32 bits only, yet naga passes them an f64, and
 * drivers return garbage. Mesa 22.3 also rounds and truncates an f64 wrongly.
 */
const UNSOUND_ON_F64 = /^(a?(sin|cos|tan)h?|atan2|exp2?|log2?|pow|degrees|radians|round|trunc)$/;

/** GLSL.std.450 finds bits in 32-bit integers only. On wider ones Deno aborts, or gives garbage. */
const UNSOUND_ON_U64 = /^(countLeadingZeros|first(Leading|Trailing)Bit|reverseBits)$/;
const UNSOUND_ON_OLD_MESA = /^(countTrailingZeros|(extract|insert)Bits)$/;

function mendBareCall(checker: Checker, call: Expression): void {
  const { text: name, operands } = call;
  const scalar = T.scalarOf(call.type);
  if (scalar === T.U64 || scalar === T.I64) {
    if (
      UNSOUND_ON_U64.test(name) ||
      (checker.catalog.target.cutsLoopsShort && UNSOUND_ON_OLD_MESA.test(name))
    ) {
      refuse(
        call,
        `${name} of a 64-bit integer aborts Deno or gives garbage; use ulonglong, or each u32 half`,
      );
    }
  }
  if (scalar !== T.F64 || !UNSOUND_ON_F64.test(name)) return;
  if (call.value !== undefined) return void (call.isFolded = true);
  const inner = routineFor(checker, T.DOUBLE, name === "round" ? "rint" : name) ??
    refuse(call, `WGSL's ${name} gives garbage on a bare f64; write ${name}(f32(...))`);
  const [widen, narrow] = [conversion(T.F64, T.DOUBLE), conversion(T.DOUBLE, T.F64)];
  const text = `${narrow.name}(${inner.name}(${
    operands.map((_, k) => `${widen.name}(a${k})`).join(", ")
  }))`;
  const routine = generated(`lw_bare_${name}`, operands.map(() => T.F64), T.F64, text);
  call.routine = byComponent(
    { ...routine, needs: [widen, narrow] },
    operands.map(({ type }) => type),
  );
}

/** Sends builtins on Deno's bare 64-bit types through the library, or refuses them. */
export function mendBareTypes(checker: Checker, root: Node): void {
  walk(root, (node) => builtinOf(node) && mendBareCall(checker, node as Expression));
}

const UNSIGNED = new Map([[T.I32, T.U32], [T.I64, T.U64]]);

/** The remainder of the operands' sizes, with the dividend's sign. */
function signedRemainder(signed: T.Type): Routine {
  const size = (x: string) => `bitcast<${UNSIGNED.get(signed)!.name}>(abs(${x}))`;
  const rest = `bitcast<${signed.name}>(${size("a0")} % ${size("a1")})`;
  const text = `select(${rest}, -${rest}, a0 < 0)`;
  return generated(`lw_rem_${signed.name}`, [signed, signed], signed, text);
}

/**
 * naga gives `%` to SPIR-V's OpSRem, which Vulkan leaves undefined for negative operands, and
 * NVIDIA's driver then takes them as unsigned. https://github.com/gfx-rs/wgpu/issues/8191
 */
export function mendRemainders(body: Node): void {
  const mend = (node: Expression | Assignment, operands: readonly Expression[]) => {
    const types = operands.map(({ type }) => T.defaultOf(type));
    const scalar = T.scalarOf(T.isUntyped(operands[0].type) ? types[1] : types[0]);
    const { value: divisor } = operands[1];
    // A constant divisor of 0 is left for the compiler to refuse.
    if (divisor !== undefined && !everyScalar(divisor, (each) => each !== 0n)) return;
    if (UNSIGNED.has(scalar)) node.routine = byComponent(signedRemainder(scalar), types);
  };
  walk(body, (node) => {
    if (node.kind === "assignment" && node.operator === "%=") {
      mend(node, [node.target!, node.value]);
    }
    if (node.kind === "binary" && node.text === "%" && !node.isConstant) mend(node, node.operands);
  });
}

/**
 * Mesa's software driver ignores the conditions of branches that nest deeper than 80
 * (LP_MAX_TGSI_NESTING in its lp_bld_limits.h), and nests what follows an early return. The frame
 * and the library's routines take up to eight of those.
 */
const MAX_BRANCH_DEPTH = 72;

/** Refuses a function whose branches nest too deep even once its long chains are split. */
export function checkBranchDepth(ordered: readonly Declaration[], target: Target): void {
  if (!target.software) return;
  const depths = new Map<Declaration, number>();
  const deepestOf = (nodes: readonly Node[], above: number): number =>
    nodes.reduce((deepest, node) => Math.max(deepest, depthOf(node, above)), above);
  const inChain = (links: readonly Node[][], above: number): number => {
    const groups = groupsOf(links);
    const returns = links.some((link) =>
      link.some((each) => each.kind === "block" && exitsOf(each) & RETURN)
    );
    return Math.max(
      above,
      ...groups.map((group, k) => {
        const base = above + (groups.length > 1 ? 1 : 0) + (returns ? k : 0);
        return Math.max(...group.map((link, step) => deepestOf(link, base + step + 1)));
      }),
    );
  };
  const depthOf = (node: Node, above: number): number => {
    const depth = above + (depths.get(calleeOf(node)!) ?? 0);
    if (depth > MAX_BRANCH_DEPTH) {
      refuse(
        node,
        `branches nest more than ${MAX_BRANCH_DEPTH} deep here, counting each early return before ` +
          "this, and Mesa's software driver would ignore their conditions; split the function",
      );
    }
    if (node.kind === "if") {
      return inChain(
        chainOf([node]).map(({ condition, body }) => condition ? [condition, body] : [body]),
        above,
      );
    }
    if (node.kind === "switch") {
      return Math.max(
        depthOf(node.selector, above),
        inChain(node.clauses.map(({ body }) => [body]), above),
      );
    }
    if (isExpression(node) && (node.text === "&&" || node.text === "||")) {
      return Math.max(depthOf(node.operands[0], above), depthOf(node.operands[1], above + 1));
    }
    if (node.kind === "name" || node.kind === "literal") return above;
    if (node.kind !== "block") return Math.max(depth, deepestOf(childrenOf(node), above));
    let deepest = above;
    for (const unit of unitsOf(node.body)) {
      const [first] = unit;
      const links = unit.length > 1 ? unit.map(childrenOf) : undefined;
      deepest = Math.max(deepest, links ? inChain(links, above) : depthOf(first, above));
      const branches = links ??
        (first.kind === "if"
          ? chainOf([first])
          : first.kind === "switch"
          ? first.clauses
          : [first]);
      if (unit.some((each) => exitsOf(each) & RETURN && exitsOf(each) & NEXT)) {
        above += groupsOf<unknown>(branches).length;
      }
    }
    return deepest;
  };
  for (const each of ordered) if (each.body) depths.set(each, depthOf(each.body, 0));
}

/** A software driver's compile time grows with the square of this: 1 s at 250 words, 30 s at 1000. */
const SLOW_ARRAY_WORDS = 500;
const MAX_INDEXED_WORDS = 4096;

/** Refuses local arrays that would stall the driver, and gives a warning for one that is only slow. */
export function checkLocalArrays(root: Node, target: Target): Remark | undefined {
  const remedy = "keep it in a buffer";
  let warning: Remark | undefined;
  walk(root, (node) => {
    if (!("type" in node) || (node.memory && !/^(function|private)$/.test(node.memory.space))) {
      return;
    }
    if (node.kind !== "index") {
      const isMade = node.kind === "var" || node.kind === "call";
      if (isMade && T.wordsOf(node.type) > MAX_LOCAL_WORDS) {
        refuse(node, `a thread cannot hold more than ${MAX_LOCAL_WORDS} words; ${remedy}`);
      }
      return;
    }
    const [{ type }, index] = node.operands;
    const words = target.software && !index.isConstant
      ? T.wordsOf(type.kind === "pointer" ? type.element! : type)
      : 0;
    const reason = (time: string) =>
      `a local array of ${words} words that is indexed at run time takes a software driver ${time} to compile; ${remedy}`;
    if (words > MAX_INDEXED_WORDS) refuse(node, reason("many minutes"));
    if (words > SLOW_ARRAY_WORDS) {
      warning ??= { offset: node.start, reason: reason("from seconds to minutes") };
    }
  });
  return warning;
}
