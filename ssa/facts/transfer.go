package facts

import (
	"math"

	"quince/runtime/layout"
	"quince/ssa"
)

// transfer returns the values that v can give, and records what it does to the heap.
func (a *analysis) transfer(in *Instance, v *ssa.Value) Type {
	var x, y Type
	if len(v.Args) > 0 {
		x = in.Type(v.Args[0])
	}
	if len(v.Args) > 1 {
		y = in.Type(v.Args[1])
	}
	if in.IsGuarded(v) {
		a.escape(x)
		return a.guarded(v, GuardOf(v))
	}
	switch v.Op {
	case ssa.OpRefine:
		return a.refine(in, v)
	case ssa.OpBox:
		return x
	case ssa.OpString:
		if t := in.Type(v); t.Text() != nil {
			return t
		}
		return Text(v.Name())
	case ssa.OpBigInt:
		return Of(BigInt)
	case ssa.OpBuiltin:
		return a.builtin(v.Name())

	case ssa.OpCallee:
		return a.closureOf(in.Func).self
	case ssa.OpThis:
		return a.input(in, v, ThisInput)
	case ssa.OpNewTarget:
		return a.input(in, v, NewTargetInput)
	case ssa.OpArgument:
		return a.input(in, v, FirstArgument+int(v.AuxInt))
	case ssa.OpArgumentCount:
		if in.Count < 0 {
			return Integers(0, math.MaxInt32)
		}
		return Constant(float64(len(a.gathered(in, v))))
	case ssa.OpRestArguments:
		if in.Count < 0 {
			return AnyObject
		}
		return a.newTuple(a.gathered(in, v))

	case ssa.OpNewScope, ssa.OpParentScope, ssa.OpClosureScope:
		return Of(Opaque)
	case ssa.OpLoadVar:
		variable := a.Variable(v)
		if Initialized(v) {
			return a.read(&variable.value).Without(when(!variable.storesHole, Hole))
		}
		a.write(&variable.value, boxedConstant(variable.Initial))
		return a.read(&variable.value)
	case ssa.OpStoreVar:
		variable := a.Variable(v)
		if x.Has(Hole) && !variable.storesHole {
			variable.storesHole = true
			a.wake(&variable.value.signal)
		}
		a.write(&variable.value, x)
		return Type{}
	case ssa.OpCheckInit:
		return x.Without(Hole)
	case ssa.OpRequireObject:
		return Type{}
	case ssa.OpSloppyThis:
		if x.Has(Nullish) {
			x = a.join(x.Without(Nullish), a.builtin("global"))
		}
		if x.Has(Primitive) {
			x = a.join(x.Only(Unknown), AnyObject)
		}
		return x

	case ssa.OpGetGlobal:
		return a.getGlobal(v.Name())
	case ssa.OpSetGlobal:
		a.setProperty(a.builtin("global"), v.Name(), x, false)
		return Type{}
	case ssa.OpNewClosure:
		return a.closureOf(v.Aux.(*ssa.Func)).self
	case ssa.OpNewObject:
		return a.newObject(in, v)
	case ssa.OpNewArray:
		return a.newTuple(a.typesOf(v.Args))
	case ssa.OpMakeClass:
		return a.makeClass(x, y)
	case ssa.OpDefineMethod:
		a.defineMethod(x, v.Name(), y, v.AuxInt)
		return Type{}
	case ssa.OpGetPrototype:
		return a.prototypesOf(x)
	case ssa.OpGetSuper:
		return a.getProperty(x, v.Name(), &y)
	case ssa.OpGetProp:
		return a.getProperty(x, v.Name(), nil)
	case ssa.OpSetProp, ssa.OpDefineProp:
		if o := x.Single(); v.Op == ssa.OpDefineProp && isLiteral(v.Args[0]) && o != nil && o.properties[v.Name()] == nil && len(o.Fields) < maxProperties {
			a.addField(o, v.Name()) // the rest of a literal
		}
		a.setProperty(x, v.Name(), y, v.Op == ssa.OpDefineProp)
		return Type{}
	case ssa.OpGetElem:
		return a.getElement(in, v)
	case ssa.OpSetElem:
		a.setElement(in, v)
		return Type{}
	case ssa.OpCallJS:
		return a.call(in, v)
	case ssa.OpConstruct:
		return a.construct(in, v)

	case ssa.OpTypeOf:
		return typeOf(x)
	case ssa.OpTruthy, ssa.OpIsNullish, ssa.OpStrictEq:
		return in.outcomes(v)
	case ssa.OpJSLt, ssa.OpJSLe, ssa.OpJSGt, ssa.OpJSGe:
		a.convert(x, y)
		return in.outcomes(v)
	case ssa.OpLooseEq:
		if !x.Is(Nullish|Unknown) || !y.Is(Nullish|Unknown) {
			a.convert(x, y)
		}
		return AnyBoolean
	case ssa.OpIn:
		return a.has(in, v, x, y)
	case ssa.OpHasKnown:
		known := a.hasKnown(x, v.Name())
		return Truth(known, !known)
	case ssa.OpExpect:
		g := v.Aux.(*Guess)
		return Truth(!a.expected(x, g).IsEmpty(), !g.Covers(x))
	case ssa.OpInstanceOf:
		return a.instanceOf(x, y)
	case ssa.OpIteratesByIndex:
		t := Truth(!a.iteratedByIndex(x, true).IsEmpty(), !a.iteratedByIndex(x, false).IsEmpty())
		if a.iteratedByIndex(x, false).HasObject() {
			in.flags[v.ID] |= loud // so that lowering asks the runtime
		}
		return t
	case ssa.OpToString:
		if a.convert(x); x.Is(String) {
			return x
		}
		return AnyString
	case ssa.OpSuspend:
		a.write(&in.result, Any)
	case ssa.OpConcat:
		return AnyString
	}
	if v.Op >= ssa.OpJSAdd && v.Op <= ssa.OpToNumber {
		a.convert(x, y)
		t := operate(v.Op, x, y, in.Quiet(v))
		if in.Func.JS.Copied && t.Is(Number) && !t.Has(Fraction) && v.Op != ssa.OpToNumber && v.Op != ssa.OpToNumeric {
			return Integers(max(t.Lo, -maxIndexSum), min(t.Hi, maxIndexSum))
		}
		return t
	}
	return a.machine(in, v, x, y)
}

