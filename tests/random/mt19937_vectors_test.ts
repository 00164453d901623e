import { testHostVectors } from "../support/host_vectors.ts";

testHostVectors("MT19937", 142);
