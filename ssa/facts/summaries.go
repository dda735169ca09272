package facts

import (
	"math"
	"slices"
	"strings"

	"quince/runtime/layout"
	"quince/runtime/numeric"
	"quince/ssa"
)

// summarize returns the result of a built-in, if it is known to run no JavaScript on these inputs
// and to do to them only what is recorded here. A constructor's path starts with "new ".
func (a *analysis) summarize(path string, this Type, args []Type) (Type, bool) {
	holder, name := "", path
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		holder, name = path[:dot], path[dot+1:]
	}
	if n := arityOf(path); n > 0 {
		args = args[:min(n, len(args))]
	}
	primitives := !slices.ContainsFunc(args, Type.HasObject)
	switch holder {
	case "Array.prototype":
		return a.arrayMethod(name, this, arguments(args))
	case "%TypedArray%.prototype":
		return a.typedMethod(name, this, arguments(args))
	case "Map.prototype", "Set.prototype":
		return a.collectionMethod(holder, name, this, args)
	case "DataView.prototype":
		kind, ok := ViewedKind(name)
		if !ok {
			return Type{}, false
		}
		if !primitives || len(this.Objects()) > 0 {
			a.lose(append(args, this)...)
		}
		if name[0] == 's' {
			return Of(Undefined), true
		}
		return TypedElement(kind), true
	case "Math":
		if !primitives {
			a.lose(args...)
		}
		return mathFunction(name, arguments(args))
	case "String.prototype", "Number.prototype":
		if !primitives || this.HasObject() {
			return Type{}, false
		}
		if name == "split" && a.pristine("String.prototype", "@split") && a.pristine("Object.prototype", "@split") && arguments(args).at(0).Is(String) {
			return a.runtimeArray(Integers(0, layout.MaxStringLength), AnyString), true
		}
		return primitiveMethod(name)
	}
	if kind, ok := TypedArrays[strings.TrimPrefix(path, "new ")]; ok && strings.HasPrefix(path, "new ") {
		o, _ := a.site(Typed, path[len("new "):]+".prototype")
		o.Kind = kind
		return a.newTypedArray(o, args), true
	}
	switch path {
	case "new Array", "Array":
		return a.arrayConstructor(args)
	case "new Map", "new Set":
		return a.newCollection(path[len("new "):], args)
	case "Date.now":
		return Integers(0, 8.64e15), true
	case "Array.isArray":
		x := arguments(args).at(0)
		isArray := func(o *Object) bool { return o.Class == Array }
		unsure := x.Has(Unknown) || !x.Every(func(o *Object) bool { return o.Class != Builtin })
		return Truth(unsure || x.Filter(isArray).HasObject(), x.Kinds != 0 || !x.Every(isArray)), true
	case "Number":
		a.convert(args...)
		if len(args) > 0 && args[0].Is(Number|Oddball) {
			return ToNumber(args[0]), true
		}
		return AnyNumber, true
	case "parseInt", "parseFloat", "Number.parseInt", "Number.parseFloat":
		a.convert(args...)
		return AnyNumber.Without(when(name == "parseInt", Fraction)), true
	case "String", "String.fromCharCode", "String.fromCodePoint":
		a.convert(args...)
		return AnyString, true
	case "BigInt", "BigInt.asIntN", "BigInt.asUintN":
		a.convert(args...)
		return Of(BigInt), true
	case "isNaN", "isFinite":
		a.convert(args...)
		return AnyBoolean, true
	case "Boolean", "Number.isInteger", "Number.isSafeInteger", "Number.isFinite", "Number.isNaN", "Object.is":
		return AnyBoolean, true
	case "console.log":
		a.rely(a.nameSignal("write"))
		if a.rely(&a.patches.signal); a.patches.anyName || a.patches.written["write"] {
			a.lose() // it calls process.stdout.write
		}
		return Of(Undefined), primitives || (len(args) == 1 || !IsFormat(args[0])) && !slices.ContainsFunc(args, func(t Type) bool { return !a.onlyShown(t) })
	case "JSON.stringify":
		all := arguments(args)
		return Of(String | Undefined), all.primitiveFrom(1) && a.pristine("BigInt.prototype", "toJSON") && a.onlyShown(all.at(0), "toJSON")
	case "Object.keys", "Object.values", "Object.entries":
		return a.list(name, arguments(args).at(0))
	case "Object.freeze":
		// Nothing can tell whether an object is frozen if nothing tries to change it.
		x := arguments(args).at(0)
		return x, !x.Has(Unknown) && x.Every(func(o *Object) bool {
			return (o.Class == Array || o.Class == Plain && !o.isPrototype && !o.Keyed) && !a.escaped(o) && !o.changes
		})
	case "Object.hasOwn":
		return AnyBoolean, a.listsQuietly(arguments(args).at(0)) && arguments(args).primitiveFrom(1)
	}
	return Type{}, false
}

