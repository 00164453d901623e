import type { Target } from "../../wgsl/template.ts";
import type { ElementType } from "../core/values.ts";
import type { Shader } from "../run/shader.ts";

/** One elementwise function at one set of types. It picks a shader, so its functions are made once. */
export interface Operation {
  readonly inputs: readonly ElementType[];
  readonly output: ElementType;
  /** WGSL for the result, from operands `a`, `b`, `c` and so on, and their index `i`. */
  readonly expression: string;
  /** How many `vec4u`s it reads from `params.numbers`. */
  readonly numbers?: number;
  /** Stands in for the usual shader, where the expression calls a user's code. */
  readonly shader?: (operation: Operation, sources: readonly Source[], pack: number) => Shader;
  /**
   * If given, the whole workgroup evaluates the expression together, with neighbouring elements on
   * neighbouring threads, in tiles of this size. The expression then sees `local_index`.
   */
  readonly tileSize?: number;
  /**
   * For tiles, the same on 16 bytes of the one operand at a time: WGSL that declares
   * `apply_pack(pack: vec4u, local_index: u32) -> vec4u`.
   */
  readonly onPacks?: (target: Target, operation: Operation) => string;
  /** Whether one pack a thread leaves memory idle, as it does when arithmetic takes as long. */
  readonly isHeavy?: boolean;
  /** Whether its code is long on `target`, so that a thread should inline it only once. */
  readonly isLong?: (target: Target, operation: Operation) => boolean;
}

/** Where an operand comes from: its own array, an array of one element, the output, or a parameter. */
export type Source = "array" | "single" | "out" | "scalar";

export const operandName = (k: number): string => "abc"[k] ?? `operand${k}_`;
