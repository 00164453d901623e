import "./array_calls.ts";

export type { Arithmetic } from "./arithmetic.ts";
export { cast } from "./cast.ts";
export type {
  Conversion,
  CudaTypes,
  NamedConversions,
  Reinterpretations,
  RoundingFamily,
  RoundingMode,
} from "./cast.ts";
export { double2 } from "./double2.ts";
export type { Double2Call, Double2Calls, Double2Operand } from "./double2.ts";
export type {
  BinaryCall,
  ComparisonCall,
  FloatOperand,
  FloatType,
  TernaryCall,
  UnaryCall,
} from "./float_call.ts";
export type { MathFunctions } from "./functions.ts";
export { HybMath, type HybMathCalls } from "./hyb_math.ts";
export { map, type MapOperands, type MapOptions } from "./map.ts";
export { math } from "./math.ts";
export type { ExponentCall, PairCall, ScalingCall, SplitCall } from "./math_calls.ts";
