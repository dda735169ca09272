// Package regexps is the RegExp constructor and its prototype, on package regexp's engine. Each method
// follows the specification step by step for objects that a program has changed, and works straight
// from the positions of matches for the others. It imports core, text, regexp and unicode.
package regexps

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/regexp"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

const (
	undefined = layout.Undefined
	null      = layout.Null
)

// A pattern is what all the objects made from one source and one set of flags share.
type pattern struct {
	layout.Header
	source  Value
	program regexp.Program
	flags   regexp.Flags
	native  [2]uintptr      // the program as machine code for Latin-1 and for UTF-16, or 0
	names   *layout.Counted // the key of each named group, once they are needed
	groups  *layout.Shape   // of the groups objects, once one has been made
}

// A regExp has lastIndex as its first property, in its one inline slot.
//
//quince:kind KindRegExp
type regExp struct {
	layout.Object
	pattern *pattern
}

const regExpWords = 3

func patternOf(object Value) *pattern { return intrinsic.Untag[regExp](object).pattern }

func lastIndexKey() layout.Key { return layout.Key(intrinsic.Text("lastIndex")) }

// plainShape describes the regular expressions whose properties and prototype are as they were made.
var (
	plainShape *layout.Shape
	plainType  uint32
)

func hasPlainShape(object Value) bool {
	return intrinsic.Untag[layout.Header](object).Type == plainType
}

// lastIndexSlot points to the lastIndex of an object that has the plain shape.
//
//quince:inline always
func lastIndexSlot(object Value) *Value {
	return intrinsic.At[Value](intrinsic.Untag[regExp](object), 8*regExpWords)
}

func allocate(prototype Value) Value {
	object := core.NewWithShape(core.RootShape(prototype, layout.KindRegExp, regExpWords, 1))
	core.Put(object, lastIndexKey(), layout.Int(0), layout.Writable)
	return object
}

func newRegExp(p *pattern) Value {
	if intrinsic.Unlikely(plainShape == nil) {
		plainShape = core.ShapeOf(allocate(intrinsic.Builtin("RegExp.prototype")))
		plainType = plainShape.Type
	}
	r := intrinsic.Cast[regExp](core.NewUnfilledObject(plainType, regExpWords+1))
	intrinsic.Init(&r.pattern, p)
	intrinsic.Init(lastIndexSlot(core.Box(r)), layout.Int(0))
	return core.Box(r)
}

// A literal is what the compiler leaves for one: for each width of subject the distance to machine code,
// or 0, and the length of the program that follows.
type literal struct {
	code   [2]int32
	length uint32
}

// Literal evaluates a regular expression literal.
//
//quince:inline
func Literal(source Value, data uintptr, site *Value) Value {
	if *site == 0 {
		loadLiteral(source, data, site)
	}
	return newRegExp(intrinsic.Untag[pattern](*site))
}

//quince:cold
func loadLiteral(source Value, data uintptr, site *Value) {
	l := intrinsic.Pointer[literal](data)
	program := regexp.Program(intrinsic.Memory[uint32](intrinsic.Address(&l.length)+4, int(l.length)))
	p := &pattern{source: source, program: program, flags: program.Flags()}
	for i := range l.code {
		if l.code[i] != 0 {
			p.native[i] = intrinsic.Address(&l.code[i]) + uintptr(l.code[i])
		}
	}
	*site = core.BoxCell(p)
}

// recent spares programs that build the same expression again and again from compiling it each time.
var recent [512]*pattern

func compile(source Value, flags regexp.Flags) *pattern {
	slot := (text.Hash(source) + uint32(flags)) % uint32(len(recent))
	if p := recent[slot]; p != nil && p.flags == flags && text.Equal(p.source, source) {
		return p
	}
	v := text.ViewOf(source)
	units := make([]uint16, v.Length)
	for i := range units {
		units[i] = v.At(i)
	}
	program, problem := regexp.Compile(units, flags)
	if len(problem) != 0 {
		core.ThrowSyntaxError("Invalid regular expression: /%s/%s: %s", source, flagsText(flags), text.FromASCII(problem))
	}
	p := &pattern{source: source, program: program, flags: flags}
	recent[slot] = p
	return p
}

