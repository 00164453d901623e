import { checkArray } from "../../gpu/array.ts";
import type { Context } from "../../run/context.ts";
import { checkInteger, checkInteger64, type ElementType } from "../../core/values.ts";
import { curandOrdering, curandStatus } from "./enums.ts";
import {
  DEFAULT_SETTINGS,
  type Engine,
  type EngineKind,
  type Settings,
} from "../engines/engine.ts";
import { isPoissonRate, poissonTransform } from "../distributions/poisson.ts";
import { MAX_DIMENSIONS } from "../settings.ts";
import {
  bitsTransform,
  normalTransform,
  type Transform,
  uniformTransform,
} from "../distributions/transform.ts";
import type { DrawType, Ordering } from "../types.ts";

const PSEUDO_ORDERINGS = new Map<curandOrdering, Ordering>([
  [curandOrdering.CURAND_ORDERING_PSEUDO_BEST, "default"],
  [curandOrdering.CURAND_ORDERING_PSEUDO_DEFAULT, "default"],
  [curandOrdering.CURAND_ORDERING_PSEUDO_SEEDED, "seeded"],
  [curandOrdering.CURAND_ORDERING_PSEUDO_LEGACY, "legacy"],
  [curandOrdering.CURAND_ORDERING_PSEUDO_DYNAMIC, "default"],
]);

/** One generate call. */
interface Request {
  readonly type: ElementType;
  readonly transform: () => Transform;
  /** The status that comes before any check of the length. */
  readonly refusal?: curandStatus;
  readonly isNormal?: boolean;
}

/**
 * cuRAND's rules over an engine. A method returns a status, or throws a `TypeError` or a
 * `RangeError` that stands for one.
 */
export class CurandGenerator {
  readonly #context: Context;
  readonly #kind: EngineKind;
  readonly #stream: Engine;
  #settings: Settings;
  #order = curandOrdering.CURAND_ORDERING_PSEUDO_DEFAULT;

  constructor(context: Context, kind: EngineKind, scramble: Settings["scramble"]) {
    this.#context = context;
    this.#kind = kind;
    this.#settings = { ...DEFAULT_SETTINGS, scramble };
    this.#stream = kind.create(context, this.#settings);
  }

  setSeed(value: unknown): curandStatus {
    if (!this.#has("seed")) return curandStatus.CURAND_STATUS_TYPE_ERROR;
    const seed = checkInteger64("seed", value);
    return seed === this.#settings.seed
      ? curandStatus.CURAND_STATUS_SUCCESS
      : this.#change({ seed });
  }

  setOffset(value: unknown): curandStatus {
    if (!this.#has("offset")) return curandStatus.CURAND_STATUS_TYPE_ERROR;
    this.#settings = { ...this.#settings, offset: checkInteger64("offset", value) };
    this.#stream.restart(this.#settings);
    return curandStatus.CURAND_STATUS_SUCCESS;
  }

  setOrdering(order: curandOrdering): curandStatus {
    if (!this.#has("ordering")) {
      return order === curandOrdering.CURAND_ORDERING_QUASI_DEFAULT
        ? curandStatus.CURAND_STATUS_SUCCESS
        : curandStatus.CURAND_STATUS_OUT_OF_RANGE;
    }
    const ordering = PSEUDO_ORDERINGS.get(order);
    const isRefused = !ordering || !this.#kind.orderings.includes(ordering) ||
      (order === curandOrdering.CURAND_ORDERING_PSEUDO_DYNAMIC && this.#kind.name === "mt19937");
    if (isRefused) return curandStatus.CURAND_STATUS_OUT_OF_RANGE;
    if (order === this.#order) return curandStatus.CURAND_STATUS_SUCCESS;
    this.#order = order;
    return this.#change({ ordering });
  }

  setDimensions(value: unknown): curandStatus {
    if (!this.#has("dimensions")) return curandStatus.CURAND_STATUS_TYPE_ERROR;
    const { scramble } = this.#settings;
    const most = scramble && "constants" in scramble ? scramble.constants.length : MAX_DIMENSIONS;
    return this.#change({ dimensions: checkInteger("dimensions", value, 1, most) });
  }

  bits(out: unknown, n: unknown, type: "u32" | "u64"): curandStatus {
    return this.#generate(out, n, {
      type,
      transform: () => bitsTransform(this.#kind.format, type),
      refusal: type === this.#kind.bits ? undefined : curandStatus.CURAND_STATUS_TYPE_ERROR,
    });
  }

  uniform(out: unknown, n: unknown, type: DrawType): curandStatus {
    return this.#generate(out, n, {
      type,
      transform: () => uniformTransform(this.#kind.format, type),
    });
  }

  normal(
    out: unknown,
    n: unknown,
    kind: "normal" | "logNormal",
    type: DrawType,
    mean: number,
    stddev: number,
  ): curandStatus {
    const transform = () => normalTransform(this.#kind.format, kind, type, mean, stddev);
    return this.#generate(out, n, { type, transform, isNormal: true });
  }

  poisson(out: unknown, n: unknown, lambda: number): curandStatus {
    const isValid = typeof lambda === "number" && isPoissonRate(lambda);
    return this.#generate(out, n, {
      type: "u32",
      transform: () => poissonTransform(this.#context, this.#kind, lambda),
      refusal: isValid ? undefined : curandStatus.CURAND_STATUS_OUT_OF_RANGE,
    });
  }

  release(): void {
    this.#stream.release();
  }

  #has(option: keyof Settings): boolean {
    return this.#kind.options.includes(option);
  }

  #change(changes: Partial<Settings>): curandStatus {
    this.#settings = { ...this.#settings, ...changes };
    this.#stream.change(this.#settings);
    return curandStatus.CURAND_STATUS_SUCCESS;
  }

  #generate(
    out: unknown,
    n: unknown,
    { type, transform, refusal, isNormal }: Request,
  ): curandStatus {
    const count = Number(checkInteger64("n", n));
    if (count === 0) return curandStatus.CURAND_STATUS_SUCCESS;
    if (refusal) return refusal;
    const multiple = isNormal && this.#kind.wantsPairs ? 2 : this.#settings.dimensions;
    if (count % multiple !== 0) return curandStatus.CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    const span = checkArray("out", out, [type], this.#context).subarray(0, count);
    this.#context.recorder.batch(() => this.#stream.fill(transform(), span));
    return curandStatus.CURAND_STATUS_SUCCESS;
  }
}