// ViewedKind returns the kind of typed array whose elements a method of DataView gets or sets, if those are numbers.
func ViewedKind(method string) (layout.Kind, bool) {
	if !strings.HasPrefix(method, "get") && !strings.HasPrefix(method, "set") {
		return 0, false
	}
	kind, ok := TypedArrays[method[len("get"):]+"Array"]
	return kind, ok && kind != layout.KindUint8ClampedArray
}

// arityOf returns how many arguments one of the built-ins that serve as callbacks looks at, or 0 for any other.
func arityOf(path string) int {
	switch path {
	case "Boolean", "Number", "String", "parseFloat", "isNaN", "isFinite", "Number.isInteger", "Number.isFinite", "Number.isNaN", "Array.isArray",
		"Math.abs", "Math.floor", "Math.ceil", "Math.round", "Math.trunc", "Math.sqrt", "Math.sign":
		return 1
	}
	return 0
}

// IsFormat reports whether console.log may take a first argument for a format.
func IsFormat(t Type) bool {
	text, ok := t.OnlyText()
	return t.Has(String) && (!ok || strings.Contains(text, "%"))
}

type arguments []Type

func (args arguments) at(i int) Type {
	if i < len(args) {
		return args[i]
	}
	return Of(Undefined)
}

// primitiveFrom reports whether no argument from a position on may be an object.
func (args arguments) primitiveFrom(i int) bool {
	return !slices.ContainsFunc(args[min(i, len(args)):], Type.HasObject)
}

func mathFunction(name string, args arguments) (Type, bool) {
	x := ToNumber(args.at(0))
	switch name {
	case "floor":
		return round(x, math.Floor, false), true
	case "ceil":
		return round(x, math.Ceil, true), true
	case "trunc":
		return round(x, math.Trunc, true), true
	case "round":
		return round(x, numeric.Round, true), true
	case "abs":
		if !x.Has(Ranged) {
			return x, true
		}
		return numbers(max(x.Lo, -x.Hi, 0), max(-x.Lo, x.Hi), x.Kinds&(NaN|Fraction)), true
	case "sqrt":
		return numbers(0, math.Sqrt(max(x.Hi, 0)), Fraction|x.Kinds&(NaN|NegZero)|when(x.Lo < 0, NaN)), true
	case "min", "max":
		return extreme(name == "max", args), true
	case "imul":
		return Int32, true
	case "clz32":
		return Integers(0, 32), true
	case "sign":
		return numbers(-1, 1, x.Kinds&(NaN|NegZero)), true
	case "random":
		return numbers(0, math.Nextafter(1, 0), Fraction), true
	case "pow":
		return Arithmetic(ssa.OpJSPow, x, ToNumber(args.at(1))), true
	case "sin", "cos":
		return numbers(-1, 1, Fraction|NegZero|x.Kinds&NaN|when(x.hasInfinity(), NaN)), true
	}
	return AnyNumber, name != "sumPrecise"
}

func extreme(greatest bool, args arguments) Type {
	pick, bound := math.Min, infinity
	if greatest {
		pick, bound = math.Max, -infinity
	}
	lo, hi := bound, bound
	var more Kinds
	for _, t := range args {
		x := ToNumber(t)
		if !x.Has(Ranged) {
			return x
		}
		lo, hi, more = pick(lo, x.Lo), pick(hi, x.Hi), more|x.Kinds&(NaN|NegZero|Fraction)
	}
	return numbers(lo, hi, more&^when(lo > 0 || hi < 0, NegZero))
}

