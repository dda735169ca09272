package lower

// Tells the linker which built-in properties an operation may find without naming them.

import (
	"slices"

	"quince/obj"
	"quince/ssa"
	"quince/ssa/facts"
)

// noteLookup looks at an operation that may have a computed key. Literals are mentioned where they are made.
func (l *lowerer) noteLookup(v *ssa.Value) {
	object, key := 0, 1
	switch {
	case v.Op == ssa.OpIn:
		object, key = 1, 0
	case v.Op != ssa.OpGetElem && v.Op != ssa.OpSetElem && (v.Op != ssa.OpCall || v.Callee().Name != "lang.DeleteElement"):
		return
	}
	switch t, keys := l.in.Type(v.Args[object]), l.in.Type(v.Args[key]); {
	case !keys.Has(facts.Computed) && !keys.HasObject():
	case allOfClass(t, facts.Plain) && t.Every((*facts.Object).InheritsNoBuiltinButObject):
		l.Func.Reflects |= obj.Inherited
	default:
		l.Func.Reflects |= obj.Everything
	}
}

// receiver boxes an object on which a name is only looked up, or whose own built-in method is called. So
// process.argv does not put all of process within the reach of reflection.
func (l *lowerer) receiver(x operand, name string) *ssa.Value {
	if o := x.t.Single(); o != nil && x.t.Kinds == 0 && o.Path == "process" && !slices.Contains(facts.ExposingNames, name) {
		return l.StaticBuiltin(obj.LookupPrefix + o.Path)
	}
	return l.box(x)
}
