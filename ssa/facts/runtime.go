package facts

import "quince/ssa"

// The front end calls the runtime for rare operations. Such a call takes and gives anything, and
// reaches a built-in's properties only if it is named here.

// recognize turns a runtime call into an operation that the analysis follows, where there is one.
func (a *analysis) recognize(v *ssa.Value) {
	if v.Callee().Name != "lang.ConstructList" {
		return
	}
	if list, text := v.Args[2], v.Args[3]; list.Op == ssa.OpRestArguments && a.functions[v.Block.Func].uses[list.ID] == 1 && text.Op == ssa.OpString {
		v.Op, v.Args, v.Aux, v.AuxInt = ssa.OpConstruct, v.Args[:3], text.Aux, 1
	}
}

// runtimeCall records what a call of the runtime may read or patch. It returns the call's result if
// its arguments need not escape.
func (a *analysis) runtimeCall(in *Instance, v *ssa.Value) (Type, bool) {
	arg := func(i int) Type { return in.Type(v.Args[i]) }
	switch v.Callee().Name {
	case "lang.DeclareFunction", "lang.DeclareVar":
		if name, ok := arg(0).OnlyText(); ok {
			a.patch("global", name)
		}
	case "lang.Delete", "lang.DeleteElement", "lang.WithSet":
		a.patchKeys(arg(1))
	case "lang.SetSuper":
		a.patchKeys(arg(2))
	case "core.Define":
		if target := Origin(v.Args[0]); target.Op != ssa.OpNewObject && target.Op != ssa.OpNewArray {
			a.patchKeys(arg(1))
		}
	case "lang.WithGet", "lang.GetSuperElement":
		a.noteAnyRead()
	}
	return Type{}, false
}
