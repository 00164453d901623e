import { type Module, wgsl } from "../template.ts";

/** The same bits as another type. */
export const reinterpret: Module = () =>
  wgsl`
fn float_as_int(x: f32) -> i32 { return bitcast<i32>(x); }
fn float_as_uint(x: f32) -> u32 { return bitcast<u32>(x); }
fn int_as_float(x: i32) -> f32 { return bitcast<f32>(x); }
fn uint_as_float(x: u32) -> f32 { return bitcast<f32>(x); }
fn double_as_longlong(x: double) -> longlong { return lw_ll(x.bits); }
fn longlong_as_double(x: longlong) -> double { return double(lw_ll_words(x)); }
fn double2hiint(x: double) -> i32 { return i32(x.bits.y); }
fn double2loint(x: double) -> i32 { return i32(x.bits.x); }
fn hiloint2double(hi: i32, lo: i32) -> double { return double(vec2u(u32(lo), u32(hi))); }
`;
