import { FUNCTION_NAMES } from "../../tools/accuracy/functions.ts";
import { testOnVectors } from "./cases.ts";

testOnVectors("f32", FUNCTION_NAMES);
