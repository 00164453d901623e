import { u32 } from "../constants.ts";
import { type Module, unroll, wgsl } from "../template.ts";

/**
 * An engine whose step is linear, so that it can jump: k steps are x^k modulo the step's
 * characteristic polynomial (Haramoto and others, "Efficient jump ahead for F2-linear random number
 * generators", 2008). A jump is six words.
 */
export interface LinearEngine {
  /** The jumps of no steps and of one. */
  readonly stay: Jump;
  readonly step: Jump;
  /** The jump that does both. */
  combine(a: Jump, b: Jump): Jump;
  /** A subsequence is 2 to this power steps long. */
  readonly subsequencePower: number;
  /** `skipahead_sequence` moves by 2 to this power. */
  readonly sequencePower: number;
  /**
   * WGSL for `lw_seed_core(seed)`, `lw_next_core(core)`, `lw_core_word(core)` and
   * `lw_jump_core(core, jump)`, where a core and a jump are each an `lw_Six`.
   */
  readonly core: Module;
}

export type Jump = readonly number[];

const doublings = new WeakMap<LinearEngine, Jump[]>();

/** The jump of 2^power steps. */
export function jumpOfPower(engine: LinearEngine, power: number): Jump {
  if (!doublings.has(engine)) doublings.set(engine, [engine.step]);
  const jumps = doublings.get(engine)!;
  while (jumps.length <= power) jumps.push(engine.combine(jumps.at(-1)!, jumps.at(-1)!));
  return jumps[power];
}

export function jumpOf(engine: LinearEngine, steps: bigint): Jump {
  return [...steps.toString(2)].reverse().reduce(
    (jump, bit, power) => bit === "1" ? engine.combine(jump, jumpOfPower(engine, power)) : jump,
    engine.stay,
  );
}

/** A switch, because a compiler may copy an indexed constant array into every thread. */
function jumpTable(engine: LinearEngine): string {
  const row = (power: number): string => {
    const words = jumpOfPower(engine, power).map(u32);
    const jump = `lw_Six(vec4u(${words.slice(0, 4).join(", ")}), vec2u(${
      words.slice(4).join(", ")
    }))`;
    return `    ${power === 0 ? "default" : `case ${power}u`} { jump = ${jump}; }`;
  };
  return `
fn lw_jump_of_power(power: u32) -> lw_Six {
  var jump: lw_Six;
  switch (power) {
${unroll(engine.sequencePower + 64, row)}
  }
  return jump;
}`;
}

/** The state, initialisation, skips and words of cuRAND's device API, for a linear engine. */
export function linearState(engine: LinearEngine, stateType: string): Module {
  return (target) =>
    wgsl`
struct lw_Six { head: vec4u, tail: vec2u }

// The core's words stand apart, so that they add no padding.
struct ${stateType} {
  core_head: vec4u, core_tail: vec2u,
  kept_double: double, kept: f32, kept_kind: u32, kept_double_kind: u32,
}
alias ${stateType.slice(0, -"_t".length)} = ${stateType};
alias lw_State = ${stateType};

${engine.core(target)}
${jumpTable(engine)}

fn lw_core_of(state: lw_State) -> lw_Six { return lw_Six(state.core_head, state.core_tail); }

fn lw_set_core(state: ptr<function, lw_State>, core: lw_Six) {
  (*state).core_head = core.head;
  (*state).core_tail = core.tail;
}

// Moves on by counts.xy steps and by counts.zw times 2^power steps. One loop takes both, so that
// the jump is inlined once.
fn lw_skip_core(start: lw_Six, counts: vec4u, power: u32) -> lw_Six {
  var core = start;
  var left = counts;
  while (any(left != vec4u())) {
    let is_step = (left.x | left.y) != 0u;
    let count = select(left.zw, left.xy, is_step);
    let bit = select(countTrailingZeros(count.x), 32u + countTrailingZeros(count.y), count.x == 0u);
    let rest = count & lw_sub64(count, vec2u(1u, 0u));
    left = select(vec4u(0u, 0u, rest), vec4u(rest, left.zw), is_step);
    core = lw_jump_core(core, lw_jump_of_power(bit + select(power, 0u, is_step)));
  }
  return core;
}

fn lw_skip(state: ptr<function, lw_State>, counts: vec4u, power: u32) {
  lw_set_core(state, lw_skip_core(lw_core_of(*state), counts, power));
}

fn curand_init(
  seed: ulonglong, subsequence: ulonglong, offset: ulonglong, state: ptr<function, lw_State>,
) {
  *state = lw_State();
  lw_set_core(state, lw_seed_core(lw_ull_words(seed)));
  lw_skip(state, vec4u(lw_ull_words(offset), lw_ull_words(subsequence)), ${engine.subsequencePower}u);
}

fn skipahead(n: ulonglong, state: ptr<function, lw_State>) {
  lw_skip(state, vec4u(lw_ull_words(n), 0u, 0u), 0u);
}

fn skipahead_subsequence(n: ulonglong, state: ptr<function, lw_State>) {
  lw_skip(state, vec4u(0u, 0u, lw_ull_words(n)), ${engine.subsequencePower}u);
}

fn skipahead_sequence(n: ulonglong, state: ptr<function, lw_State>) {
  lw_skip(state, vec4u(0u, 0u, lw_ull_words(n)), ${engine.sequencePower}u);
}

fn lw_draw1(state: ptr<function, lw_State>) -> u32 {
  let core = lw_next_core(lw_core_of(*state));
  lw_set_core(state, core);
  return lw_core_word(core);
}

fn lw_draw2(state: ptr<function, lw_State>) -> vec2u {
  let first = lw_draw1(state);
  return vec2u(first, lw_draw1(state));
}

fn lw_draw4(state: ptr<function, lw_State>) -> vec4u {
  let first = lw_draw2(state);
  return vec4u(first, lw_draw2(state));
}
`;
}
