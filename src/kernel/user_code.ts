import type { Target } from "../../wgsl/template.ts";
import { show } from "../core/values.ts";
import type { Context } from "../gpu/context.ts";
import { GpuError, type SourceLocation } from "../gpu/errors.ts";
import { scoped } from "../gpu/monitor.ts";
import { type Access, Program as Pipeline } from "../gpu/program.ts";
import { diagnose } from "../lang/compiler_message.ts";
import { ownZeros } from "../lang/linker.ts";
import { unusedStem } from "../lang/names.ts";
import { type Body, type LinkedProgram, Program } from "../lang/program.ts";
import { checkSourceLength, Fault, type Remark, Source } from "../lang/source.ts";

/** The WGSL that a user gives, with a prefix for generated names that cannot collide with theirs. */
export interface UserText {
  readonly helpers: string;
  readonly body: string;
  readonly stem: string;
}

/** Generated WGSL that the user's code sees: `open` ends inside a function, and `close` leaves it. */
export interface Scope {
  readonly open: string;
  readonly close: string;
  readonly body: Body;
}

/** Text as editors and web pages give it, with WGSL's own line ends and spaces. */
function checkText(part: SourceLocation["part"], text: unknown): string {
  if (typeof text !== "string") throw new TypeError(`${part} must be WGSL text; got ${show(text)}`);
  checkSourceLength(text.length);
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n").replace(/[\t\u00a0]/g, " ");
}

/** `names` are all that the user declares outside the text. */
export function checkUserText(
  helpers: unknown = "",
  body: unknown,
  names: readonly string[],
): UserText {
  const text = { helpers: checkText("helpers", helpers), body: checkText("body", body) };
  return {
    ...text,
    stem: unusedStem("lanewise_", `${text.helpers} ${text.body} ${names.join(" ")}`),
  };
}

/** A user's `helpers` and `body`, understood, and the way back to them from a place in the shader. */
export class UserCode {
  readonly source: Source;
  readonly program: Program;
  readonly #target: Target;

  constructor(target: Target, { helpers, body, stem }: UserText, scope: Scope, contract: boolean) {
    this.#target = target;
    this.source = new Source([
      { name: "helpers", text: helpers },
      { text: scope.open },
      { name: "body", text: body },
      { text: scope.close },
    ]);
    try {
      this.program = new Program(this.source, { target, stem, contract, body: scope.body });
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      throw error.kind === "refused" ? this.source.linkError(error) : this.#compileError(error);
    }
  }

  /** The whole shader. `frame` holds its entry point, in plain WGSL that calls the body. */
  link(frame: string, workgroupSize: number): LinkedProgram {
    return this.program.link(frame, { workgroupSize, zeros: ownZeros(this.#target) });
  }

  /** Compiles what {@link link} gave. Errors and warnings point into the user's text. */
  async compile(
    context: Context,
    label: string,
    linked: LinkedProgram,
    access: readonly Access[],
  ): Promise<Pipeline> {
    const { device } = context;
    const [module, moduleFailure] = scoped(
      device,
      "Compiling",
      () => device.createShaderModule({ code: linked.code }),
    );
    const failure = await moduleFailure;
    if (failure) {
      if (this.program.doubt) throw this.#compileError(this.program.doubt);
      const { messages } = await module.getCompilationInfo();
      const first = messages.find(({ type }) => type === "error");
      const { reason, offset } = first
        ? diagnose(first, linked)
        : { reason: failure.message, offset: undefined };
      throw offset === undefined
        ? new GpuError("compile", `Cannot compile: ${reason}`)
        : this.#compileError({ reason, offset });
    }
    this.source.warn(this.program.warnings);
    const [pipeline, pipelineFailure] = scoped(
      device,
      "Compiling",
      () => new Pipeline(device, label, module, access),
    );
    const error = await pipelineFailure;
    if (error) throw new GpuError("compile", error.message);
    return context.monitor.settle(Promise.resolve(pipeline));
  }

  #compileError(remark: Remark): GpuError {
    const { part, line, column } = this.source.placeOf(remark.offset);
    const location = { part: part as SourceLocation["part"], line, column };
    return new GpuError("compile", `Cannot compile: ${this.source.describe(remark)}`, { location });
  }
}
