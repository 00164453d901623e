import { PACK_BYTES } from "../../wgsl/packs.ts";
import type { Target } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { bindSpan, pieces } from "../gpu/bindings.ts";
import type { Step } from "../gpu/context.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ScalarType } from "../kernel/types.ts";
import { BLOCK_LENGTH, type BlockShader, blockSource, TURN_BYTES } from "./blocks.wgsl.ts";

/** How a block shader is run. */
export interface Pass {
  /** With the array's type, tells its shader from every other. */
  readonly name: string;
  shader(target: Target): BlockShader;
  /** Up to four words, which the shader reads as `job.options`. */
  readonly options: readonly number[];
  /** Its bindings from 2 up. */
  readonly bindings: readonly GPUBufferBinding[];
}

/** Blocks count from a view's first element. */
export function blockCount(length: number): number {
  return Math.ceil(length / BLOCK_LENGTH);
}

/** The dispatches that visit every element of `x`. */
export function blockSteps(x: DeviceArray<ScalarType>, pass: Pass): Step[] {
  const { context, buffer, type } = x;
  const bytes = bytesOf(type);
  return [...pieces(context, x.length, bytes)].map(([begin, end]) => {
    const span = {
      buffer,
      byteOffset: x.byteOffset + begin * bytes,
      byteLength: (end - begin) * bytes,
    };
    const isPacked = span.byteOffset % PACK_BYTES === 0 && span.byteLength >= TURN_BYTES;
    const program = context.program(
      `${pass.name} of ${type}${isPacked ? ", packed" : ""}`,
      (target) => blockSource(type, pass.shader(target), isPacked),
    );
    const { binding, skip } = bindSpan(context, span);
    return {
      program,
      job: [end - begin - 1, skip / bytes, begin / BLOCK_LENGTH, 0, ...pass.options],
      bindings: [binding, ...pass.bindings, ...isPacked ? [binding] : []],
      groups: blockCount(end - begin),
    };
  });
}
