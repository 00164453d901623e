import { ONE_NAN } from "../../wgsl/double/classify.wgsl.ts";
import { unroll } from "../../wgsl/template.ts";
import { fromBits, toBits } from "../core/literal.ts";
import type { ElementType } from "../core/values.ts";
import { shader, type ShaderSpec, WORKGROUP_SIZE } from "../run/shader.ts";
import type { Operation, Source } from "./operation.ts";
import { arrayOf, elementOf, itemType, storesPerThread } from "./shader.wgsl.ts";

const TO_INTEGER = { f32: "i32", f64: "double2int_rz" };

/**
 * Stands in for the elementwise shader where the expression gives two floats of the operand `a`.
 * The first is the result, and the second is written to the operand `b`.
 */
export const twoResults = shader(
  (target, operation: Operation, _sources: readonly Source[], pack: number): ShaderSpec => {
    const { inputs: [, second], expression } = operation;
    const type = operation.output as "f32" | "f64";
    const stores = storesPerThread(operation, pack, target);
    const item = (element: ElementType, part: string): string => {
      const finish = element === "i32" ? TO_INTEGER[type] : ONE_NAN[type];
      const lanes = Array.from(
        { length: pack },
        (_, k) => toBits(element, `${finish}(both${k}.${part})`),
      );
      return `${itemType(element, pack)}(${lanes.join(", ")})`;
    };
    return {
      label: `${expression} on ${type}`,
      params: { last: "u32" },
      arrays: {
        results: arrayOf(type, pack, "write"),
        a_values: arrayOf(type, pack, "read"),
        b_values: arrayOf(second, pack, "write"),
      },
      declarations: `
fn apply(a: ${type === "f32" ? "f32) -> vec2f" : "double) -> double2"} { return ${expression}; }

fn store(index: u32) {
  if (index > params.last) { return; }
  let a = a_values[params.a_values_start + index];
${unroll(pack, (k) => `  let both${k} = apply(${fromBits(type, elementOf("a", type, pack, k))});`)}
  results[params.results_start + index] = ${item(type, "x")};
  b_values[params.b_values_start + index] = ${item(second, "y")};
}`,
      checksOwnEnd: true,
      main: unroll(
        stores,
        (k) => `  store((group * ${stores}u + ${k}u) * ${WORKGROUP_SIZE}u + local_index);`,
      ),
    };
  },
);
