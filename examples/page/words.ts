// What the library says, in the page's own words.

import { GpuError, LinkError } from "../../mod.ts";
import type { Mark } from "./editor.ts";

/** Such as "99.9%". */
export const formatShare = (p: number): string => `${Number((100 * p).toPrecision(12))}%`;

/** The page has no `params`, `helpers` or `body`: only its fields and the model. */
export const inPageWords = (message: string): string =>
  message.replace(/\bin params\b/g, "under Parameters")
    .replace("declare it in helpers", "declare it")
    .replace("to body, or into a function", "into a function");

/** The place and reason of a mistake in the model, which the library calls "helpers". */
export function markOf(error: Error): Mark | undefined {
  const place = error instanceof GpuError ? error.location : error instanceof LinkError && error;
  const reason = /helpers, line \d+, column \d+: (.*)/.exec(error.message)?.[1];
  if (!place || !reason) return undefined;
  return { line: place.line, column: place.column, reason: inPageWords(reason) };
}

/** How to get WebGPU in this browser. */
export function webGpuAdvice(userAgent: string, isSecure: boolean): string {
  if (!isSecure) {
    return "Browsers offer WebGPU only to pages on https or localhost. Open this page there.";
  }
  const remedies: [RegExp, string][] = [
    [/iPhone|iPad/, "Update to iOS 26 or later."],
    [/Android/, "Use an up-to-date Chrome, on Android 12 or later."],
    [
      /Firefox/,
      "Update Firefox. If that is not enough, set dom.webgpu.enabled to true in about:config.",
    ],
    [
      /Linux.*Chrome/,
      "Turn on graphics acceleration in the settings, and then Unsafe WebGPU Support and Vulkan in chrome://flags.",
    ],
    [/Chrome/, "Update the browser, and turn on graphics acceleration in its settings."],
    [/Safari/, "Update to Safari 26 or later, on macOS 26 or iPadOS 26."],
  ];
  const remedy = remedies.find(([pattern]) => pattern.test(userAgent))?.[1];
  return `This browser gives no WebGPU. ${
    remedy ?? "Use an up-to-date Chrome, Edge, Firefox or Safari."
  } ` +
    "You can still edit the model, and copy its link.";
}
