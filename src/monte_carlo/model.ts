import { checkChoice, checkOptions } from "../core/values.ts";
import { useOf } from "../kernel/array_uses.ts";
import { checkContract } from "../kernel/link.ts";
import { guardingLoops } from "../run/loop_guard.ts";
import { Signature } from "../kernel/signature.ts";
import { SignatureCode } from "../kernel/signature.wgsl.ts";
import { checkUserText, UserCode } from "../kernel/user_code.ts";
import { isDeclaration, walk } from "../lang/tree.ts";
import type { Context } from "../run/context.ts";
import type { Pipeline } from "../run/pipeline.ts";
import { type Shader, shader } from "../run/shader.ts";
import { blockOf } from "./block.ts";
import { MAX_OUTPUTS } from "./layout.ts";
import { type Model, modelScope, modelSpec } from "./model.wgsl.ts";
import type { ModelSpec, OutputType } from "./types.ts";

export interface CompiledModel extends Model {
  readonly context: Context;
  readonly shader: Shader;
  readonly pipeline: Pipeline;
}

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

function checkModel(context: Context, spec: ModelSpec<unknown, unknown, unknown>): Model {
  checkOptions("A model", spec, ["outputs", "buffers", "params", "helpers", "body", "contract"]);
  const signature = new Signature(context, "model");
  signature.addArrays("buffers", spec.buffers);
  signature.addParams(spec.params);
  const outputs = signature.declare("outputs", spec.outputs, () => "function").map((
    [name, type],
  ) => (
    { name, type: checkChoice<OutputType>(`The type of outputs.${name}`, type, ["f32", "f64"]) }
  ));
  if (outputs.length < 1 || outputs.length > MAX_OUTPUTS) {
    throw new RangeError(`A model has from 1 to ${MAX_OUTPUTS} outputs; got ${outputs.length}`);
  }
  signature.checkBindingCount(context.target.cutsLoopsShort ? 3 : 2);
  const contract = checkContract(spec.contract);
  const text = checkUserText(spec.helpers, spec.body, signature.names);
  const signatureCode = new SignatureCode(signature, text);
  const code = new UserCode(
    context.target,
    text,
    modelScope(text.stem, signatureCode, outputs),
    contract,
  );
  checkPathsStandAlone(code, outputs.map(({ name }) => name));
  const block = blockOf(context.target, code.program, outputs.length);
  return { signature, signatureCode, outputs, stem: text.stem, code, contract, block };
}

export async function compileModel(
  context: Context,
  spec: ModelSpec<unknown, unknown, unknown>,
): Promise<CompiledModel> {
  const model = checkModel(context, spec);
  const { signature, code } = model;
  const uses = signature.arrays.map(({ name }) => useOf(code.program, name));
  const declared = shader((target) => {
    const spec = { ...modelSpec(target, model, uses), link: code.linker(model.block.threads) };
    return target.cutsLoopsShort ? guardingLoops(spec) : spec;
  })();
  return { ...model, context, shader: declared, pipeline: await code.compile(context, declared) };
}
