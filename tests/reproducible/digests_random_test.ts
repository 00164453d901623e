import { RANDOM_CASES } from "./cases/random.ts";
import { testDigests } from "./digests.ts";

testDigests(RANDOM_CASES, 30);
