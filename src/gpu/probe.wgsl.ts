import { primitives } from "../../wgsl/primitives.wgsl.ts";
import { type Target, wgsl } from "../../wgsl/template.ts";
import { shader } from "../run/shader.ts";

export const PROBE_THREADS = 256;
export const PROBE_LOOP_COUNT = 66000;

/** One thread's inputs and results. The host mirrors this layout. */
const SAMPLE = `
struct Sample {
  a: double, b: double, c: double,
  sum: double, product: double, quotient: double, root: double, fused: double, residue: double,
  wide: vec2u,
  x: f32, y: f32, z: f32, fused_f32: f32, product_f32: f32,
  iterations: u32, lane_order: u32, subgroup_size: u32,
  converted: f32, angle: f32, sine: f32, cosine: f32,
  lost_f64: double, lost: f32, absorbed: f32,
}`;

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

function measurements(claimed: Target, subgroups: boolean): string {
  return wgsl`
  let index = local_index;
  var s = samples[index];
  s.converted = f32(s.a.bits.x);
  s.sine = sin(s.angle);
  s.cosine = cos(s.angle);
  s.fused_f32 = fma(s.x, s.y, s.z);
  // A compiler that takes an fma apart cancels the first to 0, or brings the angle back in the second.
  s.lost = fma(s.angle, s.angle, -(s.angle * s.angle));
  let one = lw_fence(1.0);
  s.absorbed = fma(fma(s.angle, one, 0x1p30f), one, -0x1p30f);
  s.product_f32 = lw_fence(s.x) * lw_fence_apart(s.y);

#if ${claimed.int64}
  s.wide = lw_split(lw_join(s.a.bits) * lw_join(s.b.bits));
#endif

#if ${claimed.f64}
  let a = lw_native(s.a);
  let b = lw_native(s.b);
  s.sum = lw_double(a + b);
  s.product = lw_double(lw_fence64(a) * lw_fence64_apart(b));
  s.quotient = lw_double(a / b);
  s.root = lw_double(sqrt(a));
  s.fused = lw_double(fma(a, b, lw_native(s.c)));
  s.lost_f64 = lw_double(fma(a, a, -(a * a)));
  s.residue = lw_double(lw_fence64(a + b) - a);
#endif

#if ${subgroups}
  let mirror = subgroupShuffle(index, size - 1u - lane);
  let threads = subgroupAdd(1u);
  s.lane_order = u32(lane == index % size && mirror == (index ^ (size - 1u)) && threads == size);
  s.subgroup_size = size;
#endif

  // An odd multiplier never reaches 0, but the compiler cannot count this loop in advance.
  var steps = 0u;
  for (var noise = s.iterations | 1u; steps < s.iterations && noise != 0u; noise *= noise + 2u) {
    steps++;
  }
  s.iterations = steps;
  samples[index] = s;`;
}
