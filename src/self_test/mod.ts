export { type PartReport, selfTest, type SelfTestReport } from "./self_test.ts";
