import { checkArity } from "../core/arity.ts";
import type { Resource } from "../core/resource.ts";
import { contextOf, type Gpu, type GpuInfo } from "../gpu/gpu.ts";
import { digestChecks } from "./digest_checks.ts";
import type { Check } from "./expect.ts";
import { numberChecks } from "./number_checks.ts";
import { randomChecks } from "./random_checks.ts";

const VERSION = "0.2.0";

/** The outcome of one part's check. */
export interface PartReport {
  /** The part, such as `"philox"` or `"tiles"`. */
  readonly name: string;
  /** Whether every answer was right. */
  readonly passed: boolean;
  /** The first wrong answer or the error, if it failed. */
  readonly failure?: string;
  /** How long it took, with the compiling of its shaders. */
  readonly milliseconds: number;
}

/** What {@link selfTest} found, as plain data that survives JSON. */
export interface SelfTestReport {
  /** Whether every part passed. */
  readonly passed: boolean;
  /** The adapter, and the features in use. */
  readonly info: GpuInfo;
  /** All that the probe measured. For people to read: the keys may change between releases. */
  readonly probe: Readonly<Record<string, boolean | number>>;
  /** Each part's outcome. */
  readonly parts: readonly PartReport[];
  /** All of this, with versions and the device's limits, ready to paste into a bug report. */
  readonly text: string;
}

async function runPart(gpu: Gpu, name: string, check: Check): Promise<PartReport> {
  const start = performance.now();
  const kept: Resource[] = [];
  let outcome;
  try {
    await check(gpu, (thing) => (kept.push(thing), thing));
    outcome = { passed: true };
  } catch (error) {
    outcome = { passed: false, failure: error instanceof Error ? error.message : String(error) };
    // Whatever else it left failing on the device is not the next part's fault.
    await Promise.resolve().then(() => gpu.done()).catch(() => {});
  }
  for (const thing of kept) thing.dispose();
  return { name, ...outcome, milliseconds: Math.round(performance.now() - start) };
}

function describe({ device, info }: Gpu, probe: object, parts: readonly PartReport[]): string {
  const list = (source: object, keys = Object.keys(source)) =>
    keys.map((key) => `  ${key}: ${source[key as keyof object]}`.trimEnd());
  const failed = parts.filter(({ passed }) => !passed).map(({ name }) => name);
  return [
    `Lanewise ${VERSION} on ${globalThis.navigator?.userAgent ?? "Node"}`,
    `Adapter: ${info.adapter}`,
    ...list(device.adapterInfo, ["vendor", "architecture", "device"]),
    `  features: ${[...device.features].sort().join(", ")}`,
    ...list(device.limits, [
      "maxBufferSize",
      "maxStorageBufferBindingSize",
      "maxComputeInvocationsPerWorkgroup",
      "maxComputeWorkgroupStorageSize",
    ]),
    "Probe:",
    ...list(probe),
    "Known answers:",
    ...parts.map(({ name, passed, failure, milliseconds }) =>
      passed ? `  ok    ${name} (${milliseconds} ms)` : `  FAIL  ${name}: ${failure}`
    ),
    failed.length === 0
      ? `All ${parts.length} parts passed.`
      : `${failed.length} of ${parts.length} parts failed: ${failed.join(", ")}.`,
  ].join("\n");
}

/**
 * Checks each part of the library against known answers on `gpu`. A part that fails is reported,
 * not thrown. Await other work on `gpu` first, or its failures will count against a part. A
 * reproducible `gpu` must also give the digests that every other adapter gives.
 *
 * @example
 * ```ts
 * import { openGpu, selfTest } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * const report = await selfTest(gpu);
 * if (!report.passed) console.error(report.text);
 * ```
 */
export async function selfTest(gpu: Gpu): Promise<SelfTestReport> {
  checkArity("selfTest", arguments, 1);
  const context = contextOf(gpu);
  context.checkMayWait("selfTest");
  const probe = { ...context.target };
  const parts: PartReport[] = [];
  const checks = {
    ...numberChecks(),
    ...randomChecks(),
    ...gpu.info.reproducible && digestChecks(),
  };
  for (const [name, check] of Object.entries(checks)) parts.push(await runPart(gpu, name, check));
  const passed = parts.every((part) => part.passed);
  return { passed, info: gpu.info, probe, parts, text: describe(gpu, probe, parts) };
}
