package ssa

// OpInfo is a row of the table of operations.
type OpInfo struct {
	Name string
	// Signature has a letter for each argument, a colon, and one for the result:
	//
	//	v Boxed   p Ptr     b Bool   w 64 bits in an integer register
	//	i integer f float   n either r a root   a anything   - nothing
	//	= the same width and class as the result, or as the first argument if the result is a Bool
	//
	// A * repeats the letter before it, and a ? makes it optional.
	Signature   string
	Effects     Effects
	Commutative bool
	// Generic names the runtime function that does the operation on any values, where the
	// function takes just the operation's arguments.
	Generic string
}

var (
	pinned    = Effects{Traits: Pinned}
	allocates = Effects{Traits: Allocates | Pinned}
	leaves    = Effects{HeapAll, HeapAll, NoReturn | Throws}
)

func pure(name, signature string) OpInfo { return OpInfo{Name: name, Signature: signature} }

func commutative(name, signature string) OpInfo {
	return OpInfo{Name: name, Signature: signature, Commutative: true}
}

func effect(name, signature string, e Effects) OpInfo {
	return OpInfo{Name: name, Signature: signature, Effects: e}
}

func generic(name, signature, function string) OpInfo {
	return OpInfo{Name: name, Signature: signature, Effects: AnyEffects, Generic: function}
}

