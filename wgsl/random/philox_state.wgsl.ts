import type { Module } from "../template.ts";

/**
 * Philox in cuRAND's device API: its state, skips and words, and the wide draws that only it has.
 * A block is computed when its first word is needed, so a state that is never drawn from is free.
 */
export const philoxState: Module = () => `
// The counter is the next block's. Up to three words of the last one wait at the front of words.
struct curandStatePhilox4_32_10_t {
  counter: vec4u, words: vec4u, key: vec2u,
  kept_double: double, kept: f32, kept_kind: u32, kept_double_kind: u32, waiting: u32,
}
alias curandStatePhilox4_32_10 = curandStatePhilox4_32_10_t;
alias lw_State = curandStatePhilox4_32_10_t;

fn lw_counter_plus(counter: vec4u, blocks: vec2u) -> vec4u {
  let low = lw_add64(counter.xy, blocks);
  return vec4u(low, lw_add64(counter.zw, vec2u(u32(lw_less64(low, blocks)), 0u)));
}

fn lw_next_block(state: ptr<function, lw_State>) -> vec4u {
  let block = lw_philox((*state).counter, (*state).key);
  (*state).counter.x += 1u;
  if ((*state).counter.x == 0u) {
    (*state).counter = lw_counter_plus((*state).counter - vec4u(1u, 0u, 0u, 0u), vec2u(1u, 0u));
  }
  return block;
}

// Goes to the word that is "words" past the start of the block at "counter".
fn lw_seek(state: ptr<function, lw_State>, counter: vec4u, words: vec2u, extra: u32) {
  let within = (words.x & 3u) + extra;
  let used = within & 3u;
  (*state).counter = lw_counter_plus(counter, lw_add64(lw_shr64(words, 2u), vec2u(within >> 2u, 0u)));
  (*state).waiting = (4u - used) & 3u;
  if (used != 0u) {
    let block = lw_next_block(state);
    (*state).words = select(select(block.wwww, block.zwww, used == 2u), block.yzww, used == 1u);
  }
}

fn lw_skip(state: ptr<function, lw_State>, words: vec2u, subsequences: vec2u) {
  var counter = vec4u((*state).counter.xy, lw_add64((*state).counter.zw, subsequences));
  if ((*state).waiting != 0u) { counter = ~lw_counter_plus(~counter, vec2u(1u, 0u)); }
  lw_seek(state, counter, words, (4u - (*state).waiting) & 3u);
}

fn curand_init(
  seed: ulonglong, subsequence: ulonglong, offset: ulonglong, state: ptr<function, lw_State>,
) {
  *state = lw_State();
  (*state).key = lw_ull_words(seed);
  lw_seek(state, vec4u(0u, 0u, lw_ull_words(subsequence)), lw_ull_words(offset), 0u);
}

// A Monte Carlo path's state, under a name that a model's own curand_init cannot hide.
fn lw_philox_start(seed: ulonglong, path: ulonglong) -> lw_State {
  var state: lw_State;
  curand_init(seed, path, ull(0u), &state);
  return state;
}

fn skipahead(n: ulonglong, state: ptr<function, lw_State>) {
  lw_skip(state, lw_ull_words(n), vec2u());
}

fn skipahead_sequence(n: ulonglong, state: ptr<function, lw_State>) {
  lw_skip(state, vec2u(), lw_ull_words(n));
}

fn lw_draw1(state: ptr<function, lw_State>) -> u32 {
  var words = (*state).words;
  if ((*state).waiting == 0u) { words = lw_next_block(state); }
  (*state).words = words.yzww;
  (*state).waiting = ((*state).waiting - 1u) & 3u;
  return words.x;
}

fn lw_draw2(state: ptr<function, lw_State>) -> vec2u {
  let waiting = (*state).waiting;
  var pair = (*state).words.xy;
  (*state).words.x = (*state).words.z;
  if (waiting < 2u) {
    let block = lw_next_block(state);
    pair = select(block.xy, vec2u(pair.x, block.x), waiting == 1u);
    (*state).words = select(block.zwww, block.yzww, waiting == 1u);
  }
  (*state).waiting = waiting ^ 2u;
  return pair;
}

fn lw_draw4(state: ptr<function, lw_State>) -> vec4u {
  let old = (*state).words;
  let waiting = (*state).waiting;
  let block = lw_next_block(state);
  if (waiting == 0u) { return block; }
  (*state).words = select(select(block.yzww, block.zwww, waiting == 2u), block.wwww, waiting == 1u);
  let longer = select(vec4u(old.xyz, block.x), vec4u(old.xy, block.xy), waiting == 2u);
  return select(longer, vec4u(old.x, block.xyz), waiting == 1u);
}

fn curand4(state: ptr<function, lw_State>) -> vec4u { return lw_draw4(state); }

fn curand_uniform4(state: ptr<function, lw_State>) -> vec4f {
  let x = lw_draw4(state);
  let u = vec4f(lw_uniform(x.x), lw_uniform(x.y), lw_uniform(x.z), lw_uniform(x.w));
  return vec4f(lw_keepf(u.x), lw_keepf(u.y), lw_keepf(u.z), lw_keepf(u.w));
}

fn curand_uniform2_double(state: ptr<function, lw_State>) -> double2 {
  let x = lw_draw4(state);
  return double2(lw_uniform_of_two(x.xy), lw_uniform_of_two(x.zw));
}

fn curand_uniform4_double(state: ptr<function, lw_State>) -> double4 {
  let first = curand_uniform2_double(state);
  let second = curand_uniform2_double(state);
  return double4(first.x, first.y, second.x, second.y);
}

fn curand_normal4(state: ptr<function, lw_State>) -> vec4f {
  let x = lw_draw4(state);
  return vec4f(lw_normal_pair(x.xy), lw_normal_pair(x.zw));
}

fn curand_log_normal4(state: ptr<function, lw_State>, mean: f32, stddev: f32) -> vec4f {
  let z = curand_normal4(state);
  return vec4f(lw_log_normal_pair(z.xy, mean, stddev), lw_log_normal_pair(z.zw, mean, stddev));
}

fn curand_normal4_double(state: ptr<function, lw_State>) -> double4 {
  let first = curand_normal2_double(state);
  let second = curand_normal2_double(state);
  return double4(first.x, first.y, second.x, second.y);
}

fn curand_log_normal4_double(
  state: ptr<function, lw_State>, mean: double, stddev: double,
) -> double4 {
  let first = curand_log_normal2_double(state, mean, stddev);
  let second = curand_log_normal2_double(state, mean, stddev);
  return double4(first.x, first.y, second.x, second.y);
}
`;
