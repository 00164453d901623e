import { double } from "../constants.ts";
import { type Module, type Target, wgsl } from "../template.ts";

const [ZERO, ONE, TWO, THREE] = [0, 1, 2, 3].map(double);

/** The operators under `contract`: bare ones, which a driver may fuse, where it keeps subnormals. */
function contracted(target: Target): string {
  return Object.entries({ add: "+", sub: "-", mul: "*", div: "/" }).map(([name, operator]) =>
    wgsl`
fn lw_contracted_d${name}(a: double, b: double) -> double {
#if ${target.f64 && target.subnormalsF64}
  return lw_double(lw_native(a) ${operator} lw_native(b));
#else
  return d${name}(a, b);
#endif
}`
  ).join("");
}

/**
 * WGSL's builtins on doubles.
 *
 * Method:  the specification's own formula for each, with one rounding for each operation.
 * Domain:  all doubles.
 * Error:   `sign`, `step`, `clamp` and `modf` are exact.
 */
export const doubleBuiltins: Module = (target) =>
  wgsl`
${contracted(target)}

fn lw_dfract(x: double) -> double { return dsub(x, dfloor(x)); }
fn lw_ddegrees(x: double) -> double { return dmul(x, ${double(180 / Math.PI)}); }
fn lw_dradians(x: double) -> double { return dmul(x, ${double(Math.PI / 180)}); }

// A zero or NaN comes back as it is.
fn lw_dsign(x: double) -> double {
  return lw_double_select(dcopysign(${ONE}, x), x, lw_double_is_zero(x) | disnan(x));
}

fn lw_dselect(if_false: double, if_true: double, condition: bool) -> double {
  return lw_double_select(if_false, if_true, condition);
}

fn lw_dstep(edge: double, x: double) -> double { return lw_double_select(${ZERO}, ${ONE}, dle(edge, x)); }
fn lw_dclamp(x: double, low: double, high: double) -> double { return dmin(dmax(x, low), high); }
fn lw_dsaturate(x: double) -> double { return lw_dclamp(x, ${ZERO}, ${ONE}); }

fn lw_dmix(a: double, b: double, t: double) -> double {
  return dadd(dmul(a, dsub(${ONE}, t)), dmul(b, t));
}

fn lw_dsmoothstep(low: double, high: double, x: double) -> double {
  let t = lw_dsaturate(ddiv(dsub(x, low), dsub(high, low)));
  return dmul(dmul(t, t), dsub(${THREE}, dmul(${TWO}, t)));
}

struct lw_modf_result { fract: double, whole: double }

fn lw_dmodf_parts(x: double) -> lw_modf_result {
  let parts = dmodf(x);
  return lw_modf_result(parts.x, parts.y);
}

fn lw_dlength(x: double) -> double { return dabs(x); }
fn lw_ddistance(a: double, b: double) -> double { return dabs(dsub(a, b)); }
`;
