import { COMPUTE_STAGE } from "../device/constants.ts";
import { ZEROS_BINDING } from "../lang/linker.ts";
import { allParamsOf } from "./frame.wgsl.ts";
import type { Page } from "./pages.ts";
import { Packer } from "./params.ts";
import { type ArraySpec, type Groups, MAX_GROUPS_IN_A_ROW, type ShaderSpec } from "./shader.ts";
import { isSameSpan, type Span, widened } from "./spans.ts";
import type { Access, Commands } from "./steps.ts";

/** Enough for a loop that swaps a few arrays round. */
const KEPT_BIND_GROUPS = 4;

/** Deno takes a typed array in a quarter of the time that it takes a plain one. */
const dynamicOffset = new Uint32Array(1);

/** What every pipeline on a device shares. */
export interface Platform {
  readonly device: GPUDevice;
  readonly bindingAlignment: number;
  /** The uniform that fences read their zeros from. */
  readonly zeros: GPUBuffer;
}

/** One run of a pipeline. */
export interface Launch {
  readonly groups: Groups;
  /** A span for each array, then the flags if the shader can fail. */
  readonly spans: readonly Span[];
  readonly page: Page;
  readonly paramsOffset: number;
}

function layoutOf(device: GPUDevice, { arrays, failure }: ShaderSpec): GPUBindGroupLayout {
  const storage = Object.values(arrays).map(({ access }): GPUBufferBindingType =>
    access === "read" ? "read-only-storage" : "storage"
  );
  if (failure) storage.push("storage");
  const entry = (binding: number, buffer: GPUBufferBindingLayout) => (
    { binding, buffer, visibility: COMPUTE_STAGE }
  );
  return device.createBindGroupLayout({
    entries: [
      entry(ZEROS_BINDING, { type: "uniform" }),
      entry(0, { type: "uniform", hasDynamicOffset: true }),
      ...storage.map((type, at) => entry(at + 1, { type })),
    ],
  });
}

/** A compiled shader, with the bind groups that it last used. */
export class Pipeline<Spec extends ShaderSpec = ShaderSpec> {
  readonly spec: Spec;
  /** What a run of it is called in errors. */
  readonly label: string;
  readonly arrays: readonly (ArraySpec & { readonly name: string })[];
  /** What it really does to each array. */
  readonly access: readonly Access[];
  readonly paramsBytes: number;
  readonly #platform: Platform;
  readonly #packer: Packer;
  readonly #ownParams: number;
  readonly #addedAt: number;
  readonly #layout: GPUBindGroupLayout;
  readonly #pipeline: GPUComputePipeline;
  readonly #bound: { params: GPUBuffer; spans: readonly Span[]; group: GPUBindGroup }[] = [];

  constructor(platform: Platform, spec: Spec, module: GPUShaderModule) {
    const { device } = platform;
    this.spec = spec;
    this.label = `Running ${spec.label}`;
    this.arrays = Object.entries(spec.arrays).map(([name, array]) => ({ name, ...array }));
    this.access = this.arrays.map(({ access, isUnwritten }) => isUnwritten ? "read" : access);
    this.#platform = platform;
    this.#packer = new Packer(allParamsOf(spec));
    this.paramsBytes = this.#packer.byteLength;
    this.#ownParams = Object.keys(spec.params ?? {}).length;
    this.#addedAt = this.#packer.placeOf(`${spec.prefix ?? ""}groups`);
    this.#layout = layoutOf(device, spec);
    this.#pipeline = device.createComputePipeline({
      label: spec.label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [this.#layout] }),
      compute: { module },
    });
  }

  /** Writes the struct for `launch`: the shader's own `values`, then what {@link allParamsOf} adds. */
  pack(values: Record<string, unknown>, launch: Launch, flag = 0): void {
    const { groups, page } = launch;
    const start = launch.paramsOffset / 4;
    this.#packer.pack(values, this.#ownParams, page, start);
    let at = start + this.#addedAt;
    page.words[at++] = typeof groups === "number" ? groups : groups[0] * groups[1] * groups[2];
    page.words[at++] = flag;
    this.arrays.forEach(({ startUnit }, n) => {
      if (!startUnit) return;
      page.words[at++] = launch.spans[n].byteOffset % this.#platform.bindingAlignment / startUnit;
    });
  }

  encode(commands: Commands, launch: Launch): void {
    const { groups } = launch;
    const pass = commands.passFor(this.#pipeline);
    dynamicOffset[0] = launch.page.placeOf(launch.paramsOffset);
    pass.setBindGroup(0, this.#bindGroup(launch), dynamicOffset, 0, 1);
    if (typeof groups !== "number") return pass.dispatchWorkgroups(...groups);
    const rows = Math.ceil(groups / MAX_GROUPS_IN_A_ROW);
    pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
  }

  #bindGroup(launch: Launch): GPUBindGroup {
    const { spans, page: { buffer: params } } = launch;
    for (const last of this.#bound) {
      const isSame = last.params === params &&
        last.spans.every((span, at) => isSameSpan(span, spans[at]));
      if (isSame) return last.group;
    }
    const { device, zeros, bindingAlignment } = this.#platform;
    const arrays = spans.map((span, at) => {
      const { buffer, byteOffset, byteLength } = widened(span, bindingAlignment);
      return { binding: at + 1, resource: { buffer, offset: byteOffset, size: byteLength } };
    });
    const group = device.createBindGroup({
      label: this.spec.label,
      layout: this.#layout,
      entries: [
        { binding: ZEROS_BINDING, resource: { buffer: zeros } },
        { binding: 0, resource: { buffer: params, size: this.paramsBytes } },
        ...arrays,
      ],
    });
    if (this.#bound.unshift({ params, spans, group }) > KEPT_BIND_GROUPS) this.#bound.pop();
    return group;
  }
}
