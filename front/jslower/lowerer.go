package jslower

import (
	"strconv"
	"unsafe"

	"quince/front/scope"
	"quince/front/source"
	"quince/front/syntax"
	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
)

// A lowerer builds one function.
type lowerer struct {
	*ssa.Builder
	*unit
	*output

	fn     *scope.Function // nil in a function that has no source
	strict bool
	where  syntax.Pos // what Builder.Pos stands for

	outer           *record    // see function.outer
	closureScope    *ssa.Value // its address
	argumentsCallee *ssa.Value // the "callee" of an arguments object that has not been made
	closures        int        // how many have been made so far

	region       *region     // the innermost statement that a jump may leave
	shortCircuit *ssa.Block  // where the present optional chain goes when it meets null or undefined
	tryDepth     int         // how many try statements enclose this place
	patternDepth int         // how many patterns are being taken apart
	iterated     syntax.Expr // the latest expression whose value is to be iterated
	resources    *ssa.Value  // what the present scope has to dispose of

	coroutine
}

// output is what lowering a function gives besides its code.
type output struct {
	funcs    []*ssa.Func
	data     []*obj.Symbol
	warnings []*source.Error
}

func (o *output) add(other *output) {
	o.funcs = append(o.funcs, other.funcs...)
	o.data = append(o.data, other.data...)
	o.warnings = append(o.warnings, other.warnings...)
}

// catch, deferred, keeps the error with which fail ended a lowering.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *source.Error:
		*err = thrown
	default:
		panic(thrown)
	}
}

// fail ends the lowering with an error at the present position.
func (l *lowerer) fail(format string, args ...any) {
	panic(l.file.Errorf(l.where, format, args...))
}

func (l *lowerer) warn(pos syntax.Pos, format string, args ...any) {
	l.warnings = append(l.warnings, l.file.Errorf(pos, format, args...))
}

// at sets the position of the operations that follow.
func (l *lowerer) at(pos syntax.Pos) {
	if l.static {
		l.where = pos
	} else if pos != l.where || l.Pos.Line == 0 {
		line, column := l.file.Position(pos)
		l.where, l.Pos = pos, ssa.Pos{Line: int32(line), Column: int32(column)}
		l.checkSize()
	}
}

// placed gives an allocation the position of its own text, for reports. It cannot throw, so no other position changes.
func (l *lowerer) placed(pos syntax.Pos, made *ssa.Value) *ssa.Value {
	if !l.static && (made.Op == ssa.OpNewObject || made.Op == ssa.OpNewArray || made.Op == ssa.OpNewClosure) {
		line, column := l.file.Position(pos)
		made.Pos = ssa.Pos{Line: int32(line), Column: int32(column)}
	}
	return made
}

// synthesize makes a strict function that has no source. Its body ends by returning.
func (l *lowerer) synthesize(name string, outer *record, body func(l *lowerer)) *ssa.Func {
	code := ssa.NewFunc(name)
	code.JS = &ssa.JSFunc{Flags: layout.FlagMethod | layout.FlagStrict, Parent: l.Func}
	inner := &lowerer{Builder: ssa.NewBuilder(code), unit: l.unit, output: l.output, strict: true, where: l.where, outer: outer}
	if outer != nil {
		inner.closureScope = inner.Emit(ssa.OpClosureScope, ssa.Ptr, inner.Emit(ssa.OpCallee, ssa.Ptr))
	}
	body(inner)
	code.PromoteLocals()
	l.funcs = append(l.funcs, code)
	return code
}

// runtime calls a function of the runtime.
func (l *lowerer) runtime(name string, args ...*ssa.Value) *ssa.Value {
	callee := l.library.Callee(name)
	if callee == nil {
		l.fail("this needs %s, which the runtime lacks", name)
	}
	return l.Call(callee, args...)
}

// runtimePair calls a function of the runtime that has two results.
func (l *lowerer) runtimePair(name string, args ...*ssa.Value) (first, second *ssa.Value) {
	results := l.Results(l.runtime(name, args...))
	return results[0], results[1]
}

// raise calls a function of the runtime that always throws.
func (l *lowerer) raise(name string, args ...*ssa.Value) {
	l.Block().Cold = true
	l.runtime(name, args...)
	l.Unreachable()
}

func (l *lowerer) typeError(message string) { l.raise("lang.ThrowTypeError", l.Text(message)) }
func (l *lowerer) referenceError(message string) {
	l.raise("lang.ThrowReferenceError", l.Text(message))
}

// zeros returns the address of memory that belongs to the place being lowered.
func (l *lowerer) zeros(size uintptr, roots []obj.Root) *ssa.Value {
	name := "site:" + l.Func.Name + ":" + strconv.Itoa(len(l.data))
	l.data = append(l.data, &obj.Symbol{Name: name, Section: obj.Zero, Align: 8, Size: int64(size), Roots: roots})
	return l.Addr(ssa.I64, name)
}

