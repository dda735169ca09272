package builtins

import (
	"fmt"
	"slices"
	"unsafe"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
)

// A Function is what a directive stands above.
type Function struct {
	Symbol string
	Go     bool // otherwise Symbol is a boxed entry already
	Params []Param
}

// A Param is a parameter of a Go built-in.
type Param struct {
	Name string
	Kind ParamKind
}

// ParamKind is the type of a parameter.
type ParamKind uint8

// The types that a Go built-in may take.
const (
	ValueParam     ParamKind = iota // layout.Value
	FunctionParam                   // *layout.Function
	Int32Param                      // int32
	SliceParam                      // []layout.Value
	KeptSliceParam                  // []layout.Value that may outlive the call
)

// An entry is the boxed entry of a Go built-in, which adapts the caller's registers to its parameters.
type entry struct {
	name    string
	target  *Function
	variant int32
}

// boxedEntry returns the symbol that calls to a built-in jump to.
func (m *Manifest) boxedEntry(fn *Function, variant int32) string {
	if !fn.Go {
		return fn.Symbol
	}
	name := fn.Symbol + "$boxed"
	if variant != 0 {
		name += fmt.Sprint(variant)
	}
	if !slices.ContainsFunc(m.entries, func(e entry) bool { return e.name == name }) {
		m.entries = append(m.entries, entry{name, fn, variant})
	}
	return name
}

// Thunks returns the boxed entries of the Go built-ins, in machine operations.
func (m *Manifest) Thunks(runtime ssa.Runtime) ([]*ssa.Func, error) {
	funcs := make([]*ssa.Func, len(m.entries))
	for i, e := range m.entries {
		funcs[i] = ssa.NewFunc(e.name)
		t := &thunk{Builder: ssa.NewBuilder(funcs[i]), runtime: runtime}
		if t.build(e); t.err != nil {
			return nil, fmt.Errorf("the built-in %s: %w", e.target.Symbol, t.err)
		}
	}
	return funcs, nil
}

type thunk struct {
	*ssa.Builder
	runtime   ssa.Runtime
	count     *ssa.Value
	registers []*ssa.Value
	err       error
}

func (t *thunk) build(e entry) {
	f := t.Func
	f.Params, f.Results = []ssa.Rep{ssa.Ptr, ssa.Boxed, ssa.Boxed, ssa.I32}, []ssa.Rep{ssa.Boxed}
	for range layout.RegisterArguments {
		f.Params = append(f.Params, ssa.Boxed)
	}
	var in, out []*ssa.Value
	for i, rep := range f.Params {
		in = append(in, t.EmitAux(ssa.OpParam, rep, nil, int64(i)))
	}
	t.count, t.registers = in[3], in[4:]

	next := 0
	for i, p := range e.target.Params {
		switch {
		case p.Kind == FunctionParam:
			out = append(out, in[0])
		case p == Param{"this", ValueParam}:
			out = append(out, in[1])
		case p == Param{"newTarget", ValueParam}:
			out = append(out, in[2])
		case p == Param{"count", Int32Param}:
			out = append(out, t.count)
		case p == Param{"variant", Int32Param}:
			out = append(out, t.Const(ssa.I32, int64(e.variant)))
		case p.Kind == ValueParam:
			out = append(out, t.argument(next))
			next++
		case (p.Kind == SliceParam || p.Kind == KeptSliceParam) && i == len(e.target.Params)-1:
			out = append(out, t.rest(next, p.Kind == KeptSliceParam)...)
		default:
			t.err = fmt.Errorf("no argument fits its parameter %s", p.Name)
			return
		}
	}
	t.Return(t.box(t.call(e.target.Symbol, out...)))
}

func (t *thunk) call(name string, args ...*ssa.Value) *ssa.Value {
	callee := t.runtime.Callee(name)
	if callee == nil || len(callee.Params) != len(args) {
		t.err = fmt.Errorf("the runtime has no %s that takes %d words", name, len(args))
		return t.Boxed(layout.Undefined)
	}
	return t.Call(callee, args...)
}

