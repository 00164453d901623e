import { testHostVectors } from "../support/host_vectors.ts";

testHostVectors("Philox", 161);
testHostVectors("XORWOW", 101);
testHostVectors("MRG32k3a", 121);
testHostVectors("MTGP32", 141);
testHostVectors("Sobol32", 201);
testHostVectors("Sobol64", 203);
