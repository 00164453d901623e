import type { Target } from "../../wgsl/template.ts";
import { GpuError, type SourceLocation } from "../device/errors.ts";
import type { Dialect } from "../lang/check/checker.ts";
import { diagnose } from "../lang/compiler_message.ts";
import { ownZeros } from "../lang/linker.ts";
import { unusedStem } from "../lang/names.ts";
import { type Body, type LinkedProgram, Program } from "../lang/program.ts";
import { checkText, Fault, type Remark, Source } from "../lang/source.ts";
import type { Context } from "../run/context.ts";
import type { Pipeline } from "../run/pipeline.ts";
import type { Shader } from "../run/shader.ts";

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
  readonly dialect?: Dialect;
  /** Declarations that come before the library's own. */
  readonly extras?: ReadonlyMap<string, string>;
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
  readonly #extras: Scope["extras"];
  #lastLinked?: LinkedProgram;

  constructor(target: Target, { helpers, body, stem }: UserText, scope: Scope, contract: boolean) {
    [this.#target, this.#extras] = [target, scope.extras];
    this.source = new Source([
      { name: "helpers", text: helpers },
      { text: scope.open },
      { name: "body", text: body },
      { text: scope.close },
    ]);
    try {
      this.program = new Program(this.source, {
        target,
        stem,
        contract,
        body: scope.body,
        dialect: scope.dialect,
      });
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      throw error.kind === "refused" ? this.source.linkError(error) : this.#compileError(error);
    }
  }

  /** A shader's `link`, which puts this code, with the bindings in its scope, before the rest. */
  linker(workgroupSize: number): (bindings: string, rest: string) => string {
    const setting = { workgroupSize, zeros: ownZeros(this.#target), extras: this.#extras };
    return (_, rest) => (this.#lastLinked = this.program.link(rest, setting)).code;
  }

  /** Compiles a shader that has a {@link linker}. Errors and warnings point into the user's text. */
  async compile(context: Context, shader: Shader): Promise<Pipeline> {
    const pipeline = await context.pipelines.compile(shader, this.#target, (message) => {
      if (this.program.doubt) return this.#compileError(this.program.doubt);
      const { reason, offset } = typeof message === "string"
        ? { reason: message, offset: undefined }
        : diagnose(message, this.#lastLinked!);
      return offset === undefined
        ? new GpuError("compile", `Cannot compile: ${reason}`)
        : this.#compileError({ reason, offset });
    });
    this.source.warn(this.program.warnings);
    return context.wait(Promise.resolve(pipeline));
  }

  locationOf({ offset }: Remark): SourceLocation {
    const { part, line, column } = this.source.placeOf(offset);
    return { part: part as SourceLocation["part"], line, column };
  }

  #compileError(remark: Remark): GpuError {
    const location = this.locationOf(remark);
    return new GpuError("compile", `Cannot compile: ${this.source.describe(remark)}`, { location });
  }
}
