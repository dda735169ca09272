package facts

import (
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/opt"
)

// A program's own iterators are followed like any other objects. For that, each step of the protocol
// gets a second form, in ordinary calls and reads, which is taken where the iterator is known.

// SymbolPrefix, with the name of a well-known symbol, names a property. It is no valid text.
const SymbolPrefix = "\xfe"

// harmlessSymbols are those that matter only to operations that let their object escape, or that are followed here.
var harmlessSymbols = []string{"iterator", "asyncIterator", "toStringTag", "toPrimitive", "dispose", "asyncDispose"}

// symbolRead returns the read of `Symbol.name` that a computed key comes from, or nil.
func symbolRead(key *ssa.Value) *ssa.Value {
	if key.Op != ssa.OpCall || key.Callee().Name != "core.ToOwnKey" {
		return nil
	}
	if read := key.Args[0]; read.Op == ssa.OpGetProp && read.Args[0].Op == ssa.OpGetGlobal && read.Args[0].Name() == "Symbol" {
		return read
	}
	return nil
}

// keyName returns the name of the property that a computed key is proven to be.
func (in *Instance) keyName(key *ssa.Value) (string, bool) {
	read := symbolRead(key)
	if read == nil || !in.Quiet(read) || !in.Quiet(read.Args[0]) || !slices.Contains(harmlessSymbols, read.Name()) {
		return "", false
	}
	return SymbolPrefix + read.Name(), true
}

func definesIterators(p *ssa.Program) bool {
	return slices.ContainsFunc(p.Funcs, func(f *ssa.Func) bool {
		return slices.ContainsFunc(f.Blocks, func(b *ssa.Block) bool {
			return slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return symbolRead(v) != nil && symbolRead(v).Name() == "iterator" })
		})
	})
}

// lacks reports whether an object has no property of a name, nor inherits one.
func (a *analysis) lacks(o *Object, name string) bool {
	found := a.lookup(o, name)
	return !found.unknown && !found.accessor && found.values.IsEmpty()
}

// hasKnown reports whether t is only followed objects, on which a name finds only closures.
func (a *analysis) hasKnown(t Type, name string) bool {
	t = t.Without(Undefined) // on the path that goes by index
	return t.Kinds == 0 && t.HasObject() && t.Every(func(o *Object) bool {
		found := a.lookup(o, name)
		return o.Class == Plain && !found.unknown && !found.accessor && !found.absent && found.values.HasObject() && isCallable(found.values)
	})
}

func spellOutIteration(f *ssa.Func, runtime ssa.Runtime) {
	results := map[*ssa.Value][]*ssa.Value{}
	var extractions []*ssa.Value
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ssa.OpResult {
				extractions = append(extractions, v)
			}
		}
	}
	f.Expand(func(v *ssa.Value) bool {
		return v.Op == ssa.OpCall && (v.Callee().Name == "lang.OpenIterator" || v.Callee().Name == "lang.Step")
	}, func(b *ssa.Builder, v *ssa.Value) {
		locals := []ssa.Local{f.NewLocal(v.Callee().Results[0]), f.NewLocal(v.Callee().Results[1])}
		other, after := b.NewBlock(), b.NewBlock()
		give := func(values ...*ssa.Value) {
			b.Set(locals[0], values[0])
			b.Set(locals[1], values[1])
			b.Jump(after)
		}
		get := func(object *ssa.Value, name string) *ssa.Value {
			return b.EmitAux(ssa.OpGetProp, ssa.Boxed, name, 0, object)
		}
		object := v.Args[0]
		if v.Callee().Name == "lang.OpenIterator" {
			b.Guard(b.EmitAux(ssa.OpHasKnown, ssa.Bool, SymbolPrefix+"iterator", 0, object), other)
			iterator := b.EmitAux(ssa.OpCallJS, ssa.Boxed, "", 0, get(object, SymbolPrefix+"iterator"), object)
			b.Call(runtime.Callee("core.RequireIterator"), iterator)
			give(iterator, get(iterator, "next"))
		} else {
			b.Guard(b.EmitAux(ssa.OpHasKnown, ssa.Bool, "next", 0, object), other)
			result := b.EmitAux(ssa.OpCallJS, ssa.Boxed, "", 0, v.Args[1], object)
			b.Call(runtime.Callee("core.RequireResult"), result)
			more, done := b.NewBlock(), b.NewBlock()
			b.If(b.Emit(ssa.OpTruthy, ssa.Bool, get(result, "done")), done, more)
			b.Enter(more)
			give(get(result, "value"), b.Bool(true))
			b.Enter(done)
			give(b.Boxed(layout.Hole), b.Bool(false))
		}
		b.Enter(other)
		give(b.Results(b.Call(v.Callee(), v.Args...))...)
		b.Enter(after)
		results[v] = []*ssa.Value{b.Get(locals[0]), b.Get(locals[1])}
	})
	if len(results) == 0 {
		return
	}
	for _, v := range extractions {
		if values := results[v.Args[0]]; values != nil {
			v.ReplaceWith(values[v.AuxInt])
		}
	}
	f.ResolveCopies()
	f.PromoteLocals()
	opt.SimplifyBranches(f)
	opt.ThreadJumps(f) // so that the value is merged only where there is one
	opt.RemoveDeadCode(f)
}
