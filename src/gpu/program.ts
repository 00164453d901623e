import { ZEROS_BINDING } from "../lang/linker.ts";

/** How a shader uses a storage binding. */
export type Access = "read" | "read_write";

/**
 * Entry-point parameters and an expression for the workgroup's number. Dispatches past WebGPU's
 * 65535 groups are two-dimensional and may round up, so a shader must ignore numbers past its work.
 */
export const THREAD_BUILTINS = `@builtin(workgroup_id) group_id: vec3u,
  @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) local_index: u32`;
export const GROUP_NUMBER = "(group_id.y * grid.x + group_id.x)";

function isSameBinding(a: GPUBufferBinding, b: GPUBufferBinding): boolean {
  return a.buffer === b.buffer && a.offset === b.offset && a.size === b.size;
}

/** Bindings are listed as the fences' zeros, the job (binding 0), then storage buffers (from 1). */
const bindingAt = (index: number): number => index === 0 ? ZEROS_BINDING : index - 1;

/** A compute pipeline, with the bind group that it last used. */
export class Program {
  readonly label: string;
  readonly #device: GPUDevice;
  readonly #layout: GPUBindGroupLayout;
  readonly #pipeline: GPUComputePipeline;
  #bound?: { bindings: readonly GPUBufferBinding[]; group: GPUBindGroup };

  constructor(
    device: GPUDevice,
    label: string,
    module: GPUShaderModule,
    access: readonly Access[],
  ) {
    this.label = label;
    this.#device = device;
    const types = access.map((mode) => mode === "read" ? "read-only-storage" : "storage");
    this.#layout = device.createBindGroupLayout({
      entries: (["uniform", "uniform", ...types] as GPUBufferBindingType[]).map((type, index) => (
        {
          binding: bindingAt(index),
          visibility: GPUShaderStage.COMPUTE,
          buffer: { type, hasDynamicOffset: index === 1 },
        }
      )),
    });
    this.#pipeline = device.createComputePipeline({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [this.#layout] }),
      compute: { module },
    });
  }

  /** Records a dispatch of at least `groups` workgroups. */
  encode(
    pass: GPUComputePassEncoder,
    bindings: readonly GPUBufferBinding[],
    jobOffset: number,
    groups: number,
  ): void {
    if (!this.#bound?.bindings.every((binding, at) => isSameBinding(binding, bindings[at]))) {
      const entries = bindings.map((resource, index) => ({ binding: bindingAt(index), resource }));
      const group = this.#device.createBindGroup({ layout: this.#layout, entries });
      this.#bound = { bindings, group };
    }
    const rows = Math.ceil(groups / 65535);
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bound!.group, [jobOffset]);
    pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
  }
}
