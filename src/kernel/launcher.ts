import { resource } from "../core/resource.ts";
import { checkInteger, checkOptions, show } from "../core/values.ts";
import type { Context } from "../run/context.ts";
import { guardingLoops } from "../run/loop_guard.ts";
import type { Pipeline } from "../run/pipeline.ts";
import { shader } from "../run/shader.ts";
import { discardStep } from "../run/steps.ts";
import { isOnlyAddedTo, useOf } from "./array_uses.ts";
import { checkArrays } from "./arrays.ts";
import { checkingIndexes, indexChecksFor } from "./checked.ts";
import { checkLaunch, checkShape, countOf, fitsDispatch, MAX_THREADS, type Shape } from "./grid.ts";
import type { Kernel } from "./kernel.ts";
import { CUDA_NAMES, type Frame, kernelScope, kernelSpec, threadOf } from "./kernel.wgsl.ts";
import type { Signature } from "./signature.ts";
import { SignatureCode } from "./signature.wgsl.ts";
import { UserCode, type UserText } from "./user_code.ts";

/** A kernel's options, checked. */
export interface Settings {
  readonly block: Shape;
  readonly contract: boolean;
  readonly checked: boolean;
}

type Values = Record<string, unknown>;

function checkWholeTiles(what: string, threads: number, tileSize: number): void {
  if (threads % tileSize !== 0) {
    throw new RangeError(
      `${what} must be a multiple of the tile size, ${tileSize}; got ${threads}`,
    );
  }
}

/** From this many threads on, a GPU is still full if each workgroup runs several blocks. */
const THREADS_FOR_TURNS = 2 ** 21;

const TURNS = 8;
/** The most operations in a body that takes turns. */
const SHORT_BODY = 800;

/** Starting a workgroup costs as much as a short body does, so one runs several blocks in turn. */
function turnsOf({ program, source }: UserCode): number {
  const keepsState = program.globals.some(({ template, start }) =>
    /^(private|workgroup)$/.test(template[0]) && source.isOwn(start)
  );
  return program.cooperates || keepsState || program.bodySize > SHORT_BODY ? 1 : TURNS;
}

function frameOf(signature: Signature, text: UserText, { block, checked }: Settings): Frame {
  const { stem, helpers, body } = text;
  return {
    stem,
    signature: new SignatureCode(signature, text, checked),
    block,
    offered: CUDA_NAMES.filter((name) =>
      (helpers + body).includes(name) && !signature.names.includes(name)
    ),
    indexChecks: checked ? indexChecksFor(stem) : undefined,
  };
}

/** Compiles a kernel, and gives the object that launches it. */
export async function launcherOf(
  context: Context,
  signature: Signature,
  text: UserText,
  settings: Settings,
): Promise<Kernel<Values>> {
  const { block, contract, checked } = settings;
  const size = countOf(block);
  signature.checkBindingCount(checked ? 1 : 0);
  const frame = frameOf(signature, text, settings);
  const code = new UserCode(context.target, text, kernelScope(frame), contract);
  const { program, program: { largestTile: tileSize, cooperates: cooperative } } = code;
  checkWholeTiles("workgroupSize", size, tileSize);
  const isGuarded = program.hasLoop && context.target.cutsLoopsShort;
  if (isGuarded) signature.checkBindingCount(1);

  const { stem, indexChecks } = frame;
  const turns = turnsOf(code);
  const uses = signature.arrays.map(({ name }) => useOf(program, name, "i"));
  const views = frame.signature.viewFunctions(
    threadOf(stem),
    ({ name }) => isOnlyAddedTo(program, name),
  );
  const ofSize = shader((_, threads: number, turns: number = 1) => {
    // The group of threads that are left over replaces only the end of an array.
    const own = threads === size ? uses : uses.map((use) => use === "replaced" ? "own" : use);
    let spec = kernelSpec(frame, { threads, cooperative, turns, uses: own, views });
    if (isGuarded) spec = guardingLoops(spec);
    if (indexChecks) {
      spec = checkingIndexes(spec, indexChecks, threadOf(stem), code, frame.signature);
    }
    return { ...spec, link: code.linker(threads) };
  });
  let pipeline: Pipeline | undefined = await code.compile(context, ofSize(size));
  const names = [...signature.arrays, ...signature.params].map(({ name }) => name);
  const [firstName, countName, gridName] = [`${stem}first`, `${stem}count`, `${stem}grid`];

  function checkUsable(): Pipeline {
    if (!pipeline) throw new TypeError("Cannot run a kernel that has been disposed");
    context.checkOpen();
    return pipeline;
  }

  /** The shader's values for `threads` threads on `grid`. Inputs and outputs need `least` elements. */
  function valuesOf(args: Values, grid: Shape, threads: number, least: number): Values {
    checkLaunch(grid, size, threads);
    checkOptions("A kernel's arguments", args, names);
    const values: Values = signature.encodeParams(args);
    frame.signature.bindArrays(
      values,
      checkArrays(context, signature.arrays, args, least),
      uses,
      threads,
    );
    values[firstName] = 0;
    values[countName] = threads;
    return values;
  }

  function dispatch(whole: Pipeline, [x, y, z]: Shape, values: Values): void {
    const isLarge = turns > 1 && x >= 4 * turns && x * y * z * size >= THREADS_FOR_TURNS;
    const groups: Shape = [isLarge ? Math.ceil(x / turns) : x, y, z];
    const keepsShape = countOf(groups) > 0 && fitsDispatch(groups);
    values[gridName] = [x, y, z, keepsShape ? countOf(groups) : 0];
    context.dispatch(
      isLarge ? ofSize(size, turns) : whole,
      keepsShape ? groups : countOf(groups),
      values,
    );
  }

  function run(count: number, args: Values = {}): void {
    const whole = checkUsable();
    if (size !== block[0]) {
      throw new TypeError(
        `run needs a one-dimensional workgroupSize, and this is ${show(block)}; use launch`,
      );
    }
    checkInteger("A kernel's count", count, 0, MAX_THREADS);
    checkWholeTiles("A kernel's count", count, tileSize);
    const blocks = Math.ceil(count / size);
    const values = valuesOf(args, [blocks, 1, 1], count, count);
    const remainder = cooperative ? count % size : 0;
    if (remainder === 0) return dispatch(whole, [blocks, 1, 1], values);
    context.withBindable(whole, values, (arrays) => {
      for (const { name, access } of whole.arrays) {
        if (access === "write") context.recorder.add(discardStep(arrays[name]));
      }
      const both = { ...values, ...arrays, [gridName]: [blocks, 1, 1, 0] };
      context.dispatch(whole, blocks - 1, { ...both, [countName]: count - remainder });
      context.dispatch(ofSize(remainder), 1, {
        ...both,
        [firstName]: count - remainder,
        [countName]: remainder,
      });
    });
  }

  function launch(dimensions: unknown, args: Values = {}): void {
    const whole = checkUsable();
    const grid = checkShape("A grid", dimensions, 0, MAX_THREADS);
    dispatch(whole, grid, valuesOf(args, grid, countOf(grid) * size, 0));
  }

  return resource<Kernel<Values>>("Kernel", {
    // A parameter with a default would not count towards the arguments that these allow.
    run: (count, args) => run(count, args),
    launch: (grid, args) => launch(grid, args),
  }, () => {
    pipeline = undefined;
    context.pipelines.release(ofSize(size));
  });
}
