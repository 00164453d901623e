// The names that WGSL keeps for itself, from the specification's lists of keywords, reserved words
// and predeclared objects, with the 64-bit types that Deno adds.

const KEYWORDS = `alias break case const const_assert continue continuing default diagnostic discard
  else enable false fn for if let loop override requires return struct switch true var while`;

const RESERVED = `NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto
  await become cast catch class co_await co_return co_yield coherent column_major common compile
  compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype delete
  demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough
  filter final finally friend from fxgroup get goto groupshared highp impl implements import inline
  instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable
  namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null
  nullptr of operator package packoffset partition pass patch pixelfragment precise precision
  premerge priv protected pub public readonly ref regardless register reinterpret_cast require
  resource restrict self set shared sizeof smooth snorm static static_assert static_cast std
  subroutine super target template this thread_local throw trait try type typedef typeid typename
  typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with
  writeonly yield`;

const FUNCTIONS = `abs acos acosh all any arrayLength asin asinh atan atan2 atanh bitcast ceil clamp
  cos cosh countLeadingZeros countOneBits countTrailingZeros cross degrees determinant distance dot
  dot4I8Packed dot4U8Packed exp exp2 extractBits faceForward firstLeadingBit firstTrailingBit floor
  fma fract frexp insertBits inverseSqrt ldexp length log log2 max min mix modf normalize pow
  quantizeToF16 radians reflect refract reverseBits round saturate select sign sin sinh smoothstep
  sqrt step tan tanh transpose trunc storageBarrier workgroupBarrier workgroupUniformLoad
  atomicLoad atomicStore atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor
  atomicExchange atomicCompareExchangeWeak subgroupAdd subgroupExclusiveAdd subgroupInclusiveAdd
  subgroupAll subgroupAnd subgroupAny subgroupBallot subgroupBroadcast subgroupBroadcastFirst
  subgroupElect subgroupMax subgroupMin subgroupMul subgroupExclusiveMul subgroupInclusiveMul
  subgroupOr subgroupShuffle subgroupShuffleDown subgroupShuffleUp subgroupShuffleXor subgroupXor
  quadBroadcast quadSwapDiagonal quadSwapX quadSwapY textureBarrier textureDimensions textureGather
  textureGatherCompare textureLoad textureNumLayers textureNumLevels textureNumSamples textureSample
  textureSampleBias textureSampleCompare textureSampleCompareLevel textureSampleGrad
  textureSampleLevel textureSampleBaseClampToEdge textureStore`;

const ENUMERANTS = "function private workgroup uniform storage read write read_write";

const setOf = (list: string): Set<string> => new Set(list.split(/\s+/));
const reservedWords = setOf(`${KEYWORDS} ${RESERVED}`);
const builtins = setOf(`${FUNCTIONS} ${ENUMERANTS}`);

const BUILTIN_TYPE =
  /^(bool|[fiu](32|64)|f16|array|atomic|ptr|sampler|vec[234][fhiu]?|mat[234]x[234][fh]?)$/;
const BUILTIN_FAMILY =
  /^((un)?pack[24]x(8|16|[IU]8)(snorm|unorm|float|Clamp)?|(dpdx|dpdy|fwidth)(Coarse|Fine)?)$/;

export function isReservedWord(name: string): boolean {
  return reservedWords.has(name);
}

export function isBuiltinType(name: string): boolean {
  return BUILTIN_TYPE.test(name);
}

export function isBuiltin(name: string): boolean {
  return builtins.has(name) || isBuiltinType(name) || BUILTIN_FAMILY.test(name);
}

export const BUILTIN_NAMES: readonly string[] = [...setOf(FUNCTIONS)];

/** The library's types that no program may replace. Types added since then yield to a user's own. */
const KEPT_TYPE =
  /^(double[24]?|bool2|u?longlong|thread_group|thread_block_tile_([1248]|16|32)|curandState(_t|(XORWOW|MRG32k3a|Philox4_32_10)_t)?)$/;

function isKeptType(name: string): boolean {
  return KEPT_TYPE.test(name);
}

export function isTypeName(name: string): boolean {
  return isBuiltinType(name) || isKeptType(name) || name === "double3";
}

/** Other languages' types, with WGSL's for each. */
export const C_TYPES: ReadonlyMap<string, string> = new Map(Object.entries({
  float: "f32",
  float2: "vec2f",
  float3: "vec3f",
  float4: "vec4f",
  number: "double",
  int: "i32",
  uint: "u32",
  unsigned: "u32",
  size_t: "u32",
  long: "longlong",
  int32_t: "i32",
  uint32_t: "u32",
  int64_t: "longlong",
  uint64_t: "ulonglong",
  boolean: "bool",
}));

/** Why `name` cannot be declared at module scope, if it cannot. */
export function moduleNameFault(name: string): string | undefined {
  if (isReservedWord(name)) return `"${name}" is a reserved word in WGSL`;
  if (isBuiltin(name)) return `"${name}" would replace a WGSL builtin`;
  if (isKeptType(name)) return `"${name}" would replace a library type`;
}

export function isIdentifier(name: string): boolean {
  return /^(?!_$|__)[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name);
}

const MAX_NAME_LENGTH = 255;

/** Why `name`, which comes from JavaScript, cannot be declared in `scope`, if it cannot. */
export function nameFault(
  name: string,
  scope: "module" | "function" | "member",
): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return `a name has at most ${MAX_NAME_LENGTH} characters`;
  if (!isIdentifier(name)) {
    return "a name is letters, digits and _, starts with no digit or __, and is not _ alone";
  }
  // A function's own name hides a builtin function only from the user's own code.
  const isHarmless = scope === "member" ||
    (scope === "function" && !isBuiltinType(name) && !isKeptType(name));
  return isHarmless && !isReservedWord(name) ? undefined : moduleNameFault(name);
}

/** `stem`, lengthened until it occurs nowhere in `text`. Names built on it cannot collide. */
export function unusedStem(stem: string, text: string): string {
  if (!text.includes(stem)) return stem;
  const taken = new Set(text.match(new RegExp(`${stem}\\d+_`, "g")));
  let count = 1;
  while (taken.has(`${stem}${count}_`)) count++;
  return `${stem}${count}_`;
}
