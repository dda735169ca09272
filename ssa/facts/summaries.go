package facts

import (
	"math"
	"slices"
	"strings"

	"quince/runtime/layout"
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
