import type { Context } from "../gpu/context.ts";

const MAILBOX_BYTES = 2 ** 18;

/** A buffer that collects small results until the caller's code next yields. */
interface Mailbox {
  readonly buffer: GPUBuffer;
  readonly contents: Promise<ArrayBuffer>;
  used: number;
}

const open = new WeakMap<Context, Mailbox>();

function openMailbox(context: Context, leastBytes: number): Mailbox {
  const buffer = context.scratch(Math.max(MAILBOX_BYTES, leastBytes));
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
 * Room for a result, which the caller must submit the work for at once. Results
 * asked for together share one read, since a read costs the host a third of a pass over a GiB.
 */
export function reserveResult(
  context: Context,
  bytes: number,
): { buffer: GPUBuffer; byteOffset: number; result: Promise<ArrayBuffer> } {
  let mailbox = open.get(context);
  if (!mailbox || mailbox.used + bytes > mailbox.buffer.size) mailbox = openMailbox(context, bytes);
  const { buffer, used: byteOffset, contents } = mailbox;
  mailbox.used += bytes;
  return {
    buffer,
    byteOffset,
    result: contents.then((all) => all.slice(byteOffset, byteOffset + bytes)),
  };
}