func (t *thunk) box(result *ssa.Value) *ssa.Value {
	switch result.Rep {
	case ssa.Boxed:
		return result
	case ssa.None:
		return t.Boxed(layout.Undefined)
	case ssa.Bool:
		return t.Emit(ssa.OpSelect, ssa.Boxed, result, t.Boxed(layout.True), t.Boxed(layout.False))
	case ssa.I32:
		bits := t.Emit(ssa.OpOr, ssa.I64, t.Emit(ssa.OpZeroExtend, ssa.I64, result), t.Const(ssa.I64, int64(layout.Int(0))))
		return t.Emit(ssa.OpBitcast, ssa.Boxed, bits)
	case ssa.F64:
		return t.call("core.Number", result)
	}
	t.err = fmt.Errorf("a result of %v cannot be boxed", result.Rep)
	return result
}

const elementsOffset = int64(unsafe.Offsetof(layout.Array{}.Elements))

// argument returns argument i, or undefined if the caller passed fewer.
func (t *thunk) argument(i int) *ssa.Value {
	if i < len(t.registers) {
		return t.registers[i]
	}
	passed := t.Emit(ssa.OpLt, ssa.Bool, t.Const(ssa.I32, int64(i)), t.count)
	extra := t.Load(ssa.Boxed, ssa.Word(ssa.Boxed, ssa.HeapRuntime), int64(8*(i-len(t.registers))),
		t.Addr(ssa.I64, "core.ExtraArguments"))
	return t.Emit(ssa.OpSelect, ssa.Boxed, passed, extra, t.Boxed(layout.Undefined))
}

// rest returns the words of a slice of the arguments from first on. Those that all came in registers
// are copied to the frame, unless the slice is kept, and any more to the heap.
func (t *thunk) rest(first int, kept bool) []*ssa.Value {
	f := t.Func
	skipped := t.Const(ssa.I32, int64(first))
	some := t.Emit(ssa.OpLt, ssa.Bool, skipped, t.count)
	length := t.Emit(ssa.OpZeroExtend, ssa.I64,
		t.Emit(ssa.OpSelect, ssa.I32, some, t.Emit(ssa.OpSub, ssa.I32, t.count, skipped), t.Const(ssa.I32, 0)))

	held := t.registers[min(first, len(t.registers)-1):]
	f.Slots = []ssa.Slot{{Size: int32(8 * len(held)), Roots: []obj.Root{{Words: int32(len(held)), Boxed: true}}}}
	few, many, done := t.NewBlock(), t.NewBlock(), t.NewBlock()
	fits := t.Emit(ssa.OpLe, ssa.Bool, t.count, t.Const(ssa.I32, layout.RegisterArguments))
	if kept {
		fits = t.Bool(false)
	}
	t.If(fits, few, many)

	t.Enter(few)
	slot := t.EmitAux(ssa.OpSlot, ssa.I64, nil, 0)
	for i, v := range held {
		t.Store(v, ssa.Word(ssa.Boxed, ssa.HeapRuntime), int64(8*i), slot)
	}
	noCell := t.Const(ssa.Ptr, 0)
	t.Jump(done)

	t.Enter(many)
	array := t.call("core.RestArguments", append([]*ssa.Value{skipped, t.count}, t.registers...)...)
	store := t.Load(ssa.Ptr, ssa.Word(ssa.Ptr, ssa.HeapLength), elementsOffset, t.Emit(ssa.OpUntag, ssa.Ptr, array))
	items := t.Const(ssa.I64, layout.ItemsOffset)
	t.Jump(done)

	t.Enter(done)
	return []*ssa.Value{done.NewPhi(ssa.Ptr, noCell, store), done.NewPhi(ssa.I64, slot, items), length, length}
}
