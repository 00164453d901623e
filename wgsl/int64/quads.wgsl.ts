import { type Module, wgsl } from "../template.ts";

/** Exact 128-bit arithmetic on `vec4u`, low word first. Sums wrap. */
export const wordQuads: Module = () =>
  wgsl`
fn lw_add128(a: vec4u, b: vec4u) -> vec4u {
  let low = lw_add64(a.xy, b.xy);
  return vec4u(low, lw_add64(lw_add64(a.zw, b.zw), vec2u(u32(lw_less64(low, a.xy)), 0u)));
}

fn lw_negate128_if(a: vec4u, condition: bool) -> vec4u {
  let high = lw_add64(~a.zw, vec2u(u32((a.x | a.y) == 0u), 0u));
  return select(a, vec4u(lw_sub64(vec2u(0u), a.xy), high), condition);
}

// Any count. The lowest bit is set if anything nonzero is shifted out.
fn lw_shr128_sticky(a: vec4u, count: u32) -> vec4u {
  let n = min(count, 127u);
  let by_pairs = select(a, vec4u(a.zw, 0u, 0u), n >= 64u);
  let by_words = select(by_pairs, vec4u(by_pairs.yzw, 0u), (n & 32u) != 0u);
  let spilled = (by_words << vec4u(1u)) << vec4u(31u - (n & 31u));
  let lost = select(0u, a.x | a.y, n >= 64u) | select(0u, by_pairs.x, (n & 32u) != 0u) | spilled.x;
  return (by_words >> vec4u(n & 31u)) | vec4u(spilled.y | u32(lost != 0u), spilled.zw, 0u);
}

// For a other than 0: in xy, 64 bits from its leading one, the last sticky; in z, its leading zeros.
fn lw_normalize128(a: vec4u) -> vec3u {
  let skips_pair = (a.z | a.w) == 0u;
  let by_pairs = select(a, vec4u(0u, 0u, a.xy), skips_pair);
  let skips_word = by_pairs.w == 0u;
  let by_words = select(by_pairs, vec4u(0u, by_pairs.xyz), skips_word);
  let n = countLeadingZeros(by_words.w);
  let top = (by_words.zw << vec2u(n)) | ((by_words.yz >> vec2u(1u)) >> vec2u(31u - n));
  let lost = by_words.x | (by_words.y << n);
  return vec3u(top.x | u32(lost != 0u), top.y, n + 32u * u32(skips_word) + 64u * u32(skips_pair));
}
`;
