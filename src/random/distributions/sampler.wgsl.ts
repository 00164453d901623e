import { MOST_ATTEMPTS } from "../../../wgsl/random/laws/table.ts";
import { type Target, unroll, wgsl } from "../../../wgsl/template.ts";
import { type ScalarType, show } from "../../core/values.ts";
import { GpuError } from "../../device/errors.ts";
import { bytesOf, viewAs } from "../../gpu/types.ts";
import { type ArraySpec, shader, type ShaderSpec, WORKGROUP_SIZE } from "../../run/shader.ts";
import { KEY, STREAMS } from "./source.ts";

/** A parameter, which WGSL reads as `given.NAME`. Integers are read as their bits. */
export interface Input {
  readonly name: string;
  readonly type: ScalarType;
  /** The type of its array, if it is one. */
  readonly stored?: ScalarType;
}

/** What each element's parameters must satisfy. A failure names the input `name`. */
export interface Rule {
  readonly name: string;
  readonly holds: string;
  readonly must: string;
}

/** An element is an expression in `word`, of this many 32-bit words, and may draw from `state`. */
interface ByWord {
  readonly words: 1 | 2;
  readonly value: string;
}

/** An element is the first accepted attempt at the law `name`, with this suffix. */
interface ByAttempts {
  readonly name: string;
  readonly suffix: string;
}

/** A draw's code. It is plain data, since it picks a shader. */
export interface Sampler {
  readonly label: string;
  readonly type: ScalarType;
  readonly inputs: readonly Input[];
  readonly rules: readonly Rule[];
  readonly method: ByWord | ByAttempts;
  readonly tables?: ShaderSpec["arrays"];
  readonly declarations?: string;
}

/** Where words come from: streams under a key, or an array with a point of this type an element. */
export type Supply = "key" | "u32" | "u64";

/** An element's index in its dispatch is below 2^28, which leaves room for the number of a rule. */
const RULE_SHIFT = 28;

export const bitsType = (type: ScalarType): string => bytesOf(type) === 8 ? "vec2u" : "u32";

export const valueType = (type: ScalarType): string =>
  type === "f64" ? "double" : type === "f32" ? "f32" : bitsType(type);

export const fromBits = (type: ScalarType, bits: string): string =>
  type === "f64" ? `double(${bits})` : type === "f32" ? `bitcast<f32>(${bits})` : bits;

const toBits = (type: ScalarType, value: string): string =>
  type === "f64" ? `(${value}).bits` : type === "f32" ? `bitcast<u32>(${value})` : value;

/** `bits`, as 64 of them. */
const padded = (type: ScalarType, bits: string): string =>
  bytesOf(type) === 8 ? bits : `vec2u(${bits}, 0u)`;

function bitsOfInput({ name, type, stored }: Input): string {
  if (stored) return `${name}_values[params.${name}_values_start + min(k, params.last)]`;
  return `params.${name}${bytesOf(type) === 8 ? "" : ".x"}`;
}

function readInput(input: Input): string {
  const { type, stored = type } = input;
  const conversion = stored === type ? "" : type === "f64" ? "float2double" : "double2float_rn";
  return `${conversion}(${fromBits(stored, bitsOfInput(input))})`;
}

function inputsSource({ inputs, rules }: Sampler): string {
  const check = ({ name, holds }: Rule, number: number) => {
    const input = inputs.find((each) => each.name === name)!;
    const bits = padded(input.stored ?? input.type, bitsOfInput(input));
    return `  if (!(${holds})) { fail(vec3u(k | ${
      number * 2 ** RULE_SHIFT
    }u, ${bits})); return false; }`;
  };
  const members = inputs.map(({ name, type }) => `${name}: ${valueType(type)}`);
  return `
struct Given { index: u32, ${members.join(", ")} }

fn given_at(k: u32) -> Given { return Given(k, ${inputs.map(readInput).join(", ")}); }

fn is_allowed(k: u32) -> bool {
  let given = given_at(k);
${rules.map(check).join("\n")}
  return true;
}`;
}

function failureOf({ label, inputs, rules }: Sampler): ShaderSpec["failure"] {
  return ([place, ...bits], { first }) => {
    const { name, must } = rules[place >>> RULE_SHIFT];
    const { type, stored = type } = inputs.find((each) => each.name === name)!;
    const [value] = viewAs(stored, Uint32Array.from(bits).buffer);
    const index = first as number + place % 2 ** RULE_SHIFT;
    return new GpuError(
      "validation",
      `${label}'s ${name} must ${must}; for element ${index} it is ${show(value)}`,
    );
  };
}

/** Adds an element's bits at the end of `made`, so that nothing is indexed at run time. */
const append = (type: ScalarType, bits: string): string =>
  `made = vec4u(made.${bytesOf(type) === 8 ? "zw" : "yzw"}, ${bits});`;

/** `main` fills a thread's packs, which lie a workgroup apart from `pack` to `end`. */
interface Filling {
  readonly declarations: string;
  readonly main: string;
}

/** A GPU overlaps the work of this many packs, where an element is short. */
const PACKS_TOGETHER = 4;

