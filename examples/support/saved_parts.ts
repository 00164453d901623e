import { join } from "node:path";
import { type Estimate, mergeEstimates } from "../../mod.ts";
import { InputError } from "./counts.ts";

/** Replaces `file` in one step, so that a reader or a crash sees the old estimate or the new. */
export function saveAtomically(file: string, estimate: Estimate): void {
  const temporary = `${file}.${crypto.randomUUID()}.tmp`;
  Deno.writeTextFileSync(temporary, JSON.stringify(estimate));
  using written = Deno.openSync(temporary, { write: true });
  written.syncSync();
  Deno.renameSync(temporary, file);
}

/** Saves a run's estimate so far. No two runs start at one path, so no two share a file. */
export function savePart(folder: string, part: Estimate): void {
  saveAtomically(join(folder, `part-${part.ranges[0][0]}.json`), part);
}

/** Every part in `folder`, merged; undefined if there is none. All must have the `fingerprint`, if given. */
export function loadParts<Name extends string>(
  folder: string,
  fingerprint?: string,
): Estimate<Name> | undefined {
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  let all: Estimate<Name> | undefined;
  for (const name of names.filter((name) => /^part-\d+\.json$/.test(name))) {
    const file = join(folder, name);
    try {
      const part = mergeEstimates<Name>([
        JSON.parse(new TextDecoder().decode(Deno.readFileSync(file))),
      ]);
      if (part.fingerprint !== (fingerprint ?? part.fingerprint)) {
        throw new Error("it belongs to another job, with another model or seed");
      }
      all = all ? mergeEstimates([all, part]) : part;
    } catch (error) {
      throw new InputError(
        `Cannot use ${file}: ${(error as Error).message}. Delete it to redo its paths.`,
      );
    }
  }
  return all;
}
