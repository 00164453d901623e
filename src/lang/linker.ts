import { deviceEngines } from "../../wgsl/random/mod.ts";
import type { Module, Target } from "../../wgsl/template.ts";
import { type Catalog, catalogFor } from "./catalog.ts";
import { findLongTemplate, findTooDeep, findTooLarge, findWideBitCount } from "./limits.ts";
import { isBuiltin, isReservedWord, unusedStem } from "./names.ts";
import { findInnerPointerArgument } from "./pointers.ts";
import { declaredNames, LinkError, mentionedNames, type Token, tokenize } from "./tokens.ts";

const MAX_SOURCE_LENGTH = 2 ** 21;

/** Where the library's own pipelines bind the fences' zeros. */
export const ZEROS_BINDING = 255;

/** A complete shader. Its lines up to the end of the source are the source's own. */
export interface Linked {
  readonly code: string;
  /** The library declarations that it holds. */
  readonly names: ReadonlySet<string>;
}

export function checkSourceLength(length: number): void {
  if (length > MAX_SOURCE_LENGTH) {
    throw new RangeError(
      `Cannot link ${length} characters of WGSL: the limit is ${MAX_SOURCE_LENGTH}`,
    );
  }
}

/** Why `name` cannot be declared at module scope, if it cannot. */
export function moduleNameFault(name: string, target: Target): string | undefined {
  if (isReservedWord(name)) return `"${name}" is a reserved word in WGSL`;
  if (isBuiltin(name)) return `"${name}" would replace a WGSL builtin`;
  if (isLibraryType(name, target)) return `"${name}" would replace a library type`;
}

export function isLibraryType(name: string, target: Target): boolean {
  if (deviceEngines.some((engine) => engine.stateTypes.includes(name))) return true;
  return !name.startsWith("lw_") && !!catalogFor(target).get(name)?.isType;
}

function checkSource(source: string, tokens: Token[], declared: Token[], target: Target): void {
  for (const { text, offset } of declared) {
    const fault = moduleNameFault(text, target);
    if (fault) throw new LinkError(`${fault}; choose another name`, source, offset);
  }
  const fault = findTooDeep(tokens) ?? findLongTemplate(tokens) ?? findTooLarge(tokens, declared) ??
    findInnerPointerArgument(tokens) ?? findWideBitCount(tokens);
  if (fault) throw new LinkError(fault.reason, source, fault.token.offset);
}

function chooseEngine(source: string, mentions: Map<string, Token>): Module | undefined {
  const found = deviceEngines.flatMap(({ stateTypes, module }) => {
    const name = stateTypes.find((type) => mentions.has(type));
    return name ? [{ module, token: mentions.get(name)! }] : [];
  });
  if (found.length > 1) {
    const [first, second] = found.map(({ token }) => token).sort((a, b) => a.offset - b.offset);
    throw new LinkError(
      `${first.text} and ${second.text} belong to two random engines, and a shader can have one`,
      source,
      second.offset,
    );
  }
  return found[0]?.module;
}

/** `roots` and all that they need. Library text is ours, so a plain word scan is enough. */
function reachable(roots: Iterable<string>, catalog: Catalog): Set<string> {
  const names = new Set([...roots].filter((name) => catalog.has(name)));
  for (const name of names) {
    for (const [word] of catalog.get(name)!.text.matchAll(/(?<![\w.])[A-Za-z_]\w*/g)) {
      if (catalog.has(word)) names.add(word);
    }
  }
  return names;
}

/**
 * Appends to `source` the library declarations that it mentions. Where the source declares a name
 * that they use too, the library's is renamed, so neither changes the other.
 *
 * With `mayBind`, fences read their zeros from a uniform, which a GPU keeps out of loops. A software
 * driver may compile a uniform's value in, so it always gets workgroup memory.
 */
export function linkSource(
  source: string,
  target: Target,
  workgroupSize: number,
  mayBind: boolean = true,
): Linked {
  checkSourceLength(source.length);
  const tokens = tokenize(source);
  const declared = declaredNames(tokens);
  checkSource(source, tokens, declared, target);

  const mentions = mentionedNames(tokens);
  for (const { text } of declared) mentions.delete(text);
  const catalog = new Map(catalogFor(target, chooseEngine(source, mentions)));
  catalog.set("lw_workgroup_size", {
    text: `const lw_workgroup_size = ${workgroupSize}u;`,
    isType: false,
  });
  if (mayBind && !target.software) {
    const text = `@group(0) @binding(${ZEROS_BINDING}) var<uniform> lw_zeros: vec2u;`;
    catalog.set("lw_zeros", { text, isType: false });
  }
  const names = reachable(mentions.keys(), catalog);

  let routines = [...names].map((name) => catalog.get(name)!.text).join("\n\n");
  const clashes = new Set(declared.map(({ text }) => text).filter((name) => names.has(name)));
  if (clashes.size > 0) {
    const stem = unusedStem("lw_own_", source);
    routines = routines.replace(/\w+/g, (word) => clashes.has(word) ? stem + word : word);
  }
  const needsDirective = target.subgroupDirective &&
    /\b(subgroup|quad)[A-Z]/.test(`${[...mentions.keys()]} ${routines}`);
  const directive = needsDirective ? "enable subgroups; " : "";
  return { code: `${directive}${source}\n\n${routines}\n`, names };
}
