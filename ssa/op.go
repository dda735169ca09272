package ssa

// Op is an operation. Its row in the table gives its signature and effects.
type Op uint8

// Machine operations: all that the back end sees. Arithmetic has the width and class of its
// representation, and a comparison those of its operands. A Boxed or Ptr operand counts as a 64-bit
// integer. The upper half of a register that holds 32 bits is the back end's own business.
const (
	OpNop Op = iota // removed by ResolveCopies, like OpCopy
	OpCopy
	OpPhi    // one argument for each predecessor, in order
	OpParam  // AuxInt: its index. In the entry block, before anything that is not a parameter
	OpResult // (tuple); AuxInt: its index. Right after the call, or first in a try's normal successor
	OpConst  // AuxInt: the bits; see Normalize. Never a pointer other than nil
	OpAddr   // Aux: a symbol's name; AuxInt: an offset. I64, or Ptr for a static cell
	OpSlot   // AuxInt: an index into Func.Slots. The slot's address

	OpAdd
	OpSub
	OpMul
	OpDiv // of integers: signed, and the divisor is not 0, nor -1 under the least dividend
	OpDivU
	OpRem // integers only
	OpRemU
	OpMulHigh // the upper half of a 64-bit product
	OpMulHighU
	OpNeg
	OpAnd // And, Or and Xor also take Bools
	OpOr
	OpXor
	OpNot // flips every bit of an integer
	OpShl // the count is an integer of any width, taken modulo the result's
	OpShr
	OpSar
	OpRotateRight
	OpLeadingZeros // the width, for zero
	OpTrailingZeros
	OpOnesCount
	OpReverseBytes

	OpSqrt
	OpAbs
	OpMin // of two floats that are not NaN, where -0 is less than 0. AuxInt is 1 if neither is -0
	OpMax
	OpFloor
	OpCeil
	OpTrunc
	OpRoundEven
	OpFusedMulAdd // (x, y, z): x*y+z rounded once. Only where the runtime asks for it

	OpEq // of floats: false if either is NaN, as are Lt and Le
	OpNe
	OpLt
	OpLe
	OpLtU
	OpLeU
	OpSelect // (condition, ifTrue, ifFalse), of any representation

	OpSignExtend  // AuxInt: how many low bits of the argument count: 8, 16 or 32
	OpZeroExtend  // 32 bits to 64
	OpNarrow      // 64 bits to 32
	OpIntToFloat  // from a signed integer of either width
	OpFloatToInt  // toward zero. NaN or out of range gives the least or greatest integer, or 0 for NaN
	OpFloatResize // F32 to F64 or back
	OpFloatToJS   // ECMAScript's ToInt32 of an F64, only where the CPU has an instruction for it
	OpBitcast     // the same bits in another representation of the same width
	OpAddress     // the bits of a Ptr or Boxed as an I64. As an address it is void at the next safepoint
	OpPointer     // the Ptr or Boxed with the bits of an I64, which may be an address
	OpTag         // (Ptr) to Boxed; AuxInt: the 16-bit tag
	OpUntag       // (Boxed) to Ptr: clears the top 16 bits

	// OpLoad takes (base) or (base, index), and OpStore (value, base) or (value, base, index). The
	// address is base + index<<Access.Scale + AuxInt. The base is a Ptr or an I64; a 32-bit index is
	// unsigned. It need not be aligned. A store keeps the low Access.Size bytes and has no barrier.
	// Aux, if set, names the property that is there.
	OpLoad
	OpStore

	OpCall         // (arguments...); Aux: *Callee
	OpCallIndirect // (code, arguments...); Aux: *Callee
	OpSyscall      // (number, six arguments), all I64
	OpFramePointer // makes the function keep a frame
	OpStackPointer
	OpResume      // (frame pointer, code): sets the frame pointer and jumps
	OpSwitchStack // (top, code): sets the stack pointer, clears the frame pointer and calls
	// These take and give vectors, which pass for F64s; see VectorOp.
	OpLoadVector  // (address I64), at any alignment
	OpStoreVector // (address I64, vector)
	OpVector      // AuxInt: a VectorOp
	// OpVectorLoop (offset I64, integers...); Aux: *Kernel. The offset is a negative multiple of the size of the target's
	// vectors. The kernel runs for each such multiple up to 0, which its loads and stores add to their addresses.
	OpVectorLoop
	OpCPUID     // (leaf) to the tuple of EBX and ECX, on amd64
	OpStatement // where a debugger stops before a statement; it does nothing

	firstAbstractOp
)

