// Long chains of branches. Mesa's software driver nests each link inside the last and then loses
// conditions (see faults.ts), so there a chain is split into groups that follow each other.

import { exitsOf, NEXT } from "../analyse/exits.ts";
import type { Block, Expression, If, Statement, Switch } from "../tree.ts";
import { type Code, joined } from "./code.ts";
import type { Lowering } from "./lowering.ts";

const LONGEST_WHOLE = 24;

/** A condition and its block. The last link of a chain may have no condition. */
export interface Link {
  readonly condition?: Expression;
  readonly body: Block;
}

/** The links of `if` statements that follow each other, and of their `else` branches. */
export function chainOf(statements: readonly If[]): Link[] {
  const links: Link[] = [];
  for (let next of statements as (If | Block | undefined)[]) {
    for (; next?.kind === "if"; next = next.otherwise) links.push(next);
    if (next) links.push({ body: next });
  }
  return links;
}

/** `links` as one group if they are few, and else as about as many groups as each has links. */
export function groupsOf<Item>(links: readonly Item[]): Item[][] {
  const size = links.length <= LONGEST_WHOLE ? LONGEST_WHOLE : Math.ceil(Math.sqrt(links.length));
  return Array.from(
    { length: Math.ceil(links.length / size) },
    (_, k) => links.slice(k * size, (k + 1) * size),
  );
}

/** `statements` one by one, but for each long run of early exits, which is a chain in effect. */
export function unitsOf(statements: readonly Statement[]): Statement[][] {
  const isExit = (each?: Statement) =>
    each?.kind === "if" && !each.otherwise && !(exitsOf(each.body) & NEXT);
  const runs: Statement[][] = [];
  statements.forEach((each, k) => {
    if (isExit(each) && isExit(statements[k - 1])) runs[runs.length - 1].push(each);
    else runs.push([each]);
  });
  return runs.flatMap((run) => run.length > LONGEST_WHOLE ? [run] : run.map((each) => [each]));
}

/** `groups` in turn, each running only while the `flag` says that none before it has matched. */
function inTurn(flag: string, groups: readonly Code[], last: Code): Code {
  const tries = groups.map((group) => [`if (${flag}) { ${flag} = false; `, group, " } "]);
  return [`var ${flag} = true; `, tries, last ? [`if (${flag}) `, last] : ""];
}

export function splitChain({ lower }: Lowering, links: readonly Link[], flag: string): Code {
  const groups = groupsOf(links.filter(({ condition }) => condition)).map((group) => [
    group.map(({ condition, body }) => ["if (", lower(condition!), ") ", lower(body), " else "]),
    `{ ${flag} = true; }`,
  ]);
  const last = links[links.length - 1];
  return ["{ ", inTurn(flag, groups, last.condition ? "" : lower(last.body)), " }"];
}

export function splitSwitch(
  lowering: Lowering,
  { selector, clauses }: Switch,
  flag: string,
): Code | undefined {
  const { lower } = lowering;
  const fallback = clauses.find(({ isDefault }) => isDefault);
  if (!fallback) return undefined;
  const chosen = `${flag}_selector`;
  const head = [`{ ${selector.isConstant ? "const" : "let"} ${chosen} = `, lower(selector), "; "];
  const groups = groupsOf(clauses.filter(({ isDefault }) => !isDefault)).map((group) => [
    `switch ${chosen} { `,
    group.map((
      { selectors, body },
    ) => [
      "case ",
      joined(selectors.map((each) => lowering.lowerConstant(each))),
      ": ",
      lower(body),
      " ",
    ]),
    `default: { ${flag} = true; } }`,
  ]);
  // The default stays in a switch, where its `break` means what it did.
  return [
    head,
    inTurn(flag, groups, ["{ switch 0 { default: ", lower(fallback.body), " } }"]),
    " }",
  ];
}
