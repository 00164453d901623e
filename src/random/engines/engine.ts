import type { WordFormat } from "../../../wgsl/random/formats.ts";
import type { Context } from "../../run/context.ts";
import type { Span } from "../../run/spans.ts";
import type { Transform } from "../distributions/transform.ts";
import type { EngineName, Ordering, SobolTables } from "../types.ts";

/** Where a stream starts. An engine ignores what it does not have. */
export interface Settings {
  readonly seed: bigint;
  readonly offset: bigint;
  readonly ordering: Ordering;
  readonly dimensions: number;
  readonly scramble?: { readonly seed: bigint } | SobolTables;
}

export const DEFAULT_SETTINGS: Settings = {
  seed: 0n,
  offset: 0n,
  ordering: "default",
  dimensions: 1,
};

/** Where a stream has got to. Each engine documents its words, which are part of the saved format. */
export interface Progress<Words = Uint32Array> {
  readonly cursor: bigint;
  readonly words: Words;
}

/** A stream of words in cuRAND's order. It touches the GPU only once it has to. */
export interface Engine {
  /** Fills `out`, which is not empty, and moves on. The caller has a batch open. */
  fill(transform: Transform, out: Span): void;
  /** Starts again from `settings`. */
  restart(settings: Settings): void;
  /** Like `restart`, but where cuRAND does when the seed, ordering or dimensions change. */
  change(settings: Settings): void;
  /** Its progress at the time of the call. */
  save(): Progress<Promise<Uint32Array>>;
  /** Takes up saved progress, just after a start. Returns false if that is not of this engine. */
  restore(progress: Progress): boolean;
  /**
   * Frees its buffers. Not `Symbol.dispose`: `deno pack` rewrites computed names in a way that makes
   * bundlers keep the class, and its tables with it.
   */
  release(): void;
}

/**
 * All that tells one generator from another. A record that holds a call or a spread stays in every
 * bundle, so those of engines with tables hold only names.
 */
export interface EngineKind {
  readonly name: EngineName;
  readonly format: WordFormat;
  /** The options that it takes. */
  readonly options: readonly (keyof Settings)[];
  readonly orderings: readonly Ordering[];
  /** Its raw values are this wide. */
  readonly bits: "u32" | "u64";
  /** cuRAND wants an even count of normals from it. */
  readonly wantsPairs?: boolean;
  /** How cuRAND draws Poisson counts at this rate. */
  poissonMethod(lambda: number): "alias" | "inversion" | "normal" | "normal in f32";
  create(context: Context, settings: Settings): Engine;
}

/** The words that a `save` gives when an engine has nothing on the GPU. */
export function noWords(): Promise<Uint32Array> {
  return Promise.resolve(new Uint32Array());
}

export async function readWords(context: Context, span: Span): Promise<Uint32Array> {
  return new Uint32Array(await context.read(span));
}