function byWord(target: Target, type: ScalarType, method: ByWord, supply: Supply): Filling {
  const { words, value } = method;
  const [each, isKeyed] = [16 / bytesOf(type), supply === "key"];
  const point = (k: string) => {
    const stored = `points[params.points_start + min(${k}, params.last)]`;
    if (supply === "u64") return words === 2 ? stored : `${stored}.y`;
    return words === 2 ? `vec2u(0x80000000u, ${stored})` : stored;
  };
  const element = (k: string, word: string) =>
    append(type, `element(${isKeyed ? `&state, ${word}` : point(k)}, ${k})`);
  const together = words === 1 && !target.software ? PACKS_TOGETHER : 1;
  const fill = (n: number) => `fill(${isKeyed ? "secret, " : ""}pack + ${n * WORKGROUP_SIZE}u);`;
  const word = `word: ${words === 2 ? "vec2u" : "u32"}`;
  return {
    // What takes 64 bits may be long, so it is inlined only once.
    declarations: wgsl`
fn element(${isKeyed ? `state: ptr<function, lw_State>, ${word}` : word}, k: u32) -> ${
      bitsType(type)
    } {
  let given = given_at(k);
  return ${toBits(type, value)};
}

fn fill(${isKeyed ? "secret: vec4u, " : ""}pack: u32) {
  let start = ${each}u * pack;
  var made = vec4u();
#if ${isKeyed}
  var state = stream_of(secret, params.first / ${each}u + pack);
#endif
#if ${words === 1 && isKeyed}
  let words = lw_words4(&state);
#endif
#if ${words === 1}
${unroll(4, (n) => `  ${element(`start + ${n}u`, `words[${n}]`)}`)}
#else
  for (var k = start; k < start + ${each}u; k++) { ${element("k", "lw_word_f64(&state)")} }
#endif
  store(pack, made);
}`,
    main: wgsl`
#if ${together > 1}
  for (; pack + ${(together - 1) * WORKGROUP_SIZE}u < end; pack += ${together * WORKGROUP_SIZE}u) {
${unroll(together, (n) => `    ${fill(n)}`)}
  }
#endif
  for (; pack < end; pack += ${WORKGROUP_SIZE}u) { ${fill(0)} }`,
  };
}

/** A lane goes on to its next element, and its next pack, while others try again, so few lanes wait. */
function byAttempts({ type, inputs }: Sampler, { name, suffix }: ByAttempts): Filling {
  const each = 16 / bytesOf(type);
  const varies = inputs.some(({ stored }) => stored);
  const law = varies ? `law_at(${each}u * pack + accepted)` : "law";
  return {
    declarations: `
fn law_at(k: u32) -> lw_${name}_law_${suffix} {
  let given = given_at(k);
  return lw_${name}_setup_${suffix}(${inputs.map(({ name }) => `given.${name}`).join(", ")});
}`,
    main: `
  ${varies ? "" : "let law = law_at(0u);"}
  var state = stream_of(secret, params.first / ${each}u + pack);
  var made = vec4u();
  var accepted = 0u;
  var tries = 0u;
  while (pack < end) {
    let tried = lw_${name}_attempt_${suffix}(&state, ${law});
    tries++;
    if (tried.is_accepted | (tries >= ${each * MOST_ATTEMPTS}u)) {
      ${append(type, toBits(type, "tried.value"))}
      accepted++;
    }
    if (accepted == ${each}u) {
      store(pack, made);
      pack += ${WORKGROUP_SIZE}u;
      state = stream_of(secret, params.first / ${each}u + pack);
      accepted = 0u;
      tries = 0u;
    }
  }`,
  };
}

function storeSource(each: number, isAligned: boolean): string {
  const storeWord = (n: number) =>
    `  if (${each}u * pack + ${Math.floor(n * each / 4)}u <= params.last) {
    results[params.results_start + 4u * pack + ${n}u] = made[${n}];
  }`;
  return `
fn store(pack: u32, made: vec4u) {
${isAligned ? "  results[params.results_start + pack] = made;" : unroll(4, storeWord)}
}`;
}

/**
 * Each 16 bytes of output, a pack, come from the stream of the pack's index, so no element depends
 * on the count or on the dispatch. They are stored whole if `isAligned`, and else by guarded words.
 */
export const sample = shader(
  (target, sampler: Sampler, supply: Supply, isAligned: boolean): ShaderSpec => {
    const { label, type, inputs, rules, method } = sampler;
    const each = 16 / bytesOf(type);
    const code = "words" in method
      ? byWord(target, type, method, supply)
      : byAttempts(sampler, method);
    const readOnly = (type: ScalarType): ArraySpec => (
      { type: bitsType(type), access: "read", startUnit: bytesOf(type) }
    );
    return {
      label,
      hasLooseFloats: true,
      params: {
        ...Object.fromEntries(
          inputs.flatMap(({ name, stored }) => stored ? [] : [[name, "vec2u"]]),
        ),
        first: "u32",
        last: "u32",
        thread_packs: "u32",
      },
      arrays: {
        results: {
          type: isAligned ? "vec4u" : "u32",
          access: "write",
          startUnit: isAligned ? 16 : 4,
        },
        ...(supply === "key" ? KEY : { points: readOnly(supply) }),
        ...Object.fromEntries(
          inputs.flatMap(({ name, stored }) =>
            stored ? [[`${name}_values`, readOnly(stored)]] : []
          ),
        ),
        ...sampler.tables,
      },
      failure: rules.length > 0 ? failureOf(sampler) : undefined,
      declarations: (supply === "key" ? STREAMS : "") + inputsSource(sampler) +
        (sampler.declarations ?? "") + storeSource(each, isAligned) + code.declarations,
      main: wgsl`
  let group_packs = ${WORKGROUP_SIZE}u * params.thread_packs;
  let end = min((group + 1u) * group_packs, params.last / ${each}u + 1u);
  var pack = group * group_packs + local_index;
#if ${rules.length > 0}
  for (var checked = pack; checked < end; checked += ${WORKGROUP_SIZE}u) {
    for (var k = ${each}u * checked; k <= min(${each}u * checked + ${
        each - 1
      }u, params.last); k++) {
      if (!is_allowed(k)) { return; }
    }
  }
#endif
#if ${supply === "key"}
  let secret = key[0];
#endif
${code.main}`,
    };
  },
);
