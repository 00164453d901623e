import type { Target } from "../../wgsl/template.ts";
import { Recent } from "../core/recent.ts";
import { USAGE } from "../device/constants.ts";
import type { GpuError } from "../device/errors.ts";
import { Monitor } from "../device/monitor.ts";
import { Pool } from "../device/pool.ts";
import { isBindable, withCopies } from "./bindings.ts";
import { Flags } from "./flags.ts";
import { Ledger } from "./ledger.ts";
import { type Launch, Pipeline } from "./pipeline.ts";
import { Pipelines } from "./pipelines.ts";
import { Reader } from "./reader.ts";
import { Recorder } from "./recorder.ts";
import { type Result, Results } from "./results.ts";
import { Scopes } from "./scopes.ts";
import type { ArgumentsOf, Groups, Shader, ShaderSpec } from "./shader.ts";
import type { Span } from "./spans.ts";
import { SPILT } from "./spill.ts";
import { clearStep, type Step } from "./steps.ts";

const MAX_TABLES = 32;

/** The inside of a `Gpu`: everything that features need to compile, run and read. */
export class Context {
  readonly device: GPUDevice;
  readonly target: Target;
  readonly pool: Pool;
  readonly pipelines: Pipelines;
  readonly recorder: Recorder;
  readonly scopes = new Scopes();
  readonly maxBufferBytes: number;
  readonly maxBindingBytes: number;
  readonly bindingAlignment: number;
  readonly #paramsAlignment: number;
  readonly #monitor: Monitor;
  readonly #reader: Reader;
  readonly #results: Results;
  readonly #flags: Flags;
  readonly #tables = new Recent<unknown, { span: Span }>(
    MAX_TABLES,
    ({ span }) => this.recorder.release(span),
  );

  constructor(device: GPUDevice, target: Target, onError: (error: GpuError) => void) {
    const { limits } = device;
    this.device = device;
    this.target = target;
    this.maxBufferBytes = limits.maxBufferSize!;
    // Shaders count a binding's bytes in 32 bits, some of them signed.
    this.maxBindingBytes = Math.min(limits.maxStorageBufferBindingSize!, 2 ** 31 - 4);
    const bindingAlignment = Math.max(16, limits.minStorageBufferOffsetAlignment!);
    this.bindingAlignment = bindingAlignment;
    this.#paramsAlignment = Math.max(16, limits.minUniformBufferOffsetAlignment!);

    const monitor = this.#monitor = new Monitor(device, onError);
    const ledger = new Ledger(() => this.#flags.checkSoon());
    this.pool = new Pool(device, monitor);
    const zeros = this.pool.create(16, USAGE.UNIFORM);
    this.pipelines = new Pipelines({ device, bindingAlignment, zeros }, monitor);
    this.recorder = new Recorder(device, monitor, this.pool, ledger);
    this.#reader = new Reader(this.pool, this.recorder);
    this.#results = new Results(this.recorder, this.#reader, bindingAlignment);
    this.#flags = new Flags(monitor, this.recorder, this.#reader, ledger);
  }

  get disposed(): boolean {
    return this.recorder.isEnded;
  }

  checkOpen(): void {
    if (this.disposed) throw new TypeError("Cannot use a Gpu that has been disposed");
  }

  /** Throws where `call` cannot give a promise. */
  checkMayWait(call: string): void {
    if (!this.recorder.tape.encoder) return;
    throw new TypeError(
      `Cannot call ${call} inside gpu.record, whose work runs only when the encoder is submitted: ` +
        "call it after that",
    );
  }

  /** Runs `groups` workgroups of a shader. */
  dispatch<Spec extends ShaderSpec>(
    shader: Shader<Spec> | Pipeline<Spec>,
    groups: Groups,
    args: NoInfer<ArgumentsOf<Spec>>,
  ): void {
    if (groups === 0) return;
    const pipeline = shader instanceof Pipeline ? shader : this.pipelines.get(shader, this.target);
    const values = args as Record<string, unknown>;
    const spilt = pipeline.spec.arrays[SPILT];
    if (spilt && !values[SPILT]) {
      return this.recorder.batch(() => {
        const room = this.recorder.temporary(spilt.itemBytes! * (groups as number));
        this.recorder.add(clearStep(room));
        this.dispatch(pipeline, groups, { ...values, [SPILT]: room } as never);
      });
    }
    const spans = pipeline.arrays.map(({ name }) => values[name] as Span);
    const alignment = this.bindingAlignment;
    if (spans.every((_, at) => isBindable(pipeline, spans, at, alignment))) {
      return this.#launch(pipeline, groups, values, spans);
    }
    const launch = (copies: Span[]) => this.#launch(pipeline, groups, values, copies);
    withCopies(this.recorder, pipeline, spans, alignment, launch);
  }

  /**
   * Calls `use` with stand-ins for `arrays` that bind as they are. Several dispatches then share any
   * copies, and so see an array that they only read as it was before the first.
   */
  withBindable(
    pipeline: Pipeline,
    arrays: Readonly<Record<string, unknown>>,
    use: (arrays: Record<string, Span>) => void,
  ): void {
    const names = pipeline.arrays.map(({ name }) => name);
    const spans = names.map((name) => arrays[name] as Span);
    withCopies(this.recorder, pipeline, spans, this.bindingAlignment, (copies) => {
      use(Object.fromEntries(names.map((name, at) => [name, copies[at]])));
    });
  }

  /**
   * Cuts `length` elements into `[begin, end)` pieces that each fit a binding at any offset. All but
   * the last are a multiple of 2^16 elements long.
   */
  *pieces(length: number, elementBytes: number): Generator<[number, number]> {
    const fitting = (this.maxBindingBytes - this.bindingAlignment) / elementBytes;
    const step = Math.floor(fitting / 2 ** 16) * 2 ** 16;
    for (let begin = 0; begin < length; begin += step) {
      yield [begin, Math.min(length, begin + step)];
    }
  }

  /** What `build` makes from `args`, with its words on the GPU. The latest few tables are kept. */
  table<Args extends readonly unknown[], Table extends { readonly words: Uint32Array }>(
    build: (...args: Args) => Table,
    ...args: Args
  ): Omit<Table, "words"> & { readonly span: Span } {
    return this.#tables.get([build, args], () => {
      const { words, ...rest } = build(...args);
      return { ...rest, span: this.recorder.upload(words) };
    }) as Omit<Table, "words"> & { span: Span };
  }

  /** The bytes of `span`, whole words, as they are at this step. Rejects if they are spoilt. */
  read(span: Span): Promise<ArrayBuffer> {
    if (span.byteLength === 0) return this.wait(Promise.resolve(new ArrayBuffer(0)));
    const reader = this.#reader;
    return this.recorder.batch(() => this.wait(reader.ifSound(span, reader.read(span))));
  }

  /** Zeroed room for a result, which the caller's shaders write before its code yields. */
  result(bytes: number): Result {
    const { span, contents } = this.#results.reserve(bytes);
    return { span, contents: this.wait(contents) };
  }

  /** The result of `work`, unless something called for before now has failed. */
  wait<T>(work: Promise<T>): Promise<T> {
    this.#flags.checkSoon();
    return this.#monitor.settle(work);
  }

  dispose(): void {
    this.#monitor.end();
    this.#flags.end();
    this.recorder.isEnded = true;
    this.pool.destroyAll();
    this.pipelines.clear();
  }

  #launch(
    pipeline: Pipeline,
    groups: Groups,
    values: Record<string, unknown>,
    spans: Span[],
  ): void {
    const { label, access, paramsBytes, spec: { failure } } = pipeline;
    const page = this.recorder.tape.pageWithRoom(paramsBytes, this.#paramsAlignment);
    const paramsOffset = page.reserve(paramsBytes, this.#paramsAlignment);
    const launch: Launch = { groups, spans, page, paramsOffset };
    const step: Step = { label, spans, access, encode: (to) => pipeline.encode(to, launch) };
    const flag = failure && this.#flags.assign(step, (details) => failure(details, values));
    if (flag) spans.push(flag.sheet);
    pipeline.pack(values, launch, flag?.at);
    this.recorder.add(step);
  }
}
