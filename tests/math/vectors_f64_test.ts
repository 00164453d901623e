import { FUNCTION_NAMES } from "../../tools/math/mod.ts";
import { testOnVectors } from "./cases.ts";
import "./iterations.ts";

testOnVectors("f64", FUNCTION_NAMES);
