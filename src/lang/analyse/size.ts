import type { Catalog } from "../catalog.ts";
import { calleeOf, type Node, type Routine, walk } from "../tree.ts";

const sizes = new WeakMap<Node, number>();

function sizeOfRoutine(catalog: Catalog, { name, definition, needs }: Routine): number {
  // The catalog knows a routine that is made on demand only once it has been shown its definition.
  needs?.forEach((needed) => sizeOfRoutine(catalog, needed));
  return catalog.sizeOf(name, definition);
}

/** About the operations in `root`, once all is inlined. With a loop of the user's, it is Infinity. */
export function sizeOf(catalog: Catalog, root: Node): number {
  if (sizes.has(root)) return sizes.get(root)!;
  let size = 0;
  walk(root, (node) => {
    const callee = calleeOf(node);
    if (callee) size += sizeOf(catalog, callee.body!);
    else if (node.kind === "loop") size = Infinity;
    else if ("routine" in node && node.routine) size += sizeOfRoutine(catalog, node.routine);
    else if (/^(binary|unary|index|call|assignment)$/.test(node.kind)) size++;
  });
  sizes.set(root, size);
  return size;
}
