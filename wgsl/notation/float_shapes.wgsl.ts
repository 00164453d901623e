import type { Module } from "../template.ts";

const SIZES = [2, 3, 4];

const listOf = (count: number, text: (k: number) => string): string[] =>
  Array.from({ length: count }, (_, k) => text(k));

/** A constructor of `type` from its `count` parts. */
const built = (type: string, count: number, part: (k: number) => string): string =>
  `${type}(${listOf(count, part).join(", ")})`;

/** frexp and modf of one f32, or of a vector of `size`. */
function parts(size: number): string {
  const [type, integers] = size > 1 ? [`vec${size}f`, `vec${size}i`] : ["f32", "i32"];
  const splits = (routine: string) =>
    listOf(size, (k) => `let split${k} = ${routine}(x${size > 1 ? `[${k}]` : ""});`).join("\n  ");
  const part = (half: string) => built(type, size, (k) => `lw_float_one_nan(split${k}.${half})`);
  return `
struct lw_${type}_frexp_result { fract: ${type}, exp: ${integers} }
struct lw_${type}_modf_result { fract: ${type}, whole: ${type} }

fn lw_ieee_frexp_${type}(x: ${type}) -> lw_${type}_frexp_result {
  ${splits("frexpf")}
  return lw_${type}_frexp_result(${part("x")}, ${built(integers, size, (k) => `i32(split${k}.y)`)});
}

fn lw_ieee_modf_${type}(x: ${type}) -> lw_${type}_modf_result {
  ${splits("modff")}
  return lw_${type}_modf_result(${part("x")}, ${part("y")});
}`;
}

function geometry(size: number): string {
  const type = `vec${size}f`;
  return `
fn lw_ieee_dot_${type}(a: ${type}, b: ${type}) -> f32 {
  let products = a * b;
  return ${listOf(size, (k) => `products[${k}]`).join(" + ")};
}

fn lw_ieee_length_${type}(a: ${type}) -> f32 { return sqrt(dot(a, a)); }
fn lw_ieee_distance_${type}(a: ${type}, b: ${type}) -> f32 { return length(a - b); }
fn lw_ieee_normalize_${type}(a: ${type}) -> ${type} { return a / length(a); }

fn lw_ieee_reflect_${type}(a: ${type}, normal: ${type}) -> ${type} {
  return a - 2.0 * dot(normal, a) * normal;
}

fn lw_ieee_faceForward_${type}(a: ${type}, b: ${type}, c: ${type}) -> ${type} {
  return select(-a, a, dot(b, c) < 0.0);
}

fn lw_ieee_refract_${type}(a: ${type}, normal: ${type}, ratio: f32) -> ${type} {
  let along = dot(normal, a);
  let k = 1.0 - ratio * ratio * (1.0 - along * along);
  return select(ratio * a - (ratio * along + sqrt(k)) * normal, ${type}(), k < 0.0);
}`;
}

/** An operator's name has both operands' types. */
function matrix(columns: number, rows: number): string {
  const [type, column, row] = [`mat${columns}x${rows}f`, `vec${rows}f`, `vec${columns}f`];
  const declare = (name: string, left: string, right: string, result: string, value: string) =>
    `fn lw_ieee_${name}_${left}_${right}(a: ${left}, b: ${right}) -> ${result} { return ${value}; }`;
  const byColumn = (part: (k: number) => string) => built(type, columns, part);
  return [
    declare("add", type, type, type, byColumn((k) => `a[${k}] + b[${k}]`)),
    declare("sub", type, type, type, byColumn((k) => `a[${k}] - b[${k}]`)),
    declare("mul", type, "f32", type, byColumn((k) => `a[${k}] * b`)),
    declare("mul", "f32", type, type, "b * a"),
    declare("mul", type, row, column, listOf(columns, (k) => `a[${k}] * b[${k}]`).join(" + ")),
    declare("mul", column, type, row, built(row, columns, (k) => `dot(a, b[${k}])`)),
    ...SIZES.map((count) => {
      const [right, result] = [`mat${count}x${columns}f`, `mat${count}x${rows}f`];
      return declare("mul", type, right, result, built(result, count, (k) => `a * b[${k}]`));
    }),
  ].join("\n");
}

/**
 * WGSL's operators and builtins on vectors and matrices of f32, for a reproducible target.
 *
 * Method:  the specification's own formula for each. Each operation rounds once, and sums run from
 *          the first term to the last. Determinants expand along the first column.
 */
export const floatShapes: Module = () => `
${[1, ...SIZES].map(parts).join("\n")}
${SIZES.map(geometry).join("\n")}
${SIZES.flatMap((columns) => SIZES.map((rows) => matrix(columns, rows))).join("\n")}

fn lw_ieee_cross_vec3f(a: vec3f, b: vec3f) -> vec3f { return a.yzx * b.zxy - a.zxy * b.yzx; }

fn lw_ieee_determinant_mat2x2f(m: mat2x2f) -> f32 { return m[0].x * m[1].y - m[0].y * m[1].x; }
fn lw_ieee_determinant_mat3x3f(m: mat3x3f) -> f32 { return dot(m[0], cross(m[1], m[2])); }

fn lw_ieee_determinant_mat4x4f(m: mat4x4f) -> f32 {
  let minors = vec4f(
    ${
  ["yzw", "xzw", "xyw", "xyz"].map((rows) =>
    `determinant(mat3x3f(m[1].${rows}, m[2].${rows}, m[3].${rows})),`
  ).join("\n    ")
}
  );
  let terms = m[0] * minors;
  return terms.x - terms.y + terms.z - terms.w;
}
`;
