import { testHostVectors } from "../support/host_vectors.ts";

// A seed takes a software driver seconds, so the drivers suite plays the scripts between these.
testHostVectors("MT19937", 142, 13);
