package facts

import (
	"slices"
	"strings"

	"quince/ssa"
)

// A Violation is an operation that --strict-native rejects.
type Violation struct {
	At   *ssa.Value
	What string
}

// Violations lists what the program's own code may do that --strict-native rejects.
func (r *Result) Violations() []Violation {
	var list []Violation
	for _, fn := range r.Functions {
		for _, b := range fn.Func.Blocks {
			for _, v := range b.Values {
				for _, in := range fn.Instances {
					if !in.Live || !in.Reaches(b) || fn.Func.JS.Copied {
						continue
					}
					if what := r.analysis.violation(in, v); what != "" {
						list = append(list, Violation{v, what})
						break
					}
				}
			}
		}
	}
	return list
}

// changers are the built-ins that change their first argument.
var changers = []string{
	"Object.assign", "Object.defineProperty", "Object.defineProperties", "Object.freeze", "Object.seal", "Object.preventExtensions",
	"Reflect.set", "Reflect.defineProperty", "Reflect.deleteProperty", "Reflect.preventExtensions",
}

func (a *analysis) violation(in *Instance, v *ssa.Value) string {
	const patch, reparent = "a change to a built-in", "a change of an object's prototype"
	has := func(i int, test func(path string) bool) bool {
		return i < len(v.Args) && !in.Type(v.Args[i]).Every(func(o *Object) bool { return o.Class != Builtin || !test(o.Path) })
	}
	isOneOf := func(paths ...string) func(string) bool {
		return func(path string) bool { return slices.Contains(paths, path) }
	}
	isFixed := func(path string) bool { return ssa.IsSealed(path) || strings.HasSuffix(path, ".prototype") }
	holdsBuiltin := func(holder string) bool {
		p, _ := a.Runtime.Property(holder, v.Name())
		return p.Builtin != "" || isFixed(holder)
	}
	switch v.Op {
	case ssa.OpGetGlobal, ssa.OpGetProp:
		switch global := v.Op == ssa.OpGetGlobal && v.AuxInt == 0 || has(0, isOneOf("global")); {
		case global && v.Name() == "Proxy":
			return "Proxy"
		case global && v.Name() == "eval":
			return "code made at run time"
		case v.Name() == "setPrototypeOf" && has(0, isOneOf("Object", "Reflect")):
			return reparent
		}
	case ssa.OpSetGlobal:
		if holdsBuiltin("global") {
			return patch
		}
	case ssa.OpSetProp:
		if v.Name() == "__proto__" {
			return reparent
		} else if has(0, holdsBuiltin) {
			return patch
		}
	case ssa.OpSetElem:
		if has(0, isFixed) {
			return patch
		}
	case ssa.OpCallJS, ssa.OpConstruct:
		if callee := Origin(v.Args[0]); has(0, isOneOf("Function")) || callee.Op == ssa.OpGetGlobal && callee.Name() == "Function" && !isCompiledAhead(v) {
			return "code made at run time"
		} else if has(0, isOneOf(changers...)) && has(2, isFixed) {
			return patch
		}
	case ssa.OpCall:
		switch v.Callee().Name {
		case "core.ToObject":
			return "a with statement"
		case "lang.Delete", "lang.DeleteElement":
			if has(0, isFixed) {
				return patch
			}
		}
	}
	return ""
}

// isCompiledAhead recognises the call that stands by, for a use of Function with constant text, in case that is not the original.
func isCompiledAhead(call *ssa.Value) bool {
	return !slices.ContainsFunc(call.Args[2:], func(a *ssa.Value) bool { return a.Op != ssa.OpString })
}
