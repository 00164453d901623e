// Detects a driver that has cut a thread's loops short. Once its budget of iterations is spent,
// every loop runs once, so one more loop of two steps at the end of the thread shows it.

import { GpuError } from "../device/errors.ts";
import type { ShaderSpec } from "./shader.ts";

function loopFailure(): GpuError {
  return new GpuError(
    "loop",
    "A thread ran 65535 loop iterations, after which this driver silently cuts loops short, so " +
      "its results are wrong. Split the work over more threads or runs, or use a newer driver " +
      "(Mesa 22.3 does this; Mesa 26 does not).",
  );
}

/** `spec`, failing the work if a thread that reaches the end of its `main` was cut short. */
export function guardingLoops(spec: ShaderSpec): ShaderSpec {
  const { prefix = "" } = spec;
  const main = `${spec.main}
  // Reading the flag keeps the compiler from unrolling the loop.
  let wanted = 2u + u32(${prefix}has_failed());
  var steps = 0u;
  for (var noise = wanted | 1u; steps < wanted && noise != 0u; noise *= noise + 2u) { steps++; }
  if (steps != wanted) { ${prefix}fail(vec3u()); }`;
  return { ...spec, main, failure: loopFailure };
}
