package opt

import (
	"bytes"
	"reflect"
	"slices"
	"strings"

	"quince/obj"
	"quince/ssa"
)

// MergeClones sends the calls of each instance that has come out the same as an earlier one of its
// function to that one. The nodes are in Order, so callees are merged before their callers are compared.
func MergeClones(nodes []*Node) {
	type sort struct {
		original     string
		size, blocks int
	}
	distinct := map[sort][]*Node{}
	for _, n := range nodes {
		end := strings.LastIndexByte(n.Func.Name, '$')
		if end <= 0 {
			continue
		}
		key := sort{n.Func.Name[:end], n.Func.Size(), len(n.Func.Blocks)}
		if at := slices.IndexFunc(distinct[key], func(m *Node) bool { return areAlike(m, n) }); at >= 0 {
			same := distinct[key][at]
			n.Callee.Name = same.Func.Name
			same.Hot, same.Recursive = same.Hot || n.Hot, same.Recursive || n.Recursive
		} else {
			distinct[key] = append(distinct[key], n)
		}
	}
}

// areAlike compares two functions with as many blocks.
func areAlike(m, n *Node) bool {
	f, g := m.Func, n.Func
	sameData := func(a, b *obj.Symbol) bool { return bytes.Equal(a.Bytes, b.Bytes) && slices.Equal(a.Relocs, b.Relocs) }
	if m.Callee.Effects != n.Callee.Effects || f.Origin != g.Origin || !slices.Equal(f.Params, g.Params) || !slices.Equal(f.Results, g.Results) ||
		!slices.Equal(f.Inlined, g.Inlined) || !slices.EqualFunc(m.Data, n.Data, sameData) || !reflect.DeepEqual(f.Slots, g.Slots) {
		return false
	}
	twin := make([]*ssa.Value, f.NumValues())
	pair := func(v, w *ssa.Value) bool {
		twin[v.ID] = w
		return v.Op == w.Op && v.Rep == w.Rep && v.Access == w.Access && v.Pos == w.Pos && v.AuxInt == w.AuxInt && v.Effects() == w.Effects() && sameAux(v, w)
	}
	sameBlock := func(a, b *ssa.Block) bool { return a.ID == b.ID }
	sameValue := func(v, w *ssa.Value) bool { return twin[v.ID] == w }
	sameArgs := func(v, w *ssa.Value) bool { return slices.EqualFunc(v.Args, w.Args, sameValue) }
	return slices.EqualFunc(f.Blocks, g.Blocks, func(a, b *ssa.Block) bool {
		return a.Kind == b.Kind && a.Cold == b.Cold && slices.Equal(a.Cases, b.Cases) && slices.EqualFunc(a.Preds, b.Preds, sameBlock) &&
			slices.EqualFunc(a.Succs, b.Succs, sameBlock) && slices.EqualFunc(a.Phis, b.Phis, pair) && slices.EqualFunc(a.Values, b.Values, pair)
	}) && slices.EqualFunc(f.Blocks, g.Blocks, func(a, b *ssa.Block) bool {
		return slices.EqualFunc(a.Phis, b.Phis, sameArgs) && slices.EqualFunc(a.Values, b.Values, sameArgs) && slices.EqualFunc(a.Controls, b.Controls, sameValue)
	})
}

// sameAux lets each function's own name stand for the other's. It is also in those of its caches.
func sameAux(v, w *ssa.Value) bool {
	sameName := func(a, b string) bool {
		return a == b || strings.Replace(a, v.Block.Func.Name, w.Block.Func.Name, 1) == b
	}
	switch a := v.Aux.(type) {
	case string:
		b, ok := w.Aux.(string)
		return ok && sameName(a, b)
	case *ssa.Callee:
		b, ok := w.Aux.(*ssa.Callee)
		return ok && sameName(a.Name, b.Name)
	case []string:
		b, ok := w.Aux.([]string)
		return ok && slices.Equal(a, b)
	}
	return v.Aux == w.Aux
}
