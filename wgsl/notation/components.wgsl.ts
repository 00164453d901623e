import { double } from "../constants.ts";
import type { Module } from "../template.ts";

/** The geometry of vectors of `size` doubles. With `prefix`, its operations are the contracted ones. */
function geometry(size: number, prefix: "" | "contracted_"): string {
  const type = `double${size}`;
  const name = `lw_${prefix}${type}`;
  const [add, sub, mul, div] = ["add", "sub", "mul", "div"].map((operation) =>
    `${prefix && `lw_${prefix}`}d${operation}`
  );
  const components = [..."xyzw"].slice(0, size);
  const each = (text: (component: string) => string) =>
    `${type}(${components.map(text).join(", ")})`;
  const cross = (p: string, q: string) => `${sub}(${mul}(a.${p}, b.${q}), ${mul}(a.${q}, b.${p}))`;
  return `
fn ${name}_dot(a: ${type}, b: ${type}) -> double {
  return ${
    components.map((k) => `${mul}(a.${k}, b.${k})`).reduce((sum, term) => `${add}(${sum}, ${term})`)
  };
}

fn ${name}_length(a: ${type}) -> double { return dsqrt(${name}_dot(a, a)); }

fn ${name}_distance(a: ${type}, b: ${type}) -> double {
  return ${name}_length(${each((k) => `${sub}(a.${k}, b.${k})`)});
}

fn ${name}_normalize(a: ${type}) -> ${type} {
  let size = ${name}_length(a);
  return ${each((k) => `${div}(a.${k}, size)`)};
}

fn ${name}_reflect(a: ${type}, normal: ${type}) -> ${type} {
  let twice = ${mul}(${double(2)}, ${name}_dot(normal, a));
  return ${each((k) => `${sub}(a.${k}, ${mul}(twice, normal.${k}))`)};
}
${
    size !== 3 ? "" : `
fn ${name}_cross(a: double3, b: double3) -> double3 {
  return double3(${cross("y", "z")}, ${cross("z", "x")}, ${cross("x", "y")});
}`
  }`;
}

/**
 * Vectors of doubles. Each operation rounds once, and sums run from x to w, so the results are
 * those of the same formulas in JavaScript. A `double3` is 24 bytes, as in CUDA.
 */
export const doubleVectors: Module = () => `
struct double3 { x: double, y: double, z: double }

fn make_double3(x: double, y: double, z: double) -> double3 { return double3(x, y, z); }
fn make_double4(x: double, y: double, z: double, w: double) -> double4 { return double4(x, y, z, w); }
${[2, 3, 4].map((size) => geometry(size, "") + geometry(size, "contracted_")).join("\n")}
`;
