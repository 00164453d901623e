// Programs that use most of the language, and mutations that keep them close to valid.

export const SIGNATURE = {
  inputs: { x: "f64" },
  buffers: { out: "u32", states: "curandStatePhilox4_32_10_t", bins: "atomic<u32>" },
  params: { rate: "f64", n: "u64" },
};

export const HELPERS = `struct Body { at: double3, tags: array<u32, 2> } alias real = double;
const H: double = 1.0 / 3.0; const BIG = 0xffffffffffffffff; const W = array(0.1, 0.2);
var<private> own: Body; var<workgroup> block: array<u32, 4>;
fn bump(p: ptr<function, u32>) -> u32 { *p += 1u; return countLeadingZeros(*p); }
fn push(p: ptr<function, Body>, by: real) { p.at += by * rate; _ = bump(&(*p).tags[1]); }`;

export const BODIES = [
  "var b: Body; push(&b, select(H, 0.5, i > 1u)); let q = &b.tags[i % 2]; out[i] = bump(q) + u32(b.at.zy[0]);",
  "var k: ulonglong = BIG - n; for (var m = 0; m < 2; m++) { var t: longlong; t -= m; k >>= 1 << i; } out[k] = u32(k);",
  "let v = vec3f(double3(x[i], 1, W[i])) * mat3x3f(); if (any(v > vec3(0.5)) && !(x[0] < -H)) { out[i] = pack2x16float(v.xy); }",
  "curand_init(7, i, 0, &states[i]); switch curand(&states[i]) { case 1, 2: { atomicAdd(&bins[0], 1); } default: { return; } }",
  "let t = tile4(local_index); push(&own, max(abs(x[i]), 2)); block[i] = reduce_add(t, bump(&out[i])); workgroupBarrier();",
  "var s = 1.5; loop { s *= erfc(s) + frexp(s).fract; continuing { break if bitcast<u32>(s) > 3; } } out[i] = u32(f64(s) * 2.0lf);",
];

const tokensOf = (text) => text.match(/[\w.]*\d[\w.]*|\w+|&&|[-+*<>=]=|[<>+]{2}|->|\S/g);
const ALL = tokensOf([HELPERS, ...BODIES].join(" "));
const classOf = (token) =>
  /^(fn|let|var|const|if|for|loop|switch|case|default|return|break|struct)$/.test(token)
    ? token
    : /^[\w.]/.test(token) && token !== "."
    ? "word"
    : /^[-+*/%<>&!]/.test(token)
    ? "operator"
    : token;
const BY_CLASS = Map.groupBy(ALL, classOf);

/** `text` with a token or two swapped for another of its kind, or now and then dropped. */
export function withTokensSwapped(random, text) {
  const tokens = tokensOf(text);
  for (let edits = 1 + random.below(2); edits > 0; edits--) {
    const at = random.below(tokens.length);
    tokens[at] = random.below(12) ? random.pick(BY_CLASS.get(classOf(tokens[at])) ?? ALL) : "";
  }
  return tokens.join(" ");
}
