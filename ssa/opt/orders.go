package opt

import (
	"cmp"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
)

// MarkOrder flags a JavaScript function that only subtracts one of its first two arguments from the other, or
// does that with their fields until some differ. Sorting by it needs no calls.
func MarkOrder(f *ssa.Func) {
	const mostValues = 32
	if f.Size() > mostValues || f.HasCycle() || f.JS == nil {
		return
	}
	all := differences(f, layout.MaxOrderKeys)
	for i := range all {
		if !slices.Equal(differences(f, i), all[:i+1]) {
			return
		}
	}
	if len(all) == 1 && areArguments(all[0].Args[0], all[0].Args[1]) {
		f.JS.Flags |= layout.FlagAscending << all[0].Args[0].AuxInt
		return
	}
	var keys []ssa.OrderKey
	for _, difference := range all {
		x, y := difference.Args[0], difference.Args[1]
		key, ok := fieldOf(x)
		if other, isField := fieldOf(y); !ok || !isField || key != other || !areArguments(x.Args[0], y.Args[0]) {
			return
		}
		key.Descending = x.Args[0].AuxInt == 1
		keys = append(keys, key)
	}
	if len(keys) > 0 && len(keys) <= layout.MaxOrderKeys {
		f.JS.Flags, f.JS.Order = f.JS.Flags|layout.FlagByFields, keys
	}
}

func areArguments(x, y *ssa.Value) bool {
	return x.Op == ssa.OpArgument && y.Op == ssa.OpArgument && x.AuxInt+y.AuxInt == 1
}

func fieldOf(read *ssa.Value) (key ssa.OrderKey, ok bool) {
	if read.Op == ssa.OpGetProp {
		return ssa.OrderKey{Name: read.Name()}, read.Name() != ""
	}
	index, ok := smallIndex(read)
	return ssa.OrderKey{Index: int32(index)}, ok
}

// differences lists the subtractions that a function makes when only the one at some position is truthy. It gives
// nil unless the function returns the last, and does nothing but read their operands.
func differences(f *ssa.Func, truthy int) (list []*ssa.Value) {
	var reads []*ssa.Value
	chosen := map[*ssa.Value]*ssa.Value{}
	positionOf := func(v *ssa.Value) int { return slices.Index(list, cmp.Or(chosen[v], v)) }
	for b := f.Entry(); ; {
		for _, v := range b.Values {
			switch v.Op {
			case ssa.OpGetProp, ssa.OpGetElem:
				reads = append(reads, v)
			case ssa.OpJSSub:
				list = append(list, v)
				reads = slices.DeleteFunc(reads, func(read *ssa.Value) bool { return slices.Contains(v.Args, read) })
			case ssa.OpArgument, ssa.OpConst, ssa.OpTruthy:
			default:
				return nil
			}
		}
		var next *ssa.Block
		switch {
		case b.Kind == ssa.Return && len(reads) == 0 && len(b.Controls) == 1 && positionOf(b.Controls[0]) == len(list)-1:
			return list
		case b.Kind == ssa.Jump:
			next = b.Succs[0]
		case b.Kind == ssa.If && b.Controls[0].Op == ssa.OpTruthy && positionOf(b.Controls[0].Args[0]) >= 0:
			next = successorFor(b, boolInt(positionOf(b.Controls[0].Args[0]) == truthy))
		default:
			return nil
		}
		for _, phi := range next.Phis {
			arg := phi.Args[next.PredIndex(b)]
			chosen[phi] = cmp.Or(chosen[arg], arg)
		}
		b = next
	}
}
