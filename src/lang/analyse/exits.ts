import type { Statement } from "../tree.ts";

/** The ways in which control can leave a statement. WGSL calls a set of them its behaviour. */
export const [NEXT, BREAK, CONTINUE, RETURN] = [1, 2, 4, 8];

const known = new WeakMap<Statement, number>();

function findExits(statement: Statement): number {
  switch (statement.kind) {
    case "block":
    case "continuing":
      return statement.body.reduce(
        (exits, each) => exits & NEXT ? exits & ~NEXT | exitsOf(each) : exits,
        NEXT,
      );
    case "if":
      return exitsOf(statement.body) | (statement.otherwise ? exitsOf(statement.otherwise) : NEXT);
    case "switch": {
      const exits = statement.clauses.reduce((all, { body }) => all | exitsOf(body), 0);
      return exits & BREAK ? exits & ~BREAK | NEXT : exits;
    }
    case "loop": {
      const last = statement.body.body.at(-1);
      const exits = exitsOf(statement.body) | (last?.kind === "continuing" ? exitsOf(last) : 0);
      return exits & RETURN | (exits & BREAK || statement.condition ? NEXT : 0);
    }
    case "return":
      return RETURN;
    case "break":
      return statement.value ? BREAK | NEXT : BREAK;
    case "continue":
      return CONTINUE;
    default:
      return NEXT;
  }
}

export function exitsOf(statement: Statement): number {
  if (!known.has(statement)) known.set(statement, findExits(statement));
  return known.get(statement)!;
}
