import type { Target } from "../../wgsl/template.ts";
import { type Context, WORKGROUP_SIZE } from "../gpu/context.ts";
import type { Access, Program } from "../gpu/program.ts";
import { LoopGuard } from "../kernel/loop_guard.ts";
import { Signature } from "../kernel/signature.ts";
import { UserCode } from "../kernel/user_code.ts";
import { checkOptions } from "../core/values.ts";
import { GRANULE, MAX_OUTPUTS } from "./layout.ts";
import { type Model, modelFrame } from "./model.wgsl.ts";
import { checkOutputsNotHidden, hasLoop, wordsOfText } from "./model_text.ts";
import type { ModelSpec, OutputType } from "./types.ts";

export interface CompiledModel extends Model {
  readonly context: Context;
  readonly program: Program;
  readonly loopGuard?: LoopGuard;
}

/**
 * A thread runs many short paths, to spread the cost of the workgroup's sum, but few long ones, to
 * keep dispatches short. Where a driver limits a thread's iterations, a long path gets them all.
 */
function blockPathsOf(target: Target, words: readonly string[]): number {
  if (!hasLoop(words)) return GRANULE;
  return (target.cutsLoopsShort ? 1 : 4) * WORKGROUP_SIZE;
}

function checkModel(context: Context, spec: ModelSpec<unknown, unknown, unknown>): Model {
  checkOptions("A model", spec, ["outputs", "buffers", "params", "helpers", "body"]);
  const signature = new Signature(context, ["state"]);
  signature.addArrays("buffers", spec.buffers);
  signature.addParams(spec.params);
  const outputs = signature.declare<OutputType>(
    "outputs",
    spec.outputs,
    ["f32", "f64"],
    "function",
  );
  if (outputs.length < 1 || outputs.length > MAX_OUTPUTS) {
    throw new RangeError(`A model has from 1 to ${MAX_OUTPUTS} outputs; got ${outputs.length}`);
  }
  const code = new UserCode(spec.helpers, spec.body, signature.names);
  checkOutputsNotHidden(code.body, outputs.map(({ name }) => name));
  const words = wordsOfText(`${code.helpers}\n${code.body}`);
  return { signature, outputs, code, words, blockPaths: blockPathsOf(context.target, words) };
}

export async function compileModel(
  context: Context,
  spec: ModelSpec<unknown, unknown, unknown>,
): Promise<CompiledModel> {
  const model = checkModel(context, spec);
  const { signature, code } = model;
  const loopGuard = LoopGuard.for(context, modelFrame(context.target, model).close);
  const ownBindings = loopGuard ? 3 : 2;
  signature.checkBindingCount(ownBindings);
  const access = Array<Access>(signature.arrays.length + ownBindings).fill("read_write");
  const frame = modelFrame(context.target, model, loopGuard);
  const linked = code.link(context, frame, WORKGROUP_SIZE);
  const program = await code.compile(context, "a model", frame, linked.code, access);
  return { ...model, context, program, loopGuard };
}