var ops = [opCount]OpInfo{
	OpNop:    pure("nop", ":-"),
	OpCopy:   pure("copy", "a:a"),
	OpPhi:    effect("phi", "=*:a", pinned),
	OpParam:  effect("param", ":a", pinned),
	OpResult: effect("result", "a:a", pinned),
	OpConst:  pure("const", ":a"),
	OpAddr:   pure("addr", ":w"),
	OpSlot:   pure("slot", ":w"),

	OpAdd:           commutative("add", "==:n"),
	OpSub:           pure("sub", "==:n"),
	OpMul:           commutative("mul", "==:n"),
	OpDiv:           pure("div", "==:n"),
	OpDivU:          pure("divu", "==:i"),
	OpRem:           pure("rem", "==:i"),
	OpRemU:          pure("remu", "==:i"),
	OpMulHigh:       commutative("mulhigh", "ww:w"),
	OpMulHighU:      commutative("mulhighu", "ww:w"),
	OpNeg:           pure("neg", "=:n"),
	OpAnd:           commutative("and", "==:i"),
	OpOr:            commutative("or", "==:i"),
	OpXor:           commutative("xor", "==:i"),
	OpNot:           pure("not", "=:i"),
	OpShl:           pure("shl", "=i:i"),
	OpShr:           pure("shr", "=i:i"),
	OpSar:           pure("sar", "=i:i"),
	OpRotateRight:   pure("ror", "=i:i"),
	OpLeadingZeros:  pure("clz", "=:i"),
	OpTrailingZeros: pure("ctz", "=:i"),
	OpOnesCount:     pure("popcount", "=:i"),
	OpReverseBytes:  pure("bswap", "=:i"),

	OpSqrt:      pure("sqrt", "=:f"),
	OpAbs:       pure("abs", "=:f"),
	OpMin:       commutative("min", "==:f"),
	OpMax:       commutative("max", "==:f"),
	OpFloor:     pure("floor", "=:f"),
	OpCeil:      pure("ceil", "=:f"),
	OpTrunc:     pure("trunc", "=:f"),
	OpRoundEven: pure("roundeven", "=:f"),

	OpFusedMulAdd: pure("fma", "===:f"),

	OpEq:     commutative("eq", "n=:b"),
	OpNe:     commutative("ne", "n=:b"),
	OpLt:     pure("lt", "n=:b"),
	OpLe:     pure("le", "n=:b"),
	OpLtU:    pure("ltu", "i=:b"),
	OpLeU:    pure("leu", "i=:b"),
	OpSelect: pure("select", "b==:a"),

	OpSignExtend:  pure("sext", "i:i"),
	OpZeroExtend:  pure("zext", "i:w"),
	OpNarrow:      pure("narrow", "w:i"),
	OpIntToFloat:  pure("itof", "i:f"),
	OpFloatToInt:  pure("ftoi", "f:i"),
	OpFloatResize: pure("fresize", "f:f"),
	OpFloatToJS:   pure("ftojs", "f:i"),
	OpBitcast:     pure("bitcast", "n:n"),
	OpAddress:     effect("address", "r:w", pinned),
	OpPointer:     effect("pointer", "w:r", pinned),
	OpTag:         pure("tag", "p:v"),
	OpUntag:       pure("untag", "v:p"),

	OpLoad:  pure("load", "wi?:n"),
	OpStore: pure("store", "nwi?:-"),

	OpCall:         pure("call", "a*:a"),
	OpCallIndirect: pure("callindirect", "wa*:a"),
	OpSyscall:      effect("syscall", "wwwwwww:w", Effects{HeapAll, HeapAll, Required}),
	OpFramePointer: effect("fp", ":w", pinned),
	OpStackPointer: effect("sp", ":w", pinned),
	OpResume:       effect("resume", "ww:-", leaves),
	OpSwitchStack:  effect("switchstack", "ww:-", leaves),
	OpLoadVector:   effect("loadvector", "w:f", Effects{Reads: HeapAll, Traits: Pinned}),
	OpStoreVector:  effect("storevector", "wf:-", Effects{Writes: HeapAll, Traits: Required}),
	OpVector:       pure("vector", "n*:n"),
	OpVectorLoop:   effect("vectorloop", "wa*:-", Effects{HeapAll, HeapAll, Required}),
	OpCPUID:        effect("cpuid", "i:a", pinned),
	OpStatement:    effect("statement", ":-", Effects{Traits: Required | Pinned}),

	OpGetLocal: effect("getlocal", ":a", pinned),
	OpSetLocal: effect("setlocal", "a:-", Effects{Traits: Required}),

	OpRefine:  pure("refine", "v:v"),
	OpCast:    pure("cast", "p:p"),
	OpNewCell: effect("newcell", "i:p", allocates),
	OpBarrier: effect("barrier", "pw:-", Effects{Traits: Required}),

	OpBox:     pure("box", "n:v"),
	OpUnbox:   pure("unbox", "v:n"),
	OpFits:    pure("fits", "v:b"),
	OpString:  pure("string", ":v"),
	OpBigInt:  pure("bigint", ":v"),
	OpBuiltin: pure("builtin", ":v"),

	OpCallee:        effect("callee", ":p", pinned),
	OpThis:          effect("this", ":v", pinned),
	OpNewTarget:     effect("newtarget", ":v", pinned),
	OpArgument:      effect("argument", ":v", pinned),
	OpArgumentCount: effect("argumentcount", ":v", pinned),
	OpRestArguments: effect("rest", ":v", allocates),

	OpNewScope:     effect("newscope", "p:p", allocates),
	OpParentScope:  pure("parentscope", "p:p"),
	OpClosureScope: pure("closurescope", "p:p"),
	OpLoadVar:      effect("loadvar", "p?:a", Effects{Reads: HeapVariable}),
	OpStoreVar:     effect("storevar", "ap?:-", Effects{Writes: HeapVariable}),
	OpCheckInit:    effect("checkinit", "v:v", Effects{Traits: Throws | Allocates}),

	OpGetGlobal: effect("getglobal", ":v", AnyEffects),
	OpSetGlobal: effect("setglobal", "v:-", AnyEffects),

	OpNewClosure: effect("newclosure", "p:v", allocates),
	OpNewObject:  effect("newobject", "v*:v", allocates),
	OpNewArray:   effect("newarray", "v*:v", allocates),

	OpMakeClass:     generic("makeclass", "vv:v", "lang.MakeClass"),
	OpDefineMethod:  effect("definemethod", "vv:-", AnyEffects),
	OpGetPrototype:  generic("getprototype", "v:v", "lang.PrototypeOf"),
	OpGetSuper:      effect("getsuper", "vv:v", AnyEffects),
	OpSloppyThis:    {Name: "sloppythis", Signature: "v:v", Effects: allocates, Generic: "lang.SloppyThis"},
	OpRequireObject: effect("requireobject", "v:-", Effects{Traits: Throws | Allocates}),

	OpGetProp:    effect("getprop", "v:v", AnyEffects),
	OpSetProp:    effect("setprop", "vv:-", AnyEffects),
	OpDefineProp: effect("defineprop", "vv:-", AnyEffects),
	OpGetElem:    generic("getelem", "vv:v", "core.GetElement"),
	OpSetElem:    effect("setelem", "vvv:-", AnyEffects),

	OpCallJS:    effect("calljs", "vvv*:v", AnyEffects),
	OpConstruct: effect("construct", "vvv*:v", AnyEffects),
	OpSuspend:   effect("suspend", "vv:v", Effects{HeapAll, HeapAll, Allocates | CallsUnknown}),

	OpJSAdd:     generic("js.add", "vv:v", "core.Add"),
	OpJSSub:     generic("js.sub", "vv:v", "core.Sub"),
	OpJSMul:     generic("js.mul", "vv:v", "core.Mul"),
	OpJSDiv:     generic("js.div", "vv:v", "core.Div"),
	OpJSMod:     generic("js.mod", "vv:v", "core.Mod"),
	OpJSPow:     generic("js.pow", "vv:v", "core.Pow"),
	OpJSAnd:     generic("js.and", "vv:v", "core.BitAnd"),
	OpJSOr:      generic("js.or", "vv:v", "core.BitOr"),
	OpJSXor:     generic("js.xor", "vv:v", "core.BitXor"),
	OpJSShl:     generic("js.shl", "vv:v", "core.Shl"),
	OpJSSar:     generic("js.sar", "vv:v", "core.Sar"),
	OpJSShr:     generic("js.shr", "vv:v", "core.Shr"),
	OpJSNeg:     generic("js.neg", "v:v", "core.Neg"),
	OpJSNot:     generic("js.not", "v:v", "core.BitNot"),
	OpJSInc:     generic("js.inc", "v:v", "core.Inc"),
	OpJSDec:     generic("js.dec", "v:v", "core.Dec"),
	OpToNumeric: generic("tonumeric", "v:v", "core.ToNumeric"),
	OpToNumber:  generic("tonumber", "v:v", "core.Plus"),
	OpToString:  generic("tostring", "v:v", "core.ToString"),
	OpConcat:    effect("concat", "v*:v", Effects{Traits: Allocates | Throws}),
	OpTypeOf:    {Name: "typeof", Signature: "v:v", Generic: "core.TypeOf"},

	OpJSLt:            generic("js.lt", "vv:b", "core.Less"),
	OpJSLe:            generic("js.le", "vv:b", "core.LessEqual"),
	OpJSGt:            generic("js.gt", "vv:b", "core.Greater"),
	OpJSGe:            generic("js.ge", "vv:b", "core.GreaterEqual"),
	OpLooseEq:         generic("looseeq", "vv:b", "core.LooseEqual"),
	OpStrictEq:        {Name: "stricteq", Signature: "vv:b", Effects: Effects{Traits: Allocates}, Generic: "core.StrictEqual"},
	OpInstanceOf:      generic("instanceof", "vv:b", "core.InstanceOf"),
	OpIn:              generic("in", "vv:b", "core.In"),
	OpTruthy:          {Name: "truthy", Signature: "v:b", Generic: "core.Truthy"},
	OpHasKnown:        pure("hasknown", "v:b"),
	OpExpect:          pure("expect", "vv*:b"),
	OpIsNullish:       pure("isnullish", "v:b"),
	OpIteratesByIndex: {Name: "iteratesbyindex", Signature: "v:b", Effects: Effects{Reads: HeapAll, Traits: Allocates}, Generic: "core.IteratesByIndex"},
}
