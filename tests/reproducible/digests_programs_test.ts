import { PROGRAM_CASES } from "./cases/programs.ts";
import { testDigests } from "./digests.ts";

testDigests(PROGRAM_CASES, 7);
