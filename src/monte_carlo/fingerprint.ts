import type { Model } from "./model.wgsl.ts";
import { writesTo } from "./model_text.ts";
import type { Inputs } from "./round.ts";

async function sha256(bytes: ArrayBufferView): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const hashOf = (data: unknown): Promise<string> =>
  sha256(new TextEncoder().encode(JSON.stringify(data)));

/**
 * Hashes of a job without its seed, and with it. Comments, layout and the order of parameters do not
 * count. A buffer counts by its contents, unless the model writes it: each shard has its own then.
 * Saved estimates hold the result, so it is part of their format.
 */
export async function fingerprintsOf(
  { signature, outputs, words }: Model,
  { seed, params, arrays }: Inputs,
): Promise<{ work: string; job: string }> {
  const buffers = await Promise.all(
    arrays.map(async ({ slot: { name, type }, array }) =>
      `${name} ${type} ${writesTo(words, name) ? "written" : await sha256(await array.read())}`
    ),
  );
  const values = signature.params.map(({ name, type }, slot) =>
    `${name} ${type} ${params.slice(4 * slot, 4 * slot + 4)}`
  );
  const results = outputs.map(({ name, type }) => `${name} ${type}`);
  const work = await hashOf([words, results, values.sort(), buffers.sort()]);
  return { work, job: await hashOf([work, `${seed}`]) };
}
