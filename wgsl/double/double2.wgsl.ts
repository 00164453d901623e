import { type Module, wgsl } from "../template.ts";

const operator = (name: string): string => `
fn double2_${name}(a: double2, b: double2) -> double2 {
  return double2(d${name}(a.x, b.x), d${name}(a.y, b.y));
}

fn double2_${name}_scalar(a: double2, s: double) -> double2 { return double2_${name}(a, double2(s, s)); }
fn double2_scalar_${name}(s: double, a: double2) -> double2 { return double2_${name}(double2(s, s), a); }`;

const comparison = (name: string): string => `
fn double2_${name}(a: double2, b: double2) -> bool2 {
  return bool2(d${name}(a.x, b.x), d${name}(a.y, b.y));
}`;

/** Pairs of doubles. Each component is computed as the scalar routine of the same name does. */
export const double2: Module = () =>
  wgsl`
alias bool2 = vec2<bool>;

fn make_double2(x: double, y: double) -> double2 { return double2(x, y); }

fn double2_select(mask: bool2, l: double2, r: double2) -> double2 {
  return double2(lw_double_select(r.x, l.x, mask.x), lw_double_select(r.y, l.y, mask.y));
}
${["add", "sub", "mul", "div"].map(operator).join("\n")}
${["lt", "le", "gt", "ge", "eq", "ne"].map(comparison).join("\n")}
`;
