import { type Target, unroll, wgsl } from "../../wgsl/template.ts";
import { bindSpan, pieces } from "../gpu/bindings.ts";
import type { Context, Span } from "../gpu/context.ts";
import type { Access } from "../gpu/program.ts";
import type { Transform } from "./transform.ts";

/**
 * An engine's half of a shader. It declares `struct Work`, which it reads as `job.work`, and its
 * own buffer at binding 2. It calls `transform(words)` and `store(index, bits)`.
 */
export interface EngineShader {
  readonly key: string;
  readonly access: Access;
  /** How many words it stores at a time: by default, one draw's. */
  unit?(transform: Transform): number;
  source(transform: Transform, target: Target): string;
}

/** One dispatch. */
export interface Launch {
  readonly out: Span;
  /** The words of the first store that lie before `out`. */
  readonly lead?: number;
  readonly work: readonly number[];
  readonly buffer: GPUBuffer;
  readonly groups: number;
}

function vectorOf(words: number): string {
  return words === 1 ? "u32" : `vec${words}u`;
}

/** The words of output that one draw makes. */
function drawWidth(transform: Transform): number {
  return transform.width * transform.draw.values;
}

/** A distribution's half of a shader. Stores are whole vectors if `aligned`, and else guarded words. */
function transformSource(transform: Transform, wordType: string, unit: number, aligned: boolean) {
  const { draw, finish, table } = transform;
  const bits = vectorOf(drawWidth(transform));
  return wgsl`
struct Job { params: vec4u, skip: u32, lead: u32, count: u32, @align(16) work: Work }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> results: array<${vectorOf(aligned ? unit : 1)}>;
#if ${!!table}
@group(0) @binding(3) var<storage> table: array<vec2u>;
#endif
${finish}

fn transform(words: ${wordType}) -> ${bits} {
  let x = ${draw.of("words")};
  return ${draw.values === 1 ? "finish(x)" : `${bits}(finish(x.x), finish(x.y))`};
}

fn store(index: u32, bits: ${vectorOf(unit)}) {
#if ${aligned}
  results[job.skip + index] = bits;
#else
  let at = index * ${unit}u - job.lead;
${
    unroll(unit, (k) =>
      `  if (at + ${k}u < job.count) { results[job.skip + at + ${k}u] = bits[${k}]; }`)
  }
#endif
}
`;
}

/** Links `shader` with `transform`, and runs it. */
export function launch(
  context: Context,
  shader: EngineShader,
  transform: Transform,
  { out, lead = 0, work, buffer, groups }: Launch,
): void {
  const unit = shader.unit?.(transform) ?? drawWidth(transform);
  const aligned = lead === 0 && out.byteOffset % (4 * unit) === 0 &&
    out.byteLength % (4 * unit) === 0;
  const { table, draw } = transform;
  const program = context.program(
    `${shader.key} ${transform.key}${aligned ? "" : ", unaligned"}`,
    (target) => ({
      source: transformSource(transform, vectorOf(draw.words), unit, aligned) +
        shader.source(transform, target),
      access: ["read_write", shader.access, ...table ? ["read" as const] : []],
    }),
  );
  const { binding, skip } = bindSpan(context, out);
  const job = [...transform.params, skip / (aligned ? 4 * unit : 4), lead, out.byteLength / 4, 0];
  const bindings = [binding, { buffer }, ...table ? [{ buffer: table }] : []];
  context.dispatch(program, job.concat(work), bindings, groups);
}

export function partOf(span: Span, begin: number, end: number): Span {
  return { buffer: span.buffer, byteOffset: span.byteOffset + begin, byteLength: end - begin };
}

/** From this size on, two more small dispatches cost less than unaligned stores. */
const WORTH_ALIGNING = 2 ** 24;

/**
 * Cuts `out` into parts that each fit a binding, at whole stores of `unitBytes`, the first of which
 * starts `leadBytes` before it. A large array's ragged ends become parts of their own.
 */
export function* partsOf(
  context: Context,
  out: Span,
  unitBytes: number,
  leadBytes: number = 0,
): Generator<Span> {
  const isLarge = out.byteLength >= WORTH_ALIGNING;
  const head = isLarge ? (unitBytes - leadBytes) % unitBytes : 0;
  const tail = isLarge ? (out.byteLength - head) % unitBytes : 0;
  if (head > 0) yield partOf(out, 0, head);
  for (const [begin, end] of pieces(context, out.byteLength - head - tail, 1)) {
    yield partOf(out, head + begin, head + end);
  }
  if (tail > 0) yield partOf(out, out.byteLength - tail, out.byteLength);
}