func primitiveMethod(name string) (Type, bool) {
	switch name {
	case "charCodeAt":
		return numbers(0, math.MaxUint16, NaN), true
	case "codePointAt":
		return Integers(0, 0x10FFFF).Union(Of(Undefined)), true
	case "at":
		return Of(String | Undefined), true
	case "indexOf", "lastIndexOf":
		return Integers(-1, layout.MaxStringLength), true
	case "includes", "startsWith", "endsWith":
		return AnyBoolean, true
	case "charAt", "slice", "substring", "substr", "concat", "repeat", "padStart", "padEnd", "trim", "trimStart", "trimEnd",
		"toUpperCase", "toLowerCase", "toString", "toFixed", "toPrecision", "toExponential":
		return AnyString, true
	}
	return Type{}, false
}

func (a *analysis) arrayConstructor(args arguments) (Type, bool) {
	if len(args) != 1 || !args[0].Has(Number) {
		return a.newArray(Constant(float64(len(args))), args...), true
	}
	if !args[0].Is(Number) {
		return Type{}, false
	}
	t := a.newArray(Integers(max(args[0].Lo, 0), min(args[0].Hi, math.MaxUint32)))
	if o := a.current.sites[a.value]; !a.filledAtBirth() {
		a.set(o, &o.Sparse)
	}
	return t, true
}

// filledAtBirth recognises `new Array(n).fill(x)`, whose holes nothing can see.
func (a *analysis) filledAtBirth() bool {
	in, array := a.current, a.value
	fills := slices.ContainsFunc(array.Block.Values[in.index[array.ID]:], func(v *ssa.Value) bool {
		return v.Op == ssa.OpCallJS && len(v.Args) == 3 && v.Args[1] == array && MethodLookup(v) != nil && MethodLookup(v).Name() == "fill"
	})
	return fills && in.uses[array.ID] == 2 && a.pristine("Array.prototype", "fill") && a.plainElements()
}

func (a *analysis) arrayMethod(name string, this Type, args arguments) (Type, bool) {
	if this.Kinds != 0 || !a.plainElements() || !this.Every(func(o *Object) bool { return o.Class == Array && !a.escaped(o) }) {
		if name == "push" && len(args) == 1 {
			a.lose(this, args[0])
			return Integers(1, MaxInteger), true
		}
		return Type{}, false
	}
	var result Type
	for _, o := range this.Objects() {
		var t Type
		switch name {
		case "keys":
			t = a.newIterator(Integers(0, math.MaxUint32-1))
		case "values":
			t = a.newIterator(a.element(o, !o.Sparse))
		case "entries":
			t = a.newIterator(a.pairOf(o, Integers(0, a.read(&o.lengths).Hi), a.element(o, !o.Sparse)))
		case "splice":
			if len(args) == 0 || !args[:min(2, len(args))].primitiveFrom(0) || !a.plainSpecies() {
				return Type{}, false
			}
			a.move(o)
			a.shrink(o)
			a.grow(o, args[min(2, len(args)):]...)
			t = a.copyOf(o, false)
		case "concat", "flat":
			parts := append([]Type{o.self}, args...)
			if name == "flat" {
				parts = []Type{a.read(&o.elements)}
			}
			if name == "flat" && len(args) > 0 || !a.plainSpecies() || !a.pristine("Array.prototype", "@isConcatSpreadable") || !a.pristine("Object.prototype", "@isConcatSpreadable") ||
				slices.ContainsFunc(parts, func(t Type) bool {
					return t.Has(Unknown) || !t.Every(func(o *Object) bool { return o.Class != Builtin && !a.escaped(o) })
				}) {
				return Type{}, false
			}
			t = a.concatenation(parts)
		case "unshift":
			a.move(o)
			fallthrough
		case "push":
			a.grow(o, args...)
			t = a.read(&o.lengths)
		case "shift":
			o.shifted = true
			a.move(o)
			fallthrough
		case "pop":
			a.shrink(o)
			t = a.element(o, false)
		case "at":
			t = a.element(o, false)
			a.convert(args...)
		case "fill":
			if !args.primitiveFrom(1) {
				return Type{}, false
			}
			a.set(o, &o.changes)
			a.keep(o, &o.elements, args.at(0))
			t = o.self
		case "reverse":
			a.move(o)
			t = o.self
		case "indexOf", "lastIndexOf":
			a.convert(args.at(1))
			t = Integers(-1, a.read(&o.lengths).Hi)
		case "includes":
			a.convert(args.at(1))
			t = AnyBoolean
		case "join":
			if a.read(&o.elements).HasObject() || !args.primitiveFrom(0) {
				return Type{}, false
			}
			t = AnyString
		case "slice":
			if !args.primitiveFrom(0) || !a.plainSpecies() {
				return Type{}, false
			}
			t = a.copyOf(o, len(args) == 0)
		default:
			return Type{}, false
		}
		result = a.join(result, t)
	}
	return result, true
}

