import { checkArity } from "../core/arity.ts";
import { checkChoice, checkOptions, show } from "../core/values.ts";
import { checkLimits, type Feature, FEATURES, offeredBy, requestDevice } from "../device/device.ts";
import { GpuError } from "../device/errors.ts";
import { Catalog } from "../lang/catalog.ts";
import { Context } from "../run/context.ts";
import { WORKGROUP_SIZE } from "../run/shader.ts";
import { createGpu, type Gpu } from "./gpu.ts";
import { probe } from "./probe.ts";

/** Options of {@link openGpu}. */
export interface GpuOptions {
  /** A device to use in place of a new one. It is never destroyed by the library. */
  device?: GPUDevice;
  /** Where to ask for an adapter, in place of `navigator.gpu`: in Node, `create([])` of npm's `webgpu`. */
  gpu?: GPU;
  /** Which adapter to ask for. The default is `"high-performance"`. */
  powerPreference?: GPUPowerPreference;
  /** Features to leave unused. Everything still works, through portable code. */
  without?: readonly Feature[];
  /**
   * Makes every result a function of the program alone, whatever the adapter, driver, runtime or
   * features. It is slower, and refuses what cannot be so.
   */
  reproducible?: boolean;
  /** Hears of each failure on the device, even if nothing is awaited. The default logs it. */
  onError?: (error: GpuError) => void;
}

/**
 * Opens a GPU and probes its arithmetic.
 *
 * @example
 * ```ts
 * import { openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using x = gpu.upload(Float32Array.of(1, 2, 3));
 * console.log(gpu.info.adapter, await x.read());
 * ```
 * @throws {GpuError} If there is no adapter. The message says what to install.
 */
export async function openGpu(options: GpuOptions = {}): Promise<Gpu> {
  checkArity("openGpu", arguments, 1);
  checkOptions("openGpu's options", options, [
    "device",
    "gpu",
    "powerPreference",
    "without",
    "reproducible",
    "onError",
  ]);
  const { powerPreference = "high-performance", without = [], onError = console.error } = options;
  checkChoice("powerPreference", powerPreference, ["high-performance", "low-power"]);
  const { reproducible = false } = options;
  checkChoice("reproducible", reproducible, [true, false]);
  if (!Array.isArray(without)) {
    throw new TypeError(`without must be an array; got ${show(without)}`);
  }
  for (const feature of without) checkChoice("A feature in without", feature, FEATURES);
  if (typeof onError !== "function") {
    throw new TypeError(`onError must be a function; got ${show(onError)}`);
  }
  if (options.device !== undefined && typeof options.device?.createBuffer !== "function") {
    throw new TypeError(`device must be a GPUDevice; got ${show(options.device)}`);
  }
  if (options.gpu !== undefined && typeof options.gpu?.requestAdapter !== "function") {
    throw new TypeError(`gpu must be a GPU, as navigator.gpu is; got ${show(options.gpu)}`);
  }
  if (options.gpu && options.device) {
    throw new TypeError("openGpu takes a gpu or a device, not both");
  }

  if (reproducible) await Catalog.loadReproducible();
  const wanted = FEATURES.filter((feature) => !without.includes(feature));
  const device = options.device ?? await requestDevice(wanted, powerPreference, options.gpu);
  try {
    checkLimits(device, WORKGROUP_SIZE);
    const target = await probe(device, offeredBy(device, wanted), reproducible);
    if (reproducible && !target.nearestF32) {
      throw new GpuError(
        "adapter",
        "This adapter does not round f32 to nearest, so it cannot be reproducible",
      );
    }
    return createGpu(new Context(device, target, onError), !options.device);
  } catch (error) {
    if (!options.device) device.destroy();
    throw error;
  }
}