// valueSite returns the address of a value that starts as zero bits and is a root.
// As a *Value it is two arguments: a nil base, and this.
func (l *lowerer) valueSite() *ssa.Value { return l.zeros(8, []obj.Root{{Words: 1, Boxed: true}}) }

// cacheSite returns the address of a layout.Cache.
func (l *lowerer) cacheSite() *ssa.Value { return l.zeros(unsafe.Sizeof(layout.Cache{}), nil) }

func (l *lowerer) undefined() *ssa.Value  { return l.Boxed(layout.Undefined) }
func (l *lowerer) int32(n int) *ssa.Value { return l.Const(ssa.I32, int64(n)) }

func (l *lowerer) builtin(path string) *ssa.Value {
	return l.EmitAux(ssa.OpBuiltin, ssa.Boxed, path, 0)
}

func (l *lowerer) box(v *ssa.Value) *ssa.Value     { return l.Emit(ssa.OpBox, ssa.Boxed, v) }
func (l *lowerer) same(a, b *ssa.Value) *ssa.Value { return l.Emit(ssa.OpStrictEq, ssa.Bool, a, b) }
func (l *lowerer) nullish(v *ssa.Value) *ssa.Value { return l.Emit(ssa.OpIsNullish, ssa.Bool, v) }
func (l *lowerer) truthy(v *ssa.Value) *ssa.Value  { return l.Emit(ssa.OpTruthy, ssa.Bool, v) }
func (l *lowerer) newArray(v ...*ssa.Value) *ssa.Value {
	return l.Emit(ssa.OpNewArray, ssa.Boxed, v...)
}

func (l *lowerer) newObject() *ssa.Value {
	return l.EmitAux(ssa.OpNewObject, ssa.Boxed, []string(nil), 0)
}

func (l *lowerer) hasType(v *ssa.Value, name string) *ssa.Value {
	return l.same(l.Emit(ssa.OpTypeOf, ssa.Boxed, v), l.Text(name))
}

func (l *lowerer) getProperty(object *ssa.Value, name string) *ssa.Value {
	return l.EmitAux(ssa.OpGetProp, ssa.Boxed, name, 0, object)
}

func (l *lowerer) setProperty(object *ssa.Value, name string, value *ssa.Value) {
	l.EmitAux(ssa.OpSetProp, ssa.None, name, flag(l.strict), object, value)
}

// invoke calls a value that is known to be a function.
func (l *lowerer) invoke(callee, this *ssa.Value, args ...*ssa.Value) *ssa.Value {
	return l.EmitAux(ssa.OpCallJS, ssa.Boxed, "", 0, append([]*ssa.Value{callee, this}, args...)...)
}

func flag(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// join ends the present block with a jump, and goes on at its target.
func (l *lowerer) join(block *ssa.Block) {
	l.Jump(block)
	l.Enter(block)
}

// when lowers code that runs only if a condition holds.
func (l *lowerer) when(condition *ssa.Value, then func()) {
	done := l.NewBlock()
	l.Guard(condition, done)
	then()
	l.join(done)
}

// unless lowers code that runs only if a condition fails.
func (l *lowerer) unless(condition *ssa.Value, then func()) {
	block, done := l.NewBlock(), l.NewBlock()
	l.If(condition, done, block)
	l.Enter(block)
	then()
	l.join(done)
}

// choose gives the value of one of two pieces of code.
func (l *lowerer) choose(condition *ssa.Value, then, otherwise func() *ssa.Value) *ssa.Value {
	yes, no := l.NewBlock(), l.NewBlock()
	l.If(condition, yes, no)
	return l.merge(yes, then, no, otherwise)
}

// merge fills two blocks and gives the value of whichever ran.
func (l *lowerer) merge(a *ssa.Block, fillA func() *ssa.Value, b *ssa.Block, fillB func() *ssa.Value) *ssa.Value {
	done := l.Func.NewBlock()
	done.Cold = a.Cold && b.Cold
	l.Enter(a)
	value := fillA()
	result := l.Func.NewLocal(value.Rep)
	l.Set(result, value)
	l.Jump(done)
	l.Enter(b)
	l.Set(result, fillB())
	l.join(done)
	return l.Get(result)
}

// just makes a piece of code out of a value that exists.
func just(v *ssa.Value) func() *ssa.Value { return func() *ssa.Value { return v } }

// NewBlock returns a block to enter later. Only the blocks that are asked to be are cold, since a
// block is often made on a cold path and then joined by a hot one.
func (l *lowerer) NewBlock() *ssa.Block { return l.Func.NewBlock() }
