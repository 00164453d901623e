import { bindSpan } from "./bindings.ts";
import type { Context, Span } from "./context.ts";

const PATCH = `
struct Job { index: u32, keep: u32, bits: u32 }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

@compute @workgroup_size(1)
fn main() {
  words[job.index] = (words[job.index] & job.keep) | job.bits;
}`;

/** Writes 16-bit values. The queue writes whole words, so a shader patches an odd end. */
export function writeHalves(context: Context, to: Span, data: ArrayBufferView): void {
  const halves = new Uint16Array(data.buffer, data.byteOffset, data.byteLength / 2);
  const patch = (index: number): void => {
    const byteOffset = to.byteOffset + 2 * index;
    const { binding, skip } = bindSpan(context, { buffer: to.buffer, byteOffset, byteLength: 2 });
    const shift = 8 * (skip % 4);
    const program = context.program("f16 edge", () => ({ source: PATCH, access: ["read_write"] }));
    context.dispatch(
      program,
      [skip >> 2, ~(0xffff << shift), halves[index] << shift],
      [binding],
      1,
    );
  };
  if (halves.length === 0) return;
  const first = to.byteOffset % 4 === 0 ? 0 : 1;
  const end = halves.length - (halves.length - first) % 2;
  if (first > 0) patch(0);
  context.write(to.buffer, to.byteOffset + 2 * first, halves.subarray(first, end));
  if (end < halves.length) patch(end);
}
