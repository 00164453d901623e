import { ARRAY_CASES } from "./cases/arrays.ts";
import { testDigests } from "./digests.ts";

testDigests(ARRAY_CASES, 12);
