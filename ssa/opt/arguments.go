package opt

import (
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
)

// ReadArguments answers from a function's inputs what it asks of its array of arguments, up to where that
// is first used in any other way:
//
//	args.length > 1 && args[1]    becomes    count > 1 && (1 < count ? argument1 : [][1])
func ReadArguments(f *ssa.Func) {
	at := slices.IndexFunc(f.Entry().Values, func(v *ssa.Value) bool { return v.Op == ssa.OpRestArguments })
	if at < 0 {
		return
	}
	rest := f.Entry().Values[at]
	reads := firstReads(rest)
	if len(reads) == 0 {
		return
	}
	var count *ssa.Value
	arguments := map[int64]*ssa.Value{}
	f.Entry().Prepend(at, rest.Pos, func(b *ssa.Builder) {
		for _, read := range reads {
			if index, ok := smallIndex(read); ok && arguments[index] == nil {
				arguments[index] = b.EmitAux(ssa.OpArgument, ssa.Boxed, nil, rest.AuxInt+index)
			}
		}
		count = b.EmitAux(ssa.OpArgumentCount, ssa.Boxed, nil, rest.AuxInt)
	})
	f.Expand(func(v *ssa.Value) bool { return slices.Contains(reads, v) }, func(b *ssa.Builder, read *ssa.Value) {
		index, isElement := smallIndex(read)
		if !isElement {
			read.ReplaceWith(count)
			return
		}
		result, missing, after := f.NewLocal(ssa.Boxed), b.NewBlock(), b.NewBlock()
		b.Set(result, arguments[index])
		b.If(b.Emit(ssa.OpJSLt, ssa.Bool, read.Args[1], count), after, missing)
		b.Enter(missing)
		b.Set(result, b.Emit(ssa.OpGetElem, ssa.Boxed, b.Emit(ssa.OpNewArray, ssa.Boxed), read.Args[1]))
		b.Jump(after)
		b.Enter(after)
		read.ReplaceWith(b.Get(result))
	})
	f.Sort()
	f.PromoteLocals()
	RemoveDeadCode(f)
}

// smallIndex returns the constant index of the element that v reads.
func smallIndex(v *ssa.Value) (index int64, ok bool) {
	if v.Op != ssa.OpGetElem || v.Args[1].Op != ssa.OpConst {
		return 0, false
	}
	key := layout.Value(v.Args[1].AuxInt)
	return int64(key.Int()), key.IsInt() && uint32(key.Int()) < 16
}

// firstReads lists the reads of an array's length and first elements that no other use of it can come before.
func firstReads(array *ssa.Value) (reads []*ssa.Value) {
	const mostReads = 64
	f := array.Block.Func
	isRead := func(v *ssa.Value) bool {
		_, isElement := smallIndex(v)
		return (isElement || v.Op == ssa.OpGetProp && v.Name() == "length") && v.Args[0] == array
	}
	isOtherUse := func(v *ssa.Value) bool { return slices.Contains(v.Args, array) && !isRead(v) }
	var work []*ssa.Block
	for _, b := range f.Blocks {
		if slices.ContainsFunc(b.Phis, isOtherUse) || slices.ContainsFunc(b.Values, isOtherUse) {
			work = append(work, b.Succs...)
		}
	}
	late := make([]bool, len(f.Blocks))
	for ; len(work) > 0; work = work[1:] {
		if b := work[0]; !late[b.ID] {
			late[b.ID], work = true, append(work, b.Succs...)
		}
	}
	for _, b := range f.Blocks {
		for v := range b.All {
			if late[b.ID] || isOtherUse(v) || len(reads) == mostReads {
				break
			} else if isRead(v) {
				reads = append(reads, v)
			}
		}
	}
	return reads
}