// plainSpecies reports whether the methods that copy an array make a plain one.
func (a *analysis) plainSpecies() bool {
	return a.pristine("Array.prototype", "constructor") && a.pristine("Array", "@species")
}

func (a *analysis) concatenation(parts []Type) Type {
	var t Type
	for _, part := range parts {
		isArray := func(o *Object) bool { return o.Class == Array }
		t = a.runtimeArray(Integers(0, maxDenseLength), part.Filter(func(o *Object) bool { return !isArray(o) }))
		for _, o := range part.Filter(isArray).Objects() {
			if t = a.copyOf(o, false); o.Sparse {
				a.runtimeArray(Constant(math.MaxUint32), Type{})
			}
		}
	}
	return t
}

// copyOf returns an array that gets all or some of the elements of o.
func (a *analysis) copyOf(o *Object, whole bool) Type {
	length := a.read(&o.lengths)
	if !whole {
		length = length.Union(Constant(0))
	}
	t := a.runtimeArray(length, a.read(&o.elements))
	if duplicate := a.current.sites[a.value]; o.Sparse {
		a.set(duplicate, &duplicate.Sparse)
	}
	return t
}

// plainSource reports whether copying from a value only reads numbers from a followed array.
func (a *analysis) plainSource(source Type) bool {
	return source.Kinds == 0 && a.plainIteration() && source.Every(func(o *Object) bool {
		return (o.Class == Array || o.Class == Typed) && !a.escaped(o) && !a.read(&o.elements).HasObject()
	})
}

func (a *analysis) newTypedArray(o *Object, args arguments) Type {
	a.write(&o.elements, TypedElement(o.Kind))
	limit := func(length Type) Type { return Integers(max(length.Lo, 0), min(length.Hi, math.MaxInt32)) }
	switch source := args.at(0); {
	case !source.HasObject():
		a.write(&o.lengths, limit(round(ToNumber(source), math.Trunc, false).Union(Constant(0).Only(when(ToNumber(source).Has(NaN), Number)))))
	case a.plainSource(source):
		for _, from := range source.Objects() {
			a.write(&o.lengths, limit(a.read(&from.lengths)))
		}
	default:
		a.lose(o.self)
		a.lose(args...)
	}
	return o.self
}

func (a *analysis) typedMethod(name string, this Type, args arguments) (Type, bool) {
	if this.Kinds != 0 || !this.Every(func(o *Object) bool { return o.Class == Typed }) {
		return Type{}, false
	}
	switch name {
	case "fill", "copyWithin", "reverse":
		return this, args.primitiveFrom(0)
	case "sort":
		return this, len(args) == 0
	case "set":
		return Of(Undefined), a.plainSource(args.at(0)) && args.primitiveFrom(1)
	case "join":
		return AnyString, args.primitiveFrom(0)
	case "indexOf", "lastIndexOf":
		return Integers(-1, math.MaxInt32), args.primitiveFrom(0)
	case "includes":
		return AnyBoolean, args.primitiveFrom(0)
	}
	return Type{}, false
}
