import { mathCases } from "./cases/math.ts";
import { testDigests } from "./digests.ts";

testDigests(mathCases("f32"), 20);
