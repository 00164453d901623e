import { primitives } from "../../wgsl/primitives.wgsl.ts";
import { type Target, wgsl } from "../../wgsl/template.ts";
import { shader } from "../run/shader.ts";

export const PROBE_THREADS = 256;
export const PROBE_LOOP_COUNT = 66000;

/**
 * Ways in which the library asks an fma for what the product of `x` and `y` lost. A compiler that
 * takes an fma apart gives 0 for some.
 */
const LOSSES = {
  given: "fma(x, y, z)",
  plain: "fma(x, y, -(x * y))",
  paired: "fma(x, y, -fma(x, y, FENCE(0.0)))",
  fenced: "FENCE(fma(FENCE(x), FENCE_apart(y), -FENCE(FENCE(x) * FENCE_apart(y))))",
};

export const LOSS_NAMES = Object.keys(LOSSES) as (keyof typeof LOSSES)[];

/** What is asked in each width. The last would bring `x` back, if its sums were rearranged. */
const OPERATIONS = {
  sum: "FENCE(x + y)",
  product: "FENCE(x) * FENCE_apart(y)",
  residue: "FENCE(x + y) - x",
  ...LOSSES,
  absorbed: "fma(fma(x, FENCE(1.0), 0x1p60), FENCE(1.0), -0x1p60)",
};

/** A thread's operands and results, in the order of the struct. Each width has `NUMBERS`. */
export const NUMBERS = [
  ...["x", "y", "z"] as const,
  ...Object.keys(OPERATIONS) as (keyof typeof OPERATIONS)[],
];
export const DOUBLES = [...NUMBERS, "quotient", "root", "wide"] as const;
export const FLOATS = [...NUMBERS, "converted", "narrowed", "angle", "sine", "cosine"] as const;
export const WORDS = ["iterations", "lane_order", "subgroup_size"] as const;

const struct = (name: string, members: readonly string[], type: string): string =>
  `struct ${name} { ${members.map((member) => `${member}: ${type}`).join(", ")} }`;

const SAMPLE = `
${struct("Doubles", DOUBLES, "double")}
${struct("Floats", FLOATS, "f32")}
${struct("Words", WORDS, "u32")}
struct Sample { doubles: Doubles, floats: Floats, words: Words }`;

/** The probe's shader, for the features that the device claims. */
export const probeShader = shader((claimed) => {
  const subgroups = claimed.subgroupMinSize > 0;
  const directive = subgroups && claimed.subgroupDirective ? "enable subgroups;" : "";
  return {
    label: "the probe",
    arrays: { samples: { type: "Sample", access: "read_write" } },
    workgroupSize: PROBE_THREADS,
    builtins: subgroups ? { lane: "subgroup_invocation_id", size: "subgroup_size" } : undefined,
    declarations: SAMPLE,
    main: measurements(claimed, subgroups),
    // The library's other routines depend on what is being measured.
    link: (bindings: string, rest: string) => directive + bindings + rest + primitives(claimed),
  };
});

/** Statements that answer `OPERATIONS` in one part of a sample. `read` and `write` convert. */
function operations(part: string, fence: string, read: string, write: string): string {
  return [
    ...[..."xyz"].map((name) => `let ${name} = ${read}(s.${part}.${name});`),
    ...Object.entries(OPERATIONS).map(([name, text]) =>
      `s.${part}.${name} = ${write}(${text.replaceAll("FENCE", fence)});`
    ),
  ].join("\n    ");
}

function measurements(claimed: Target, subgroups: boolean): string {
  return wgsl`
  let index = local_index;
  var s = samples[index];
  {
    ${operations("floats", "lw_fence", "", "")}
    s.floats.converted = f32(s.doubles.x.bits.x);
    s.floats.sine = sin(s.floats.angle);
    s.floats.cosine = cos(s.floats.angle);
  }

#if ${claimed.int64}
  s.doubles.wide.bits = lw_split(lw_join(s.doubles.x.bits) * lw_join(s.doubles.y.bits));
#endif

#if ${claimed.f64}
  {
    ${operations("doubles", "lw_fence64", "lw_native", "lw_double")}
    s.doubles.quotient = lw_double(x / y);
    s.doubles.root = lw_double(sqrt(x));
    s.floats.narrowed = f32(x);
  }
#endif

#if ${subgroups}
  let mirror = subgroupShuffle(index, size - 1u - lane);
  let threads = subgroupAdd(1u);
  s.words.lane_order = u32(lane == index % size && mirror == (index ^ (size - 1u)) && threads == size);
  s.words.subgroup_size = size;
#endif

  // An odd multiplier never reaches 0, but the compiler cannot count this loop in advance.
  var steps = 0u;
  let wanted = s.words.iterations;
  for (var noise = wanted | 1u; steps < wanted && noise != 0u; noise *= noise + 2u) {
    steps++;
  }
  s.words.iterations = steps;
  samples[index] = s;`;
}