// toPattern converts and compiles the arguments of RegExpInitialize (ECMA-262 22.2.3.3).
func toPattern(source, flags Value) *pattern {
	if source == undefined {
		source = layout.EmptyString
	}
	if source = core.ToString(source); flags == undefined {
		return compile(source, 0)
	}
	flags = core.ToString(flags)
	parsed, ok := regexp.Flags(0), false
	if v := text.ViewOf(flags); v.IsWide() {
		parsed, ok = regexp.ParseFlags(v.UTF16())
	} else {
		parsed, ok = regexp.ParseFlags(v.Latin1())
	}
	if !ok {
		core.ThrowSyntaxError("Invalid flags supplied to RegExp constructor '%s'", flags)
	}
	return compile(source, parsed)
}

// Create is RegExpCreate.
func Create(source, flags Value) Value { return newRegExp(toPattern(source, flags)) }

// IsRegExp is ECMA-262 7.2.6.
func IsRegExp(v Value) bool {
	if !v.IsObject() {
		return false
	}
	if matcher := core.Get(v, layout.Key(intrinsic.Builtin("Symbol.match"))); matcher != undefined {
		return core.Truthy(matcher)
	}
	return core.KindOf(v) == layout.KindRegExp
}

//quince:constructor RegExp 2
func Construct(newTarget, source, flags Value) Value {
	isRegExp, original := IsRegExp(source), intrinsic.Builtin("RegExp")
	if newTarget == undefined && isRegExp && flags == undefined && get(source, intrinsic.Text("constructor")) == original {
		return source
	}
	var p *pattern
	if model := source; core.Is(model, layout.KindRegExp) {
		if source = patternOf(model).source; flags == undefined {
			p = patternOf(model)
		}
	} else if isRegExp {
		if source = get(model, intrinsic.Text("source")); flags == undefined {
			flags = get(model, intrinsic.Text("flags"))
		}
	}
	prototype := core.PrototypeFrom(newTarget, intrinsic.Builtin("RegExp.prototype"))
	if p == nil {
		p = toPattern(source, flags)
	}
	if prototype == intrinsic.Builtin("RegExp.prototype") {
		return newRegExp(p)
	}
	object := allocate(prototype)
	intrinsic.Untag[regExp](object).pattern = p
	return object
}

//quince:getter RegExp.@species
func Species(this Value) Value { return this }

//quince:method RegExp.prototype.compile 2
func Recompile(this, source, flags Value) Value {
	requireRegExp(this, "RegExp.prototype.compile")
	var p *pattern
	switch {
	case !core.Is(source, layout.KindRegExp):
		p = toPattern(source, flags)
	case flags != undefined:
		core.ThrowTypeError("Cannot supply flags when constructing one RegExp from another")
	default:
		p = patternOf(source)
	}
	intrinsic.Untag[regExp](this).pattern = p
	setLastIndex(this, 0)
	return this
}

func get(object, name Value) Value { return core.Get(object, layout.Key(name)) }

//quince:inline
func requireRegExp(this Value, method string) {
	if !core.Is(this, layout.KindRegExp) {
		core.ThrowIncompatible(method, this)
	}
}

//quince:inline
func requireObject(this Value, method string) {
	if !this.IsObject() {
		core.ThrowIncompatible(method, this)
	}
}

//quince:inline
func lastIndex(object Value) int {
	if hasPlainShape(object) && lastIndexSlot(object).IsInt() {
		return max(0, int(lastIndexSlot(object).Int()))
	}
	return core.ToLength(core.Get(object, lastIndexKey()))
}

//quince:inline
func setLastIndex(object Value, index int) {
	if hasPlainShape(object) {
		intrinsic.Init(lastIndexSlot(object), core.Integer(index))
	} else {
		core.Set(object, lastIndexKey(), core.Integer(index), true)
	}
}
