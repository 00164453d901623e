import type { Target } from "../../wgsl/template.ts";
import { Recent } from "../core/recent.ts";
import { GpuError } from "../device/errors.ts";
import { abandonPipeline } from "../device/garbage.ts";
import { type Monitor, scoped } from "../device/monitor.ts";
import { codeOf } from "./frame.wgsl.ts";
import { Pipeline, type Platform } from "./pipeline.ts";
import type { Shader, ShaderSpec } from "./shader.ts";
import { spilt, withStorageBarriers } from "./spill.ts";

const MAX_PIPELINES = 512;

/** Compiles shaders, and keeps the ones used most recently. */
export class Pipelines {
  readonly #platform: Platform;
  readonly #monitor: Monitor;
  readonly #cache = new Recent<Shader, Pipeline>(MAX_PIPELINES, abandonPipeline);

  constructor(platform: Platform, monitor: Monitor) {
    this.#platform = platform;
    this.#monitor = monitor;
  }

  /** The pipeline of `shader`, at once. A failure to compile rejects the next promise. */
  get(shader: Shader, target: Target): Pipeline {
    return this.#cache.get(shader, () => {
      const given = shader.describe(target, ...shader.variant as never[]);
      const spec = target.fxc && !given.link ? spilt(given) : given;
      const linked = codeOf(spec, target);
      const code = spec === given ? linked : withStorageBarriers(linked);
      const [pipeline] = this.#monitor.guard(
        `Compiling ${spec.label}`,
        () => new Pipeline(this.#platform, spec, this.#module(spec, code)),
      );
      return pipeline;
    });
  }

  /**
   * A pipeline for the caller to keep, once it is known to compile. If the WGSL does not, `explain`
   * makes the error from the compiler's first message, or else from the device's.
   */
  async compile<Spec extends ShaderSpec>(
    shader: Shader<Spec>,
    target: Target,
    explain: (message: GPUCompilationMessage | string) => Error,
  ): Promise<Pipeline<Spec>> {
    const { device } = this.#platform;
    const spec = shader.describe(target, ...shader.variant as never[]);
    const code = codeOf(spec, target);
    const [module, checked] = scoped(device, "Compiling", () => this.#module(spec, code));
    const refusal = await checked;
    if (refusal) {
      abandonPipeline();
      const { messages } = await module.getCompilationInfo();
      const first = messages.find(({ type }) => type === "error");
      throw explain(first ?? refusal.message);
    }
    const [pipeline, built] = scoped(
      device,
      "Compiling",
      () => new Pipeline(this.#platform, spec, module),
    );
    const failure = await built;
    if (failure) throw new GpuError("compile", failure.message);
    return pipeline;
  }

  /** Says that the pipeline compiled from `variant` is done with, and drops its other variants. */
  release(variant: Shader): void {
    abandonPipeline();
    this.#cache.drop(({ describe }) => describe === variant.describe);
  }

  clear(): void {
    this.#cache.drop(() => true);
  }

  #module({ label }: ShaderSpec, code: string): GPUShaderModule {
    return this.#platform.device.createShaderModule({ label, code });
  }
}
