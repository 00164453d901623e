import type { Model } from "./model.wgsl.ts";
import type { Inputs } from "./round.ts";

async function sha256(bytes: BufferSource): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const hashOf = (data: unknown): Promise<string> =>
  sha256(new TextEncoder().encode(JSON.stringify(data)));

/** The model's text without its comments and layout. How it is split is part of the saved format. */
function wordsOf({ code: { source, program } }: Model): string[] {
  const own = source.parts.filter(({ name }) => name);
  const text = own.map(({ start, end }) => program.bareText.slice(start, end)).join("\n");
  return text.match(/[\p{XID_Start}_]\p{XID_Continue}*|\d[\w.]*|[^\s\x85\u200e\u200f]/gu) ?? [];
}

/** More buffers than any model has whose use an earlier release may have judged otherwise. */
const MAX_REJUDGED = 10;

/**
 * Hashes of a job without its seed, and with it. Comments, layout and the order of parameters do not
 * count. A buffer counts by its contents, unless the model writes it: each shard has its own then.
 * Saved estimates hold the result, so it is part of their format.
 *
 * Release 0.1 took some buffers that are only read for written, and the reverse. If `saved` is this
 * job's hash under such a reading, the job keeps that hash, so that the estimate still resumes.
 */
export async function fingerprintsOf(
  model: Model,
  { seed, params, arrays }: Inputs,
  saved?: string,
): Promise<{ work: string; job: string }> {
  const { signature, outputs, contract, code: { program } } = model;
  const values = signature.params.map(({ name, type, field }) =>
    `${name} ${type} ${[...params[field], 0, 0, 0].slice(0, 4)}`
  );
  const results = outputs.map(({ name, type }) => `${name} ${type}`);
  const fixed = [wordsOf(model), results, values.sort()];
  const isWritten = arrays.map(({ slot }) =>
    !!program.writeOf(program.globals.find(({ name }) => name === slot.name)!)
  );
  const contents: Promise<string>[] = [];

  /** Bit k of `flips` reverses the judgement of buffer k. */
  const hashesWith = async (flips: number) => {
    const buffers = await Promise.all(arrays.map(async ({ slot: { name, type }, array }, k) => {
      const counts = isWritten[k] === (k < MAX_REJUDGED && (flips >> k & 1) === 1);
      return `${name} ${type} ${
        counts ? await (contents[k] ??= array.context.read(array).then(sha256)) : "written"
      }`;
    }));
    const work = await hashOf([...fixed, buffers.sort(), ...contract ? ["contract"] : []]);
    return { work, job: await hashOf([work, `${seed}`]) };
  };
  const own = await hashesWith(0);
  const readings = saved === undefined || saved === own.job
    ? 0
    : 2 ** Math.min(arrays.length, MAX_REJUDGED);
  for (let flips = 1; flips < readings; flips++) {
    const { job } = await hashesWith(flips);
    if (job === saved) return { work: own.work, job };
  }
  return own;
}
