import type { DeviceArray } from "../gpu/array.ts";
import { bindSpan } from "../gpu/bindings.ts";
import type { Context } from "../gpu/context.ts";
import type { Program } from "../gpu/program.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ScalarType } from "../kernel/types.ts";

export const SHORTEST_BLOCK = 2 ** 15;
const LONGEST_BLOCK = 2 ** 18;
/** Enough to fill a large GPU. */
const ENOUGH_BLOCKS = 1024;

/** The blocks that leave the host little to read. It depends on the length alone, as sums must. */
export function blockLengthFor(length: number): number {
  let blockLength = SHORTEST_BLOCK;
  while (blockLength < LONGEST_BLOCK && blockLength * ENOUGH_BLOCKS < length) blockLength *= 2;
  return blockLength;
}

/** How a block shader is run. */
export interface Pass {
  readonly program: Program;
  /** The elements that one workgroup takes. Blocks count from a view's first element. */
  readonly blockLength: number;
  /** Four words for the shader. */
  readonly options: readonly number[];
  /** Its bindings from 2 up. */
  readonly buffers: readonly GPUBuffer[];
}

export function runBlocks(x: DeviceArray<ScalarType>, pass: Pass): void {
  const { context, buffer } = x;
  const { program, blockLength, options } = pass;
  const bytes = bytesOf(x.type);
  const others = pass.buffers.map((buffer) => ({ buffer }));
  const perBinding = blockLength *
    Math.floor((context.maxBindingBytes - context.bindingAlignment) / (bytes * blockLength));
  for (let begin = 0; begin < x.length; begin += perBinding) {
    const length = Math.min(perBinding, x.length - begin);
    const byteOffset = x.byteOffset + begin * bytes;
    const { binding, skip } = bindSpan(context, { buffer, byteOffset, byteLength: length * bytes });
    const job = [length - 1, skip / bytes, begin / blockLength, blockLength, ...options];
    context.dispatch(program, job, [binding, ...others], Math.ceil(length / blockLength));
  }
}

/** Reads a scratch buffer, and gives it back. */
export function readScratch(context: Context, buffer: GPUBuffer): Promise<ArrayBuffer> {
  const reading = context.read({ buffer, byteOffset: 0, byteLength: buffer.size });
  context.buffers.release(buffer);
  return reading;
}
