// Format 1 of a saved generator. A change here, or in an engine's saved words, needs a new format
// number and a migration.

import { viewAs } from "../gpu/types.ts";
import { checksumOf } from "../core/checksum.ts";
import { checkChoice, show } from "../core/values.ts";
import { toBase64, wordsFromBase64 } from "./base64.ts";
import type { EngineKind, Progress, Settings } from "./engines/engine.ts";
import { checkSettings } from "./settings.ts";
import type { Ordering, SavedGenerator, SobolOptions } from "./types.ts";

const FORMAT = 1;

/** Over the fields in an order that does not depend on how they were stored. */
function checksumOfSaved(
  { format, engine, settings, cursor, words }: Omit<SavedGenerator, "checksum">,
) {
  const sorted = Object.keys(settings).sort().map((key) =>
    `${key}=${JSON.stringify(settings[key])}`
  );
  return checksumOf([format, engine, ...sorted, cursor, words]);
}

export function encodeSaved(kind: EngineKind, given: Settings, progress: Progress): SavedGenerator {
  const settings: Record<string, string | number> = {};
  for (const option of kind.options) {
    if (option === "dimensions") settings.dimensions = given.dimensions;
    else if (option !== "scramble") settings[option] = String(given[option]);
  }
  const { scramble } = given;
  if (scramble && "seed" in scramble) settings.scrambleSeed = String(scramble.seed);
  else if (scramble) {
    settings.directions = toBase64(scramble.directions);
    settings.constants = toBase64(scramble.constants);
  }
  const cursor = String(progress.cursor);
  const fields = {
    format: FORMAT,
    engine: kind.name,
    settings,
    cursor,
    words: toBase64(progress.words),
  };
  return { ...fields, checksum: checksumOfSaved(fields) };
}

export function damaged(cause: string): RangeError {
  return new RangeError(`Cannot restore a damaged generator: ${cause}`);
}

function decimal(name: string, text: unknown): bigint {
  if (typeof text === "string" && /^\d{1,30}$/.test(text)) return BigInt(text);
  throw new Error(`its ${name} must be a decimal string; got ${show(text)}`);
}

function decodeSettings(kind: EngineKind, saved: SavedGenerator["settings"]): Settings {
  const optional = (name: string) => name in saved ? decimal(name, saved[name]) : undefined;
  const table = (name: string) => viewAs(kind.bits, wordsFromBase64(saved[name] as string).buffer);
  let scramble: SobolOptions["scramble"];
  if ("scrambleSeed" in saved) scramble = { seed: decimal("scrambleSeed", saved.scrambleSeed) };
  if ("directions" in saved) {
    scramble = { directions: table("directions"), constants: table("constants") };
  }
  return checkSettings(kind, {
    seed: optional("seed"),
    offset: optional("offset"),
    ordering: saved.ordering as Ordering,
    dimensions: saved.dimensions as number,
    scramble,
  });
}

/** What `saved` holds, or an error that names what is wrong with it. */
export function decodeSaved(
  saved: SavedGenerator,
  kinds: readonly EngineKind[],
): { kind: EngineKind; settings: Settings; progress: Progress } {
  if (typeof saved !== "object" || saved === null) {
    const hint = typeof saved === "string" ? " (pass it through JSON.parse first)" : "";
    throw new TypeError(
      `A saved generator is the object that save() gave; got ${show(saved)}${hint}`,
    );
  }
  if (saved.format !== FORMAT) {
    throw new RangeError(
      `Cannot restore a generator of format ${
        show(saved.format)
      }: this release reads format ${FORMAT}`,
    );
  }
  try {
    const name = checkChoice("its engine", saved.engine, kinds.map(({ name }) => name));
    const kind = kinds.find((each) => each.name === name)!;
    for (const field of ["settings", "cursor", "words", "checksum"] as const) {
      if (
        typeof saved[field] !== (field === "settings" ? "object" : "string") ||
        saved[field] === null
      ) {
        throw new Error(`its ${field} is ${show(saved[field])}`);
      }
    }
    if (checksumOfSaved(saved) !== saved.checksum) {
      throw new Error(`its contents do not match its checksum ${show(saved.checksum)}`);
    }
    const progress = {
      cursor: decimal("cursor", saved.cursor),
      words: wordsFromBase64(saved.words),
    };
    return { kind, settings: decodeSettings(kind, saved.settings), progress };
  } catch (error) {
    throw damaged((error as Error).message);
  }
}
