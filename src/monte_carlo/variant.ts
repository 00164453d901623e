import { type ArrayUse, isOnlyAddedTo, useOf } from "../kernel/array_uses.ts";
import { threadOf } from "../kernel/kernel.wgsl.ts";
import { UserCode } from "../kernel/user_code.ts";
import { isDeclaration, walk } from "../lang/tree.ts";
import { guardingLoops } from "../run/loop_guard.ts";
import type { Pipeline } from "../run/pipeline.ts";
import { type Shader, shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { type Block, blockOf } from "./block.ts";
import type { Model } from "./model.ts";
import { type Frame, modelScope, modelSpec } from "./model.wgsl.ts";
import type { SamplerKind } from "./samplers.ts";
import { samplerCode } from "./samplers.wgsl.ts";

/** A model under one sampler. */
export interface Variant {
  readonly code: UserCode;
  /** Its shader can sum paths as it runs them. Every one can store them. */
  readonly canSum: boolean;
  readonly block: Block;
  readonly uses: readonly ArrayUse[];
  readonly shader: Shader;
  /** The shader, if it was compiled ahead of its first use. */
  pipeline?: Pipeline;
}

const ONE_PATH_A_THREAD: Block = { paths: WORKGROUP_SIZE, threads: WORKGROUP_SIZE, together: 1 };

/** Refuses what would silently leave an output at 0, or make a path depend on the others. */
function checkPathsStandAlone({ program, source }: UserCode, outputs: readonly string[]): void {
  walk(program.body!, (node) => {
    if (isDeclaration(node) && outputs.includes(node.name) && source.isOwn(node.start)) {
      const reason =
        `${node.name} is an output, and is already declared; write ${node.name} = ... to set it`;
      throw source.linkError({ offset: node.nameSpan.start, reason });
    }
  });
  for (const variable of program.globals.filter(({ memory }) => memory?.space === "workgroup")) {
    const write = program.writeOf(variable);
    const reason =
      `paths would share ${variable.name} in no fixed order; declare it as var<private>, or use a buffer`;
    if (write) throw source.linkError({ offset: write.start, reason });
  }
}

export function variantOf(model: Model, kind: SamplerKind): Variant {
  const { context: { target }, signature, signatureCode, row, text, text: { stem } } = model;
  // FXC is far quicker over two short shaders, but the other one sums in another order.
  const isSplit = target.fxc && !target.reproducible;
  const canSum = kind === "plain" && row.arrays.length === 0 && !isSplit;
  signature.checkBindingCount(
    1 + Number(canSum || kind === "sobol") + Number(target.cutsLoopsShort),
  );
  const withStates = signature.arrays.find(({ layout }) => layout?.hasState);
  if (withStates && kind !== "plain") {
    throw new TypeError(
      `A sampler changes the layout of a state, so the model cannot keep states in ${withStates.name}`,
    );
  }

  const frame: Frame = { stem, signature: signatureCode, row, kind, canSum };
  const sampler = kind === "plain" ? undefined : samplerCode(kind, stem, target);
  const code = new UserCode(target, text, { ...modelScope(frame), ...sampler }, model.contract);
  const { program } = code;
  checkPathsStandAlone(code, [...row.scalars, ...row.arrays].map(({ name }) => name));
  const block = canSum ? blockOf(target, program, row.scalars.length) : ONE_PATH_A_THREAD;
  const uses = signature.arrays.map(({ name }) => useOf(program, name));
  const views = signatureCode.viewFunctions(
    threadOf(stem),
    ({ name }) => isOnlyAddedTo(program, name),
  );
  const declared = shader(() => {
    const spec = {
      ...modelSpec(target, frame, { block, uses, views }),
      link: code.linker(block.threads),
    };
    return target.cutsLoopsShort ? guardingLoops(spec) : spec;
  });
  return { code, canSum, block, uses, shader: declared() };
}