// Operations that lowering removes. Those on JavaScript values take and give Boxed unless noted.
const (
	// OpGetLocal and OpSetLocal (value) stand for a variable until PromoteLocals; AuxInt: its Local.
	OpGetLocal = firstAbstractOp + iota
	OpSetLocal

	// OpRefine (value) is the value, under a name for what a branch has shown about it; see package facts.
	OpRefine
	// OpCast (Ptr) is the pointer, where it is known to point to a certain sort of cell. It keeps
	// loads from moving above the test that showed so. AuxInt: a number for the sort, so that it never
	// stands for the cast to another. While a function is abstract, an OpUntag is a cast too.
	OpCast
	OpNewCell // (header's Type as an I32) to Ptr; AuxInt: its words, which the stores after it fill
	OpBarrier // (parent Ptr, offset I64) follows a store of a reference

	OpBox     // a Bool, I32, U32, I53 or F64 as Boxed
	OpUnbox   // a Boxed in the result's representation, which means nothing unless it fits that
	OpFits    // (Boxed) to Bool: whether it is a number that a representation holds; AuxInt: I32 or F64
	OpString  // Aux: WTF-8 text
	OpBigInt  // Aux: its digits in base 10
	OpBuiltin // Aux: the path of an original built-in; see obj.BuiltinPrefix

	// The inputs of a JavaScript function, all in the entry block and before any other effect.

	OpCallee        // Ptr
	OpThis          // as passed: sloppy functions convert it themselves
	OpNewTarget     // undefined in a plain call
	OpArgument      // AuxInt: its index. Undefined if missing
	OpArgumentCount // AuxInt: the first index that it counts
	OpRestArguments // AuxInt: the first index. A new array; at most one per function, after the other inputs

	OpNewScope     // (parent Ptr) to Ptr; Aux: *Scope. Each variable has its initial value
	OpParentScope  // (Ptr) to Ptr; Aux: the argument's *Scope
	OpClosureScope // (callee Ptr) to Ptr: the scope that OpNewClosure was given
	OpLoadVar      // (scope Ptr), or () if the scope is static; Aux: *Variable. May give Hole
	OpStoreVar     // (value, scope Ptr), or (value); Aux: *Variable
	OpCheckInit    // (value) gives the value, or throws if it is Hole; Aux: the binding's name

	OpGetGlobal // Aux: its name; AuxInt: 1 under typeof, where a missing one gives undefined
	OpSetGlobal // (value); Aux: its name; AuxInt: 1 in strict code

	OpNewClosure // (scope Ptr); Aux: *Func
	OpNewObject  // (values...); Aux: []string, at most layout.MaxLiteralProperties distinct names, none an index
	OpNewArray   // (elements...), none a hole

	OpMakeClass     // (constructor, heritage or Hole) gives the class's new prototype object
	OpDefineMethod  // (prototype or class, closure); Aux: the name; AuxInt: Method, Getter or Setter
	OpGetPrototype  // (object), of a home object or a class
	OpGetSuper      // (prototype, this); Aux: the name
	OpSloppyThis    // (this) converted as a sloppy function does
	OpRequireObject // (value) throws if it is undefined or null; Aux: text for the message

	OpGetProp    // (object); Aux: a name that is no index; AuxInt: 1 if the result is called
	OpSetProp    // (object, value); Aux: the name; AuxInt: 1 in strict code
	OpDefineProp // (object, value); Aux: the name. CreateDataPropertyOrThrow
	OpGetElem    // (object, key)
	OpSetElem    // (object, key, value); AuxInt: 1 in strict code

	OpCallJS    // (callee, this, arguments...); Aux: the callee's text, for the error if it is no function
	OpConstruct // (callee, new.target, arguments...); Aux: likewise
	// OpSuspend (coroutine, result) saves the function's state in the coroutine and returns result to
	// whoever called or last resumed it. Its value is what the next resumption passes.
	OpSuspend

	OpJSAdd
	OpJSSub
	OpJSMul
	OpJSDiv
	OpJSMod
	OpJSPow
	OpJSAnd
	OpJSOr
	OpJSXor
	OpJSShl
	OpJSSar
	OpJSShr
	OpJSNeg
	OpJSNot // ~
	OpJSInc // of the result of OpToNumeric
	OpJSDec
	OpToNumeric
	OpToNumber
	OpToString
	OpConcat // (strings...)
	OpTypeOf

	// Tests, which give a Bool.

	OpJSLt
	OpJSLe
	OpJSGt
	OpJSGe
	OpLooseEq
	OpStrictEq // also tests for Hole
	OpInstanceOf
	OpIn // (key, object)
	OpTruthy
	OpIsNullish
	// OpExpect (value) or (array, key) tests a guess, which is its Aux; see package facts. It may fail although the guess is right.
	OpExpect
	// OpHasKnown (value) holds only if the analysis follows the value and its method; Aux: the method's name.
	OpHasKnown
	// OpIteratesByIndex reports whether iterating the value is the same as reading its length and its
	// elements by index, with nothing to do on an early exit: an array whose iteration is not patched.
	OpIteratesByIndex

	opCount
)

// What an OpDefineMethod defines.
const (
	Method = iota
	Getter
	Setter
)

// IsMachine reports whether the back end takes op.
func (op Op) IsMachine() bool { return op < firstAbstractOp }

func (op Op) String() string { return ops[op].Name }

// Info returns the row of op.
func (op Op) Info() *OpInfo { return &ops[op] }
