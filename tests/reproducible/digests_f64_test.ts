import { mathCases } from "./cases/math.ts";
import { testDigests } from "./digests.ts";

testDigests(mathCases("f64"), 20);
