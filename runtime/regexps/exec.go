package regexps

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/regexp"
	"quince/runtime/text"
)

// native is the type of a program's machine code, which never allocates.
type native = func(subject uintptr, length, start, last int, registers, stack uintptr) int

var (
	matcher     regexp.Matcher
	nativeStack [regexp.NativeStack / 4]int32
)

// last is the latest successful match, which the methods build their results from, and which the
// legacy properties of RegExp show.
var last struct {
	subject, input Value
	groups         int
	spans          []int32
}

// find searches s, whose characters are v, and on success sets last.
func (p *pattern) find(s Value, v text.View, start int, sticky bool) bool {
	if intrinsic.Unlikely(len(matcher.Captures) < p.program.Registers()) {
		matcher.Captures = make([]int32, max(p.program.Registers(), 32))
	}
	code, subject, outcome := p.native[0], intrinsic.Address(&v.Latin1()[0]), regexp.NativeOverflowed
	if v.IsWide() {
		code, subject = p.native[1], intrinsic.Address(&v.UTF16()[0])
	}
	if code != 0 {
		registers, last := intrinsic.Address(&matcher.Captures[0]), p.program.LastStart(v.Length, start, sticky)
		outcome = intrinsic.FunctionAt[native](code)(subject, v.Length, start, last, registers, intrinsic.Address(&nativeStack))
	}
	if outcome == regexp.NativeFailed || outcome != regexp.NativeMatched && !p.interpret(v, start, sticky) {
		return false
	}
	last.subject, last.input, last.groups = s, s, p.program.Groups()
	last.spans, matcher.Captures = matcher.Captures, last.spans
	return true
}

func (p *pattern) interpret(v text.View, start int, sticky bool) bool {
	if v.IsWide() {
		return regexp.Exec(&matcher, p.program, v.UTF16(), start, sticky)
	}
	return regexp.Exec(&matcher, p.program, v.Latin1(), start, sticky)
}

func (p *pattern) is(flags regexp.Flags) bool { return p.flags&flags != 0 }

// findFromLastIndex is RegExpBuiltinExec (ECMA-262 22.2.7.2) up to where it makes its result.
func findFromLastIndex(object, s Value, v text.View) bool {
	start := lastIndex(object)
	p := patternOf(object)
	if !p.is(regexp.Global | regexp.Sticky) {
		return p.find(s, v, 0, false)
	}
	if start > v.Length || !p.find(s, v, start, p.is(regexp.Sticky)) {
		setLastIndex(object, 0)
		return false
	}
	setLastIndex(object, int(last.spans[1]))
	return true
}

// advance is AdvanceStringIndex.
func advance(v text.View, index int, byCodePoint bool) int {
	if byCodePoint && index < v.Length {
		_, units := v.CodePointAt(index)
		return index + units
	}
	return index + 1
}

// findNext continues a global search after the last match.
func (p *pattern) findNext(s Value, v text.View) bool {
	start := int(last.spans[1])
	if start == int(last.spans[0]) {
		start = advance(v, start, p.flags.ByCodePoint())
	}
	return start <= v.Length && p.find(s, v, start, p.is(regexp.Sticky))
}

// capture returns what a group matched, or undefined.
//
//quince:inline
func capture(v text.View, spans []int32, group int) Value {
	if spans[2*group] < 0 {
		return undefined
	}
	return v.Sub(int(spans[2*group]), int(spans[2*group+1])).String()
}

func (p *pattern) captures(v text.View, spans []int32) *layout.Counted {
	list := core.NewList(p.program.Groups())
	for i := range p.program.Groups() {
		part := capture(v, spans, i)
		core.Items(list)[i] = part
	}
	return list
}

// resultShape describes an array with index, input and groups.
var resultShape *layout.Shape

