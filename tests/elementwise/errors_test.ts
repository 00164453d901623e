import assert from "node:assert/strict";
import { cast, math, openGpu } from "../../mod.ts";
import { testOnGpu } from "../support/gpus.ts";

const refuses = (call, name, message) => assert.throws(call, { name, message });

testOnGpu("mismatched lengths and types name the values and change nothing", async (gpu) => {
  using x = gpu.upload(Float32Array.of(1, 2, 3, 4));
  refuses(
    () => math.add(x, gpu.alloc("f32", 5), x),
    "RangeError",
    /2 of math.add has length 5.* 4/,
  );
  refuses(() => math.neg(x, gpu.alloc("f32", 3)), "RangeError", /out of math.neg has length 3.* 4/);
  refuses(() => math.add(x, gpu.alloc("f64", 4), x), "TypeError", /2 of math.add.* f32; got f64/);
  refuses(
    () => math.add(1, gpu.alloc("i32", 4)),
    "TypeError",
    /2 of math.add.* f32 or f64; got i32/,
  );
  refuses(() => math.lt(x, 1, x), "TypeError", /out of math.lt.* u32; got f32/);
  refuses(() => cast.double2int_rn(x), "TypeError", /cast.double2int_rn.* f64; got f32/);
  refuses(() => cast.float2int_rn(x, x), "TypeError", /out of cast.float2int_rn.* i32; got f32/);
  refuses(
    () => math.neg(x.subarray(1), x.subarray(0, 3)),
    "RangeError",
    /0 to 12.*overlaps.*4 to 16/,
  );
  assert.deepEqual([...await x.read()], [1, 2, 3, 4]);
});

testOnGpu("operands that are not arrays or numbers are refused", (gpu) => {
  using x = gpu.alloc("f32", 2);
  refuses(() => math.add(1, 2), "TypeError", /needs a GpuArray.*got 1, 2/);
  refuses(() => math.sqrt(Float32Array.of(1)), "TypeError", /needs a GpuArray.*Float32Array/);
  refuses(() => math.add(x, Float32Array.of(1, 2)), "TypeError", /gpu.upload/);
  refuses(() => math.add(x), "TypeError", /Operand 2.*got undefined/);
  refuses(() => math.add(x, "1"), "TypeError", /got "1"/);
  refuses(() => math.add(x, 1n), "TypeError", /must be a number; got 1n/);
  refuses(() => math.neg(x, null), "TypeError", /out of math.neg.*got null/);
  refuses(() => cast.hiloint2double(gpu.alloc("i32", 2), 0.5), "RangeError", /integer.*got 0.5/);
});

testOnGpu("disposed arrays and another device's arrays are refused", async (gpu) => {
  using other = await openGpu();
  using x = gpu.alloc("f32", 2);
  refuses(() => math.add(x, other.alloc("f32", 2)), "TypeError", /another Gpu/);
  const gone = gpu.alloc("f32", 2);
  gone[Symbol.dispose]();
  refuses(() => math.add(x, gone), "TypeError", /Operand 2 of math.add has been disposed/);
  refuses(() => math.neg(x, gone), "TypeError", /out of math.neg has been disposed/);
});
