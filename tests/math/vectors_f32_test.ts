import { FUNCTION_NAMES } from "../../tools/math/mod.ts";
import { testOnVectors } from "./cases.ts";

testOnVectors("f32", FUNCTION_NAMES);
