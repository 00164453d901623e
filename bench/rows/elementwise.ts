import assert from "node:assert/strict";
import { cast, double2, type Gpu, type GpuArray, math } from "../../mod.ts";
import { bytesOf, viewAs } from "../../src/gpu/types.ts";
import type { ElementType } from "../../src/core/values.ts";
import { doubleBits } from "../../wgsl/constants.ts";
import { type Area, portably, type Row } from "../row.ts";

const PERIOD = 4096;

type Call = (...arrays: GpuArray[]) => unknown;

/** A call, its types (inputs, then the output) and its result in JavaScript. */
type Case = [name: string, call: unknown, types: ElementType[], exact: (...x: number[]) => number];

/** One period of an operand: positive numbers, with fractions where the type has them. */
function period(type: ElementType, operand: number) {
  const values = viewAs(type, new ArrayBuffer(PERIOD * bytesOf(type)));
  for (let k = 0; k < PERIOD; k++) {
    const value = 1 + (k * (operand + 1) * Math.SQRT2 * 100) % 1000;
    values[k] = /^[iu]64/.test(type) ? BigInt(Math.floor(value)) : value;
  }
  return values;
}

/** Repeats the first period of `array` over all of it. */
function repeat(gpu: Gpu, { buffer, length, type }: GpuArray): void {
  const [bytes, first] = [length * bytesOf(type), PERIOD * bytesOf(type)];
  const spare = gpu.alloc("u32", bytes / 8);
  const encoder = gpu.device.createCommandEncoder();
  for (let done = first; done < bytes; done *= 2) {
    encoder.copyBufferToBuffer(buffer, 0, spare.buffer, 0, done);
    encoder.copyBufferToBuffer(spare.buffer, 0, buffer, done, done);
  }
  gpu.device.queue.submit([encoder.finish()]);
  spare[Symbol.dispose]();
}

function row([name, call, types, exact]: Case): Row {
  return {
    name,
    peer: "copy",
    target: 0.9,
    prepare(gpu, bytes, cleanup) {
      const length = bytes / Math.max(...types.map(bytesOf));
      const arrays = types.map((type) => cleanup.use(gpu.alloc(type, length)));
      const periods = types.slice(0, -1).map(period);
      periods.forEach((values, k) => {
        arrays[k].subarray(0, PERIOD).write(values);
        repeat(gpu, arrays[k]);
      });
      return {
        amount: length * types.reduce((sum, type) => sum + bytesOf(type), 0),
        run: () => (call as Call)(...arrays),
        async check() {
          const results = await arrays.at(-1)!.subarray(-PERIOD).read();
          for (let k = 0; k < PERIOD; k++) {
            assert.equal(Number(results[k]), exact(...periods.map((values) => Number(values[k]))));
          }
        },
      };
    },
  };
}

const same = (x: number): number => x;
const toNearest = (x: number): number => x % 2 === 0.5 ? x - 0.5 : Math.round(x);
const toHalfDown = (x: number): number => x - x % 2 ** (Math.floor(Math.log2(x)) - 10);
const toFloatDown = (x: number): number => x - x % 2 ** (Math.floor(Math.log2(x)) - 23);

const CASTS: Case[] = ([
  ["float2int_rn", ["f32", "i32"], toNearest],
  ["float2uint_ru", ["f32", "u32"], Math.ceil],
  ["float2ll_rd", ["f32", "i64"], Math.floor],
  ["float2half_rn", ["f32", "f16"], Math.f16round],
  ["float2half_rd", ["f32", "f16"], toHalfDown],
  ["half2float", ["f16", "f32"], same],
  ["float2double", ["f32", "f64"], same],
  ["double2float_rn", ["f64", "f32"], Math.fround],
  ["double2float_rd", ["f64", "f32"], toFloatDown],
  ["double2int_rz", ["f64", "i32"], Math.trunc],
  ["double2ll_rn", ["f64", "i64"], toNearest],
  ["int2float_rn", ["i32", "f32"], same],
  ["int2float_ru", ["i32", "f32"], same],
  ["uint2double_rn", ["u32", "f64"], same],
  ["ll2float_rn", ["i64", "f32"], same],
  ["ll2double_rd", ["i64", "f64"], same],
  ["double_as_longlong", ["f64", "i64"], (x: number) => Number(doubleBits(x))],
] as const).map(([name, types, exact]) => [`cast.${name}`, cast[name], [...types], exact]);

const DOUBLES: Case[] = [
  ["double2.add", double2.add, ["f64", "f64", "f64"], (x, y) => x + y],
  ["double2.mul", double2.mul, ["f64", "f64", "f64"], (x, y) => x * y],
  ["double2.div", double2.div, ["f64", "f64", "f64"], (x, y) => x / y],
  ["double2.mul by a pair", (x: never, out: never) => double2.mul(x, [0.1, 0.1], out), [
    "f64",
    "f64",
  ], (x) => x * 0.1],
  ["double2.lt", double2.lt, ["f64", "f64", "u32"], (x, y) => Number(x < y)],
  ["double2.select", double2.select, ["u32", "f64", "f64", "f64"], (_, l) => l],
  ["math.fma f64", (x: never, z: never, out: never) => math.fma(x, 4, z, out), [
    "f64",
    "f64",
    "f64",
  ], (x, z) => x * 4 + z],
  ["math.sqrt f64", math.sqrt, ["f64", "f64"], Math.sqrt],
];

const FLOATS: Case[] = [
  ["math.add f32", math.add, ["f32", "f32", "f32"], (x, y) => Math.fround(x + y)],
  ["math.mul f32", math.mul, ["f32", "f32", "f32"], (x, y) => Math.fround(x * y)],
  ["math.div f32", math.div, ["f32", "f32", "f32"], (x, y) => Math.fround(x / y)],
];

const hasWideType = ([, , types]: Case): boolean => types.some((type) => bytesOf(type) === 8);

/** Casts and arithmetic, in bytes read and written, beside a CUDA copy. */
export const elementwise: Area = {
  name: "elementwise",
  unit: "GB/s",
  peers: ["copy"],
  rows: [
    ...[...CASTS, ...DOUBLES, ...FLOATS].map(row),
    ...[...CASTS.filter(hasWideType), ...DOUBLES].map((each) => portably(row(each))),
  ],
};
