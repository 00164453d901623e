import { GpuError } from "./errors.ts";

/** An optional feature that `openGpu` can be told to do without. */
export type Feature = "f64" | "int64" | "subgroups";

/** The optional features that a device has and the caller allows. */
export type Offered = Readonly<Record<Feature, boolean>>;

const WEBGPU_NAMES = {
  f64: "wgpu-shader-f64",
  int64: "wgpu-shader-int64",
  subgroups: "subgroups",
} as Record<Feature, string> as Record<Feature, GPUFeatureName>;

export const FEATURES: readonly Feature[] = ["f64", "int64", "subgroups"];

const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupStorageSize",
] as const;

/** Which of the `wanted` features `device` has. */
export function offeredBy(device: GPUDevice, wanted: readonly Feature[]): Offered {
  const has = (feature: Feature) =>
    wanted.includes(feature) && device.features.has(WEBGPU_NAMES[feature]);
  return { f64: has("f64"), int64: has("int64"), subgroups: has("subgroups") };
}

export function isSoftware({ adapterInfo: info }: GPUDevice): boolean {
  return info.isFallbackAdapter ||
    /llvmpipe|swiftshader|basic render/i.test(`${info.architecture} ${info.description}`);
}

/** WebGPU names no backend, but of Deno's on Windows only Direct3D with FXC lacks subgroups. */
export function hasFxc({ features }: GPUDevice): boolean {
  const { platform, userAgent } = (globalThis.navigator ?? {}) as {
    platform?: string;
    userAgent?: string;
  };
  return platform === "Win32" && !!userAgent?.startsWith("Deno") && !features.has("subgroups");
}

/** Every subset of `features`, largest first. */
function subsets(features: readonly Feature[]): Feature[][] {
  return features
    .reduce<Feature[][]>((all, feature) => all.flatMap((set) => [[...set, feature], set]), [[]])
    .sort((a, b) => b.length - a.length);
}

/** What to do about a missing adapter, or a missing WebGPU, in this runtime. */
function remedy(hasWebGpu: boolean): string {
  const { process } = globalThis as { process?: { versions?: { node?: string } } };
  if (!process?.versions?.node) {
    return "Use a recent Chrome, Edge, Firefox or Safari with WebGPU and graphics acceleration " +
      "turned on, and serve the page from https or localhost.";
  }
  return hasWebGpu
    ? "On Linux, install your GPU's Vulkan driver, or Mesa's software one " +
      "(apt-get install mesa-vulkan-drivers libvulkan1)."
    : "Node has no WebGPU of its own: run npm install webgpu, import { create } from " +
      '"webgpu", and call openGpu({ gpu: create([]) }).';
}

/** Node's WebGPU ends the process if it is collected before its devices. */
const providers = new WeakMap<GPUDevice, GPU>();

export function maxWorkgroupSize({ limits }: GPUDevice): number {
  return Math.min(limits.maxComputeInvocationsPerWorkgroup!, limits.maxComputeWorkgroupSizeX!);
}

/** Throws unless `device` can run the library's workgroups of `threads`. */
export function checkLimits(device: GPUDevice, threads: number): void {
  const most = maxWorkgroupSize(device);
  if (most >= threads) return;
  throw new GpuError(
    "adapter",
    `This device allows ${most} threads a workgroup, as in WebGPU's compatibility mode, and ` +
      `Lanewise needs ${threads}. Ask for a core device, or raise its ` +
      "maxComputeInvocationsPerWorkgroup and maxComputeWorkgroupSizeX in requiredLimits.",
  );
}

/** A device with the adapter's own limits and as many of the `wanted` features as it has. */
export async function requestDevice(
  wanted: readonly Feature[],
  powerPreference: GPUPowerPreference,
  gpu: GPU | undefined = globalThis.navigator?.gpu,
): Promise<GPUDevice> {
  const adapter = await gpu?.requestAdapter({ powerPreference });
  if (!adapter) throw new GpuError("adapter", `No WebGPU adapter was found. ${remedy(!!gpu)}`);
  const requiredLimits = Object.fromEntries(
    RAISED_LIMITS.map((name) => [name, adapter.limits[name]!]),
  );
  // Deno hides these features from `adapter.features`, so the only test is to ask for them.
  let refusal: unknown;
  for (const features of subsets(wanted)) {
    const requiredFeatures = features.map((feature) => WEBGPU_NAMES[feature]);
    try {
      const device = await adapter.requestDevice({ requiredFeatures, requiredLimits });
      providers.set(device, gpu!);
      return device;
    } catch (error) {
      refusal = error;
      if (!(error instanceof TypeError)) break;
    }
  }
  throw new GpuError("adapter", `The adapter gave no device: ${refusal}`, { cause: refusal });
}
