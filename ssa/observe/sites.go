// Package observe joins a program to its profile. It makes a program record one, reads what that wrote, and
// finds what a profile says about each operation. It imports ssa, opt, obj, profile and the leaf packages.
//
// Nothing is named by its position, so a profile outlives edits. A function goes by its name inside those of the
// functions around it, and a site by its operation, the name that it uses, and its place among their like:
//
//	function area(r) { return r.width * r.height; }    area: "argument 0 #1", "getprop width #1", "js.mul #1", ...
package observe

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quince/profile"
	"quince/ssa"
)

// A function is one of the program's own, with its name in profiles.
type function struct {
	*ssa.Func
	where profile.Target
}

// A site is a value, or else the branch that ends a block.
type site struct {
	key   string
	value *ssa.Value
	block *ssa.Block
}

// numbered tells equal names apart by their order.
type numbered map[string]int

func (n numbered) next(name string) string {
	n[name]++
	return fmt.Sprintf("%s #%d", strings.ToValidUTF8(name, "?"), n[name])
}

func nameFunctions(p *ssa.Program, layout *profile.Layout) []function {
	holders := map[*ssa.Func]string{} // name those that are only assigned to a property
	var functions []function
	for _, f := range p.Funcs {
		if where, ok := layout.Find(f.JS.Path); ok {
			functions = append(functions, function{f, where})
		}
		for _, b := range f.Blocks {
			for _, v := range b.Values {
				if v.Op == ssa.OpSetProp && v.Args[1].Op == ssa.OpNewClosure {
					holders[v.Args[1].Aux.(*ssa.Func)] = v.Name()
				}
			}
		}
	}
	// A function starts no earlier, and ends no later, than its parent.
	slices.SortStableFunc(functions, func(a, b function) int {
		return cmp.Or(cmp.Compare(a.JS.Start, b.JS.Start), cmp.Compare(b.JS.End, a.JS.End))
	})
	paths, siblings := map[*ssa.Func]string{}, map[*ssa.Func]numbered{}
	for i := range functions {
		f := &functions[i]
		if f.JS.Parent == nil {
			continue
		}
		if siblings[f.JS.Parent] == nil {
			siblings[f.JS.Parent] = numbered{}
		}
		name := strings.TrimSuffix(siblings[f.JS.Parent].next(cmp.Or(f.Origin.Function, holders[f.Func], "anonymous")), " #1")
		f.where.Function = paths[f.JS.Parent] + name
		paths[f.Func] = f.where.Function + "/"
	}
	return functions
}

func isAccess(v *ssa.Value) bool { return v.Op == ssa.OpGetProp || v.Op == ssa.OpSetProp }

// IsRecorded reports whether a profile records what v gives, or what it accesses.
func IsRecorded(v *ssa.Value) bool {
	switch v.Op {
	case ssa.OpArgument, ssa.OpThis, ssa.OpLoadVar, ssa.OpGetElem, ssa.OpCallJS, ssa.OpConstruct, ssa.OpCall, ssa.OpResult, ssa.OpGetSuper:
		return v.Rep == ssa.Boxed
	}
	return isAccess(v) || v.Op >= ssa.OpJSAdd && v.Op <= ssa.OpToNumber
}

func describe(v *ssa.Value) string {
	switch aux := v.Aux.(type) {
	case string:
		return fmt.Sprintf("%v %.60s", v.Op, aux)
	case *ssa.Variable:
		name, _, _ := strings.Cut(strings.TrimPrefix(aux.Name, "var:"), "#")
		return "variable " + name
	}
	if v.Op == ssa.OpArgument {
		return "argument " + strconv.FormatInt(v.AuxInt, 10)
	}
	return v.Op.String()
}

func sitesOf(f *ssa.Func) []site {
	var sites []site
	names := numbered{}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if IsRecorded(v) {
				sites = append(sites, site{key: names.next(describe(v)), value: v})
			}
		}
		if b.Kind == ssa.If {
			tested := b.Controls[0]
			if len(tested.Args) > 0 && IsRecorded(tested.Args[0]) {
				tested = tested.Args[0]
			}
			sites = append(sites, site{key: names.next("if " + describe(tested)), block: b})
		}
	}
	return sites
}