func (a *analysis) input(in *Instance, v *ssa.Value, i int) Type {
	if in.uses[v.ID] == 0 {
		return Of(Undefined)
	}
	return a.read(&in.inputs[i])
}

// convert records that values are converted to primitives, which calls an object's methods.
func (a *analysis) convert(types ...Type) {
	for _, t := range types {
		if t.Has(Unknown) || !t.Every(a.convertsQuietly) {
			a.lose(t)
		}
	}
}

// operate returns the result of an arithmetic or bitwise operator on any values.
func operate(op ssa.Op, x, y Type, quiet bool) Type {
	var result Type
	big := func(t Type) bool {
		return t.Has(BigInt|Unknown) || !t.Every(func(o *Object) bool { return o.Path == inherited && quiet })
	}
	binary := op <= ssa.OpJSShr
	if big(x) && (!binary || big(y)) && op != ssa.OpJSShr && op != ssa.OpToNumber {
		result = Of(BigInt)
	}
	if op == ssa.OpJSAdd {
		if x.Has(String) || y.Has(String) || x.HasObject() || y.HasObject() {
			result = result.Union(AnyString)
		}
		x, y = x.Without(String), y.Without(String)
	}
	n := ToNumber(x)
	switch op {
	case ssa.OpJSNeg:
		n = Negate(n)
	case ssa.OpJSNot:
		n = Arithmetic(ssa.OpJSSub, Constant(-1), ToInt32(n))
	case ssa.OpJSInc:
		n = Arithmetic(ssa.OpJSAdd, n, Constant(1))
	case ssa.OpJSDec:
		n = Arithmetic(ssa.OpJSSub, n, Constant(1))
	case ssa.OpToNumeric, ssa.OpToNumber:
	default:
		n = Arithmetic(op, n, ToNumber(y))
	}
	return result.Union(n)
}

// machine handles the machine operations among JavaScript's, and those that are not followed.
func (a *analysis) machine(in *Instance, v *ssa.Value, x, y Type) Type {
	switch {
	case v.Op == ssa.OpConst:
		return machineConstant(v)
	case v.Op == ssa.OpTag && v.Args[0].Op == ssa.OpCallee:
		return x
	case v.Op == ssa.OpXor && v.Rep == ssa.Bool && y.Kinds == True:
		return Truth(x.Has(False), x.Has(True))
	case v.Op == ssa.OpSelect && v.Rep == ssa.Boxed:
		return a.join(y, in.Type(v.Args[2]))
	case v.Op == ssa.OpUnbox, v.Op == ssa.OpIntToFloat && x.Is(Number), v.Op == ssa.OpFloatToInt && x.Without(NegZero).IsInteger():
		return x
	case v.Op == ssa.OpResult:
		if t, ok := in.tupleResult(v); ok {
			return t
		}
	case v.Op == ssa.OpCall:
		if t, ok := a.runtimeCall(in, v); ok {
			return t
		}
	}
	if v.Op != ssa.OpEq && v.Op != ssa.OpNe {
		a.lose(a.typesOf(v.Args)...)
	}
	switch v.Rep {
	case ssa.Boxed:
		if v.Op.IsMachine() {
			return Any.Union(Of(Hole))
		}
		return Any
	case ssa.Bool:
		return AnyBoolean
	case ssa.I32:
		return Int32
	case ssa.U32:
		return Uint32
	case ssa.F64:
		return AnyNumber
	}
	return Of(Opaque)
}

func machineConstant(v *ssa.Value) Type {
	switch v.Rep {
	case ssa.Boxed:
		return boxedConstant(layout.Value(v.AuxInt))
	case ssa.Bool:
		return Truth(v.AuxInt != 0, v.AuxInt == 0)
	case ssa.I32:
		return Constant(float64(v.AuxInt))
	case ssa.U32:
		return Constant(float64(uint32(v.AuxInt)))
	case ssa.F64:
		return Constant(math.Float64frombits(uint64(v.AuxInt)))
	}
	return Of(Opaque)
}
