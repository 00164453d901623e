// Settles whether an f32 function is correctly rounded. The sweep's reference decides most
// arguments, and MPFR those that are near a tie.

import { DeviceArray } from "../../src/gpu/array.ts";
import { contextOf, type Gpu } from "../../src/gpu/gpu.ts";
import { shader, WORKGROUP_SIZE } from "../../src/run/shader.ts";
import { f64 } from "../../wgsl/constants.ts";
import { routineOf } from "../math/mod.ts";
import { expectedOf } from "./exact.ts";
import type { Trial } from "./measure.ts";
import { INPUTS_PER_THREAD, judging } from "./sweep.wgsl.ts";

/** In ulps. The reference is good to about 2^-16. */
const NEAR = 2 ** -14;
const EACH_DISPATCH = 2 ** 24;
/** As many as fall near a tie in 2^24, sixteen times over. */
const MOST_DOUBTS = 2 ** 15;
const GUARD_BITS = 80;

const doubtsShader = shader((_, name: string) => ({
  label: `the ties of ${name}`,
  params: { first: "u32", stride: "u32" },
  arrays: {
    count: { type: "atomic<u32>", access: "read_write" },
    doubts: { type: "vec2u", access: "read_write" },
  },
  declarations: judging(name, 0),
  main: `
  let thread = group * ${WORKGROUP_SIZE}u + local_index;
  for (var k = 0u; k < ${INPUTS_PER_THREAD}u; k++) {
    let bits = (params.first + k * ${EACH_DISPATCH / INPUTS_PER_THREAD}u + thread) * params.stride;
    let result = bitcast<u32>(${routineOf(name, "f32")}(bitcast<f32>(bits)));
    if (!(error_of(bits, result) < ${f64(0.5 - NEAR)})) {
      doubts[min(atomicAdd(&count[0], 1u), ${MOST_DOUBTS - 1}u)] = vec2u(bits, result);
    }
  }`,
}));

/**
 * Tries `name` on every bit pattern, and gives each result that the reference cannot call right,
 * beside MPFR's.
 */
export async function* doubtful(gpu: Gpu, name: string): AsyncGenerator<Trial> {
  const context = contextOf(gpu);
  const groups = EACH_DISPATCH / INPUTS_PER_THREAD / WORKGROUP_SIZE;
  // An odd stride reaches each pattern once, and this one spreads a dense run of ties.
  const stride = 0x9e3779b1;
  using doubts = DeviceArray.allocate(context, "f32", 2 * MOST_DOUBTS);
  for (let first = 0; first < 2 ** 32; first += EACH_DISPATCH) {
    using count = DeviceArray.allocate(context, "u32", 1, { zeroed: true });
    context.dispatch(doubtsShader(name), groups, { first, stride, count, doubts });
    const [[length], found] = await Promise.all([count.read(), doubts.read()]);
    if (length > MOST_DOUBTS) throw new Error(`${name} is in doubt at ${length} of 2^24 arguments`);
    for (let k = 0; k < length; k++) {
      const [x, actual] = found.subarray(2 * k);
      yield { x, actual, ...expectedOf(name, "f32", [x], GUARD_BITS)[0] };
    }
  }
}