// result makes the array that describes the last match.
func (p *pattern) result(s Value, v text.View) Value {
	list := p.captures(v, last.spans)
	array := core.NewArray(list, list.Count)
	fields := [...]Value{layout.Int(last.spans[0]), s, p.named(core.Items(list))}
	if intrinsic.Unlikely(resultShape == nil) {
		core.Define(array, layout.Key(intrinsic.Text("index")), fields[0])
		core.Define(array, layout.Key(intrinsic.Text("input")), fields[1])
		core.Define(array, layout.Key(intrinsic.Text("groups")), fields[2])
		if core.ShapeOf(array).Count != 0 {
			resultShape = core.ShapeOf(array)
		}
	} else {
		core.SetFields(array, resultShape, fields[:])
	}
	if p.is(regexp.HasIndices) {
		core.Define(array, layout.Key(intrinsic.Text("indices")), p.indices())
	}
	return array
}

func (p *pattern) indices() Value {
	array := core.NewEmptyArray(last.groups)
	for i := range last.groups {
		pair := undefined
		if last.spans[2*i] >= 0 {
			ends := [...]Value{layout.Int(last.spans[2*i]), layout.Int(last.spans[2*i+1])}
			pair = core.NewArrayOf(ends[:])
		}
		core.Push(array, pair)
	}
	core.Define(array, layout.Key(intrinsic.Text("groups")), p.named(core.ValuesOf(array)))
	return array
}

// named returns the groups object for a value of each group, or undefined if no group has a name.
//
//quince:inline
func (p *pattern) named(values []Value) Value {
	if p.program.Names() == 0 {
		return undefined
	}
	return p.newGroups(values)
}

func (p *pattern) newGroups(values []Value) Value {
	n := p.program.Names()
	if p.groups != nil {
		object := core.NewWithShape(p.groups)
		for i := range n {
			group, _ := p.program.Name(i)
			*intrinsic.At[Value](intrinsic.Untag[layout.Object](object), 8*uintptr(layout.ObjectWords+i)) = values[group]
		}
		return object
	}
	const mostInline = 32
	object := core.NewWithShape(core.RootShape(null, layout.KindObject, layout.ObjectWords, min(n, mostInline)))
	for i := range n {
		// Of the groups that share a name, at most one took part.
		if group, _ := p.program.Name(i); values[group] != undefined || !core.HasOwn(object, p.name(i)) {
			core.Define(object, p.name(i), values[group])
		}
	}
	if s := core.ShapeOf(object); int(s.Used) == n {
		p.groups = s
	}
	return object
}

func (p *pattern) name(i int) layout.Key {
	if p.names == nil {
		p.names = core.NewList(p.program.Names())
	}
	if core.Items(p.names)[i] == 0 {
		var b text.Builder
		_, units := p.program.Name(i)
		for _, c := range units {
			b.AddUnit(uint16(c))
		}
		name := text.Intern(b.String())
		core.Items(p.names)[i] = name
	}
	return layout.Key(core.Items(p.names)[i])
}

//quince:method RegExp.prototype.exec 1
func Exec(this, subject Value) Value {
	requireRegExp(this, "RegExp.prototype.exec")
	s := core.ToString(subject)
	v := text.ViewOf(s)
	if !findFromLastIndex(this, s, v) {
		return null
	}
	return patternOf(this).result(s, v)
}

// callExec is RegExpExec (ECMA-262 22.2.7.1).
func callExec(object, s Value) Value {
	method := get(object, intrinsic.Text("exec"))
	if !core.IsCallable(method) {
		return Exec(object, s)
	}
	result := core.Call1(method, object, s)
	if !result.IsObject() && result != null {
		core.ThrowTypeError("RegExp exec method returned something other than an Object or null")
	}
	return result
}

//quince:method RegExp.prototype.test 1
func Test(this, subject Value) bool {
	requireObject(this, "RegExp.prototype.test")
	s := core.ToString(subject)
	if hasOriginalExec(this) {
		return findFromLastIndex(this, s, text.ViewOf(s))
	}
	return callExec(this, s) != null
}
