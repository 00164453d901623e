import type { DeviceArray } from "../gpu/array.ts";
import { bindSpan, pieces } from "../gpu/bindings.ts";
import type { Context } from "../gpu/context.ts";
import type { Program } from "../gpu/program.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ScalarType } from "../kernel/types.ts";
import { BLOCK_LENGTH } from "./blocks.wgsl.ts";

const OPTION_WORDS = 8;

/** Runs a block shader over `x`, with `buffers` at bindings 2 and up. */
export function runBlocks(
  x: DeviceArray<ScalarType>,
  program: Program,
  options: readonly number[],
  buffers: readonly GPUBuffer[],
): void {
  const { context, buffer } = x;
  const bytes = bytesOf(x.type);
  const others = buffers.map((buffer) => ({ buffer }));
  const padded = Array.from({ length: OPTION_WORDS }, (_, at) => options[at] ?? 0);
  for (const [begin, end] of pieces(context, x.length, bytes)) {
    const length = end - begin;
    const byteOffset = x.byteOffset + begin * bytes;
    const { binding, skip } = bindSpan(context, { buffer, byteOffset, byteLength: length * bytes });
    const job = [length - 1, skip / bytes, begin / BLOCK_LENGTH, 0, ...padded];
    context.dispatch(program, job, [binding, ...others], Math.ceil(length / BLOCK_LENGTH));
  }
}

/** Reads a scratch buffer, and gives it back. */
export function readScratch(context: Context, buffer: GPUBuffer): Promise<ArrayBuffer> {
  const reading = context.read({ buffer, byteOffset: 0, byteLength: buffer.size });
  context.buffers.release(buffer);
  return reading;
}
