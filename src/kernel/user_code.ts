import type { Context } from "../gpu/context.ts";
import { GpuError, type SourceLocation } from "../gpu/errors.ts";
import { scoped } from "../gpu/monitor.ts";
import { type Access, Program } from "../gpu/program.ts";
import { checkSourceLength, type Linked, linkSource } from "../lang/linker.ts";
import { unusedStem } from "../lang/names.ts";
import { findUnpaired } from "../lang/brackets.ts";
import { LinkError, positionOf, tokenize } from "../lang/tokens.ts";
import { show } from "../core/values.ts";
import { diagnose } from "./compiler_message.ts";

type Part = SourceLocation["part"];

/** Generated WGSL around the user's body: `open` ends inside a function, and `close` leaves it. */
export interface Frame {
  readonly open: string;
  readonly close: string;
  /** Changes the body without moving any of it to another line. */
  readonly rewrite?: (body: string) => string;
}

/** Text as editors and web pages give it, with WGSL's own line ends and spaces. */
function checkText(part: Part, text: unknown): string {
  if (typeof text !== "string") throw new TypeError(`${part} must be WGSL text; got ${show(text)}`);
  checkSourceLength(text.length);
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n").replace(/[\t\u00a0]/g, " ");
}

const lineCount = (text: string): number => text.split("\n").length;

/** A user's `helpers` and `body`, and the way back to them from a place in the whole shader. */
export class UserCode {
  readonly helpers: string;
  readonly body: string;
  /** A prefix for generated names, which the user's text cannot collide with. */
  readonly stem: string;

  /** `names` are all that the user declares outside the text. */
  constructor(helpers: unknown = "", body: unknown, names: readonly string[]) {
    this.helpers = checkText("helpers", helpers);
    this.body = checkText("body", body);
    this.stem = unusedStem("lanewise_", `${this.helpers} ${this.body} ${names.join(" ")}`);
    // An unpaired bracket would be reported inside the generated code, far from its cause.
    for (const part of ["helpers", "body"] as const) {
      const fault = findUnpaired(tokenize(this[part]));
      if (fault) {
        throw this.#compileError(fault.reason, {
          part,
          ...positionOf(this[part], fault.token.offset),
        });
      }
    }
  }

  link(context: Context, frame: Frame, workgroupSize: number): Linked {
    // The first line stays empty, so that a directive added there moves none of the user's text.
    const body = frame.rewrite?.(this.body) ?? this.body;
    const source = `\n${this.helpers}\n${frame.open}\n${body}\n${frame.close}`;
    try {
      return linkSource(source, context.target, workgroupSize);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      const place = this.#locate(frame, error.line, error.column);
      if (!place) throw new TypeError(`Cannot link: ${error.reason}`);
      const before = this[place.part].split("\n", place.line - 1).map((line) => `${line}\n`);
      const offset = before.join("").length + place.column - 1;
      throw new LinkError(error.reason, this[place.part], offset, place.part);
    }
  }

  /** Compiles `code`, which {@link link} made with `frame`. Errors point into the user's text. */
  async compile(
    context: Context,
    label: string,
    frame: Frame,
    code: string,
    access: readonly Access[],
  ): Promise<Program> {
    const { device } = context;
    const [module, moduleFailure] = scoped(
      device,
      "Compiling",
      () => device.createShaderModule({ code }),
    );
    const failure = await moduleFailure;
    if (failure) {
      const { messages } = await module.getCompilationInfo();
      const first = messages.find(({ type }) => type === "error");
      if (!first) throw new GpuError("compile", failure.message);
      const { reason, line, column } = diagnose(first);
      throw this.#compileError(reason, this.#locate(frame, line, column));
    }
    const [program, pipelineFailure] = scoped(
      device,
      "Compiling",
      () => new Program(device, label, module, access),
    );
    const error = await pipelineFailure;
    if (error) throw new GpuError("compile", error.message);
    return context.monitor.settle(Promise.resolve(program));
  }

  #locate(frame: Frame, line: number, column: number): SourceLocation | undefined {
    const inHelpers = line - 1;
    const inBody = inHelpers - lineCount(this.helpers) - lineCount(frame.open);
    if (inHelpers >= 1 && inHelpers <= lineCount(this.helpers)) {
      return { part: "helpers", line: inHelpers, column };
    }
    if (inBody < 1 || inBody > lineCount(this.body) + 1) return undefined;
    if (inBody <= lineCount(this.body)) return { part: "body", line: inBody, column };
    // A missing semicolon at the very end is noticed on the line after it.
    return { part: "body", ...positionOf(this.body, this.body.trimEnd().length) };
  }

  #compileError(reason: string, location?: SourceLocation): GpuError {
    if (!location) return new GpuError("compile", `Cannot compile: ${reason}`);
    const { part, line, column } = location;
    const start = Math.max(0, column - 60);
    const text = this[part].split("\n")[line - 1].slice(start, start + 120);
    const marker = `${" ".repeat(Math.max(0, column - 1 - start))}^`;
    const message = `Cannot compile: ${part}, line ${line}, column ${column}: ${reason}`;
    return new GpuError("compile", `${message}\n${text}\n${marker}`, { location });
  }
}
