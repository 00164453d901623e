import { unroll } from "../../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../../gpu/context.ts";
import type { EngineShader } from "../fill.ts";
import { BLOCK, CHAINS, STATE_WORDS, STREAMS } from "./mt19937_layout.ts";

export const STREAMS_PER_GROUP = 4;
/** Streams lie this far apart in workgroup memory, so that 32 neighbours' chains are in 32 banks. */
const PITCH = 248;

/** The recurrence of MT19937 (Matsumoto and Nishimura, 1998): x[k + 624] = x[k + 397] ^ this. */
export const TWIST = `
fn twist(word: u32, next: u32) -> u32 {
  let joined = next ^ ((word ^ next) & 0x80000000u);
  return (joined >> 1u) ^ ((next & 1u) * 0x9908b0dfu);
}`;

/**
 * A workgroup holds four neighbouring streams, and a thread four chains of one. It stores a chain's
 * words straight from its registers, and 32 neighbouring threads store 32 neighbouring elements.
 */
export const mtShader: EngineShader = {
  key: "mt19937",
  access: "read_write",
  source(transform, target) {
    const each = (line: (n: number) => string) => unroll(4, line);
    const emitAll = transform.isLong(target)
      ? `    for (var n = 0u; n < 12u; n++) {
      let slot = slot_at(slots + 64u * (n / 3u));
      emit(first + slot[1u + n % 3u], chains[n % 3u][own + slot.x]);
    }`
      : each((n) =>
        unroll(3, (part) => `    emit(first + slot${n}.${"yzw"[part]}, chain${n}.${"xyz"[part]});`)
      );
    return `
// The dispatch starts "spent" elements into the block that the states hold, and twists them after each.
struct Work { spent: u32, elements: u32, twists: u32, first_group: u32 }
// The states, then the slots.
@group(0) @binding(2) var<storage, read_write> streams: array<u32>;

var<workgroup> chains: array<array<u32, ${STREAMS_PER_GROUP * PITCH}>, 3>;
${TWIST}

fn slot_at(slot: u32) -> vec4u {
  let at = ${BLOCK}u + 4u * slot;
  return vec4u(streams[at], streams[at + 1u], streams[at + 2u], streams[at + 3u]);
}

fn load_chain(state: u32, k: u32) -> vec3u {
  return vec3u(streams[state + k], streams[state + k + 227u], streams[state + k + 454u]);
}

fn store_chain(state: u32, k: u32, chain: vec3u) {
  if (k >= ${CHAINS}u) { return; }
  streams[state + k] = chain.x;
  streams[state + k + 227u] = chain.y;
  if (k + 454u < ${STATE_WORDS}u) { streams[state + k + 454u] = chain.z; }
}

fn chain_at(at: u32) -> vec3u { return vec3u(chains[0][at], chains[1][at], chains[2][at]); }

fn share(at: u32, chain: vec3u) {
  chains[0][at] = chain.x;
  chains[1][at] = chain.y;
  chains[2][at] = chain.z;
}

fn twisted(own: u32, k: u32, chain: vec3u) -> vec3u {
  var next = chain_at(own + k + 1u);
  if (k == 169u || k == 226u) {
    // The last chain is followed by the first one's later words, and word 623 by the new word 0.
    let head = chain_at(own);
    let new_head = chains[1][own + 170u] ^ twist(head.x, chains[0][own + 1u]);
    next = select(vec3u(next.xy, new_head), head.yzz, k == 226u);
  }
  let far = chain_at(own + min(k + 170u, k - 57u));
  let first = select(far.z, far.y, k < 57u) ^ twist(chain.x, next.x);
  let second = first ^ twist(chain.y, next.y);
  return vec3u(first, second, second ^ twist(chain.z, next.z));
}

fn emit(index: u32, word: u32) {
  if (index >= job.work.elements) { return; }
  var y = word ^ (word >> 11u);
  y ^= (y << 7u) & 0x9d2c5680u;
  y ^= (y << 15u) & 0xefc60000u;
  store(index, transform(y ^ (y >> 18u)));
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local_index: u32) {
  let nth = (local_index >> 3u) & 3u;
  let stream = ((job.work.first_group + id.x) * ${STREAMS_PER_GROUP}u + nth) % ${STREAMS}u;
  let state = stream * ${STATE_WORDS}u;
  let own = nth * ${PITCH}u;
  let slots = (local_index >> 5u) * 8u + (local_index & 7u);
${
      each((n) =>
        `  let slot${n} = slot_at(slots + ${
          64 * n
        }u);\n  var chain${n} = load_chain(state, slot${n}.x);`
      )
    }

  var first = 8u * stream - job.work.spent;
  for (var twists_left = job.work.twists; ; twists_left--) {
${each((n) => `    share(own + slot${n}.x, chain${n});`)}
${emitAll}
    if (twists_left == 0u) { break; }
    first += ${BLOCK}u;
    workgroupBarrier();
${each((n) => `    chain${n} = twisted(own, slot${n}.x, chain${n});`)}
    workgroupBarrier();
  }

  if (job.work.twists == 0u) { return; }
${each((n) => `  store_chain(state, slot${n}.x, chain${n});`)}
}`;
  },
};
