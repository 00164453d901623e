import type { DeviceArray } from "../gpu/array.ts";
import type { AnyArrayType } from "../gpu/types.ts";
import { widened } from "../run/spans.ts";
import type { Job } from "./job.ts";
import type { Model } from "./model.ts";
import type { Inputs } from "./paths.ts";

async function sha256(bytes: BufferSource): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const hashOf = (data: unknown): Promise<string> =>
  sha256(new TextEncoder().encode(JSON.stringify(data)));

/** The model's text without its comments and layout. How it is split is part of the saved format. */
function wordsOf(model: Model): string[] {
  const { source, program } = model.under("plain").code;
  const own = source.parts.filter(({ name }) => name);
  const text = own.map(({ start, end }) => program.bareText.slice(start, end)).join("\n");
  return text.match(/[\p{XID_Start}_]\p{XID_Continue}*|\d[\w.]*|[^\s\x85\u200e\u200f]/gu) ?? [];
}

async function hashOfContents(array: DeviceArray<AnyArrayType>): Promise<string> {
  const words = widened(array);
  return sha256(
    new Uint8Array(
      await array.context.read(words),
      array.byteOffset - words.byteOffset,
      array.byteLength,
    ),
  );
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
  { seed, sampling, params, arrays }: Inputs,
  job: Job,
  saved?: string,
): Promise<{ work: string; fingerprint: string }> {
  const { signature, row, contract } = model;
  const typeOf = ({ type, layout }: { type: unknown; layout?: { name: string } }) =>
    typeof type === "string" ? type : layout!.name;
  const values = signature.params.map((slot) => {
    const words = params[slot.field];
    return `${slot.name} ${typeOf(slot)} ${
      [...words, 0, 0, 0].slice(0, Math.max(4, words.length))
    }`;
  });
  const results = [...row.scalars, ...row.arrays].map(({ name, type }) => `${name} ${type}`);
  const fixed = [wordsOf(model), results, values.sort()];
  const { arrays: lengths, controls, bumps, quantiles, tallies } = job;
  const questions = [
    sampling.kind,
    sampling.dimensions,
    sampling.replicates,
    lengths,
    controls,
    bumps,
    quantiles,
    tallies,
  ];
  const modes = contract ? ["contract"] : model.context.target.reproducible ? ["reproducible"] : [];
  const added = job.format === 1 ? [] : [questions, [...signature.structs.values()].sort(), modes];
  const contents: Promise<string>[] = [];

  /** Bit k of `flips` reverses the judgement of buffer k. */
  const hashesWith = async (flips: number) => {
    const buffers = await Promise.all(arrays.map(async ({ slot, array }, k) => {
      const counts = model.writes(slot.name) === (k < MAX_REJUDGED && (flips >> k & 1) === 1);
      return `${slot.name} ${typeOf(slot)} ${
        counts ? await (contents[k] ??= hashOfContents(array)) : "written"
      }`;
    }));
    const work = await hashOf([...fixed, buffers.sort(), ...added]);
    return { work, fingerprint: await hashOf([work, `${seed}`]) };
  };
  const own = await hashesWith(0);
  const mayDiffer = job.format === 1 && saved !== undefined && saved !== own.fingerprint;
  for (let flips = 1; mayDiffer && flips < 2 ** Math.min(arrays.length, MAX_REJUDGED); flips++) {
    if ((await hashesWith(flips)).fingerprint === saved) {
      return { work: own.work, fingerprint: saved };
    }
  }
  return own;
}
