import type { Context } from "../gpu/context.ts";

const MAILBOX_BYTES = 2 ** 20;

/** A buffer that collects small results until the caller's code next yields. */
interface Mailbox {
  readonly buffer: GPUBuffer;
  readonly contents: Promise<ArrayBuffer>;
  used: number;
}

const open = new WeakMap<Context, Mailbox>();

function openMailbox(context: Context, leastBytes: number): Mailbox {
  const buffer = context.scratch(Math.max(MAILBOX_BYTES, leastBytes), true);
  const contents = Promise.resolve().then(() => {
    open.delete(context);
    const reading = context.read({ buffer, byteOffset: 0, byteLength: mailbox.used });
    context.buffers.release(buffer);
    return reading;
  });
  const mailbox: Mailbox = { buffer, contents, used: 0 };
  open.set(context, mailbox);
  return mailbox;
}

/**
 * Zeroed room for a result of whole words, which the caller must submit the work for at once. Results
 * asked for together share one read, since a read costs the host a third of a pass over a GiB.
 */
export function reserveResult(
  context: Context,
  size: number,
): { binding: GPUBufferBinding; result: Promise<ArrayBuffer> } {
  const { bindingAlignment } = context;
  let mailbox = open.get(context);
  let offset = Math.ceil((mailbox?.used ?? 0) / bindingAlignment) * bindingAlignment;
  if (!mailbox || offset + size > mailbox.buffer.size) {
    [mailbox, offset] = [openMailbox(context, size), 0];
  }
  mailbox.used = offset + size;
  return {
    binding: { buffer: mailbox.buffer, offset, size },
    result: mailbox.contents.then((all) => all.slice(offset, offset + size)),
  };
}
