import { FUNCTION_NAMES } from "../../tools/accuracy/functions.ts";
import { testOnVectors } from "./cases.ts";

testOnVectors("f64", FUNCTION_NAMES);
