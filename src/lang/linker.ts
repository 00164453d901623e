import { deviceEngines } from "../../wgsl/random/mod.ts";
import type { Target } from "../../wgsl/template.ts";
import { Catalog, declarationsOf, wordsIn } from "./catalog.ts";

/** Where the library's own pipelines bind the fences' zeros. */
export const ZEROS_BINDING = 255;

/** A uniform binding of 16 zero bytes. */
export interface ZerosBinding {
  /** Its bind group. */
  readonly group: number;
  /** Its binding in that group. */
  readonly binding: number;
}

/** What the library's routines need to know of the shader around them. */
export interface Setting {
  readonly workgroupSize: number;
  /** Without it, fences read their zeros from workgroup memory. */
  readonly zeros?: ZerosBinding;
  /** Declarations that come before the catalog's. */
  readonly extras?: ReadonlyMap<string, string>;
}

/** A complete shader. */
export interface Linked {
  readonly code: string;
  /** The library declarations that it holds. */
  readonly names: ReadonlySet<string>;
}

/**
 * Where our own pipelines have their zeros. A GPU keeps a uniform out of loops, but a software
 * driver may compile a uniform's value in, so it gets workgroup memory.
 */
export function ownZeros(target: Target): ZerosBinding | undefined {
  return target.software ? undefined : { group: 0, binding: ZEROS_BINDING };
}

/** The declarations called `roots`, and all that they need. */
export function routinesFor(
  roots: Iterable<string>,
  catalog: Catalog,
  { workgroupSize, zeros, extras }: Setting,
): Map<string, string> {
  const own = new Map(extras);
  own.set("lw_workgroup_size", `const lw_workgroup_size = ${workgroupSize}u;`);
  if (zeros) {
    const place = `@group(${zeros.group}) @binding(${zeros.binding})`;
    own.set(
      "lw_zeros",
      catalog.get("lw_zeros")!.replace("var<workgroup>", `${place} var<uniform>`),
    );
  }
  const routines = new Map<string, string>();
  const names = new Set(roots);
  for (const name of names) {
    const text = own.get(name) ?? catalog.get(name);
    if (text === undefined) continue;
    routines.set(name, text);
    for (const used of own.has(name) ? wordsIn(text) : catalog.usesOf(name)) names.add(used);
  }
  return routines;
}

/** What a shader must start with if `text` calls a subgroup builtin. */
export function directiveFor(target: Target, text: string): string {
  return target.subgroupDirective && /\b(subgroup|quad)[A-Z]/.test(text)
    ? "enable subgroups; "
    : "";
}

/** `text`, the library's own, with `stem` before each of the `taken` names. */
export function renamed(text: string, taken: ReadonlySet<string>, stem: string): string {
  return taken.size === 0
    ? text
    : text.replace(/\w+/g, (word) => taken.has(word) ? stem + word : word);
}

const wordsOf = (declared: ReadonlyMap<string, string>): Set<string> =>
  new Set(wordsIn([...declared.values()].join("\n")));

/**
 * One of the library's own shaders, which is plain WGSL, and then the routines that it mentions.
 * With `hasLooseFloats`, its f32 operations are made reproducible where the target is.
 */
export function linkSource(
  given: string,
  target: Target,
  workgroupSize: number,
  hasLooseFloats: boolean = false,
): Linked {
  const declared = declarationsOf(given);
  const written = wordsOf(declared);
  const engine = deviceEngines.find(({ stateTypes }) =>
    stateTypes.some((type) => written.has(type))
  );
  const catalog = Catalog.of(target, engine?.module);
  const source = hasLooseFloats ? catalog.forTarget(given) : given;
  const words = source === given ? written : wordsOf(declarationsOf(source));
  const routines = routinesFor(
    [...words].filter((word) => !declared.has(word)),
    catalog,
    { workgroupSize, zeros: ownZeros(target) },
  );
  const clashes = new Set([...declared.keys()].filter((name) => routines.has(name)));
  const code = `${source}\n\n${renamed([...routines.values()].join("\n\n"), clashes, "lw_own_")}\n`;
  return { code: directiveFor(target, code) + code, names: new Set(routines.keys()) };
}
