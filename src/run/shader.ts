import type { Target } from "../../wgsl/template.ts";
import type { GpuError } from "../device/errors.ts";
import type { ParamTypes, ParamValues } from "./params.ts";
import type { Span } from "./spans.ts";
import type { Access } from "./steps.ts";

/** The workgroup size of the library's own shaders: the most that every device allows. */
export const WORKGROUP_SIZE = 256;

/** WebGPU's limit on each dimension of a dispatch. */
export const MAX_GROUPS_IN_A_ROW = 65535;

/** A number of workgroups, or a grid of them that fits that limit. */
export type Groups = number | readonly [x: number, y: number, z: number];

/** One of a shader's arrays. */
export interface ArraySpec {
  /** The WGSL type of its items. */
  readonly type: string;
  readonly access: Access;
  /** The size of an item, if it may be given an empty span: one zeroed item is then bound. */
  readonly itemBytes?: number;
  /** It is declared as writable, as a user's buffer is, but nothing writes it. */
  readonly isUnwritten?: boolean;
  /**
   * With this, a span at any offset is bound in place, and starts `params.<name>_start` units of
   * this many bytes into the array. Without it a span starts at index 0, through a copy if need be.
   */
  readonly startUnit?: number;
}

/** All that there is to say about a shader. Its struct, bindings and entry point follow. */
export interface ShaderSpec {
  /** What it is called in errors. */
  readonly label: string;
  /** Its WGSL reads each as `params.<name>`, and its number of workgroups as `params.groups`. */
  readonly params?: ParamTypes;
  readonly arrays: Readonly<Record<string, ArraySpec>>;
  /** The default is {@link WORKGROUP_SIZE}. */
  readonly workgroupSize?: number;
  /** Further `u32` builtins for `main`, by the names that it calls them. */
  readonly builtins?: Readonly<Record<string, string>>;
  /** Module-scope WGSL. */
  readonly declarations?: string;
  /** Statements for each thread. They see `group`, its workgroup's number, and `local_index`. */
  readonly main: string;
  /** It may be run on a grid of {@link Groups}, and not only on a number of them. */
  readonly takesGrid?: boolean;
  /** `main` does no harm in workgroups past the last, which saves each thread a wait and a branch. */
  readonly checksOwnEnd?: boolean;
  /**
   * Lets its WGSL fail the work, by `fail(details: vec3u)`, and ask `has_failed()`. This makes the
   * error from the details of the first thread that did, and the dispatch's arguments. It takes
   * one storage binding.
   */
  readonly failure?: (details: Uint32Array, args: Readonly<Record<string, unknown>>) => GpuError;
  /** Its results depend on how the adapter rounds f32, which a reproducible target then settles. */
  readonly hasLooseFloats?: boolean;
  /** Goes before each name that is generated, where the shader holds a user's code too. */
  readonly prefix?: string;
  /** Makes the whole shader from its two parts. By default, the library's routines are linked. */
  readonly link?: (bindings: string, rest: string) => string;
}

/** A value for each parameter of `Spec`, and a span for each of its arrays. */
export type ArgumentsOf<Spec extends Partial<ShaderSpec>> = string extends keyof Spec["arrays"]
  ? Readonly<Record<string, unknown>>
  : ParamValues<Spec["params"]> & { readonly [Name in keyof Spec["arrays"]]: Span };

/** One variant of a declared shader. */
export interface Shader<Spec extends ShaderSpec = ShaderSpec> {
  readonly describe: (target: Target, ...variant: never[]) => Spec;
  readonly variant: readonly unknown[];
}

/**
 * Declares a shader, and gives the function that picks its variants. Each variant compiles on first
 * use and is cached under its arguments, so `describe` must depend on nothing else, and they must
 * be plain data and functions that are made only once.
 */
export function shader<Variant extends readonly unknown[], const Spec extends ShaderSpec>(
  describe: (target: Target, ...variant: Variant) => Spec,
): (...variant: Variant) => Shader<Spec> {
  return (...variant) => ({ describe: describe as unknown as Shader<Spec>["describe"], variant });
}
