package facts

import (
	"slices"

	"quince/ssa"
)

// The front end calls the runtime for the rarer operations. Such a call takes and gives anything, and
// reaches no built-in's properties, unless it is named here.

// recognize turns a runtime call into an operation that the analysis follows, where there is one.
func (a *analysis) recognize(v *ssa.Value) {
	if v.Callee().Name != "lang.ConstructList" {
		return
	}
	if list, text := v.Args[2], v.Args[3]; list.Op == ssa.OpRestArguments && a.functions[v.Block.Func].uses[list.ID] == 1 && text.Op == ssa.OpString {
		v.Op, v.Args, v.Aux, v.AuxInt = ssa.OpConstruct, v.Args[:3], text.Aux, 1
	}
}

// An Access is what an operation does to a named property.
type Access uint8

// The accesses. The object is the first argument, and the value of a store the second.
const (
	NoAccess Access = iota
	Get
	Set
	Define
)

// privatePrefix is no valid text, so no name in a program starts with it.
const privatePrefix = "\xff"

// privateCalls gives the access that a call makes, and which of its arguments is the private name.
var privateCalls = map[string]struct {
	access Access
	name   int
}{
	"core.GetPrivate": {Get, 1}, "lang.CheckBrand": {Get, 1}, "core.SetPrivate": {Set, 2},
	"lang.DefinePrivate": {Define, 2}, "lang.AddBrand": {Define, 1},
}

// Accessed returns the property that v reads or writes. A private name that is made only once counts as
// a string that no program can spell: an object that never escapes has its field under that.
func (r *Result) Accessed(v *ssa.Value) (string, Access) {
	switch v.Op {
	case ssa.OpGetProp:
		return v.Name(), Get
	case ssa.OpSetProp:
		return v.Name(), Set
	case ssa.OpDefineProp:
		return v.Name(), Define
	case ssa.OpCall:
		if call, ok := privateCalls[v.Callee().Name]; ok {
			if load := Origin(v.Args[call.name]); load.Op == ssa.OpLoadVar && len(load.Args) == 0 && r.Variable(load).Immutable {
				return privatePrefix + r.Variable(load).Name, call.access
			}
		}
	}
	return "", NoAccess
}

func (a *analysis) private(in *Instance, v *ssa.Value, name string, access Access) (Type, bool) {
	t := in.Type(v.Args[0])
	if t.Kinds != 0 || !t.Every(func(o *Object) bool { return a.fixedProperty(o, name) != nil }) {
		return Type{}, false
	}
	var result Type
	for _, o := range t.Objects() {
		if p := o.Field(name); access == Get {
			result = a.join(result, a.read(&p.value))
		} else if !o.Overwrites(v) {
			a.keep(o, &p.value, in.Type(v.Args[1]))
		}
	}
	return result, true
}

// runtimeCall records what a call of the runtime may read or patch. It returns the call's result if
// its arguments need not escape.
func (a *analysis) runtimeCall(in *Instance, v *ssa.Value) (Type, bool) {
	arg := func(i int) Type { return in.Type(v.Args[i]) }
	if name, access := a.Accessed(v); access != NoAccess {
		return a.private(in, v, name, access)
	}
	if name := a.Primitive(v); name != "" {
		return a.primitive(name, a.typesOf(v.Args))
	}
	switch v.Callee().Name {
	case "coroutines.NewGenerator", "coroutines.NewAsyncGenerator": // they take only the function's prototype
		return AnyObject, true
	case "lang.NewPrivateName":
		return Of(Symbol), true
	case "core.RequireIterator", "core.RequireResult":
		return Type{}, arg(0).Is(Unknown)
	case "lang.DefineMethod":
		name, ok := in.keyName(v.Args[2])
		if ok {
			a.defineMethod(arg(0), name, arg(1), v.Args[3].AuxInt)
		}
		return Type{}, ok && in.Quiet(v)
	case "core.ToOwnKey":
		return Of(Opaque), !arg(0).HasObject()
	case "lang.PrimitiveKey":
		return arg(0), !arg(0).HasObject()
	case "lang.NameFunction", "lang.CheckStaticKey":
		return Type{}, true
	case "core.Push":
		return Type{}, a.extend(arg(0), arg(1))
	case "lang.AppendList", "lang.AppendIterable":
		items, ok := a.items(arg(1))
		return Type{}, ok && a.extend(arg(0), items)
	case "lang.SpreadArguments":
		items, ok := a.items(arg(0))
		if ok {
			return a.runtimeArray(Integers(0, maxDenseLength), items), true
		}
	case "lang.CallList":
		return a.callList(arg(0), arg(1), arg(2))
	case "lang.CopyProperties":
		return Type{}, isLiteral(v.Args[0]) && arg(2).Is(Undefined) && a.spreadObject(arg(0), arg(1))
	case "core.NewSpread":
		o, _ := a.site(Plain, "Object.prototype")
		if a.spreadObject(o.self, arg(0)) {
			return o.self, true
		}
		a.escapeObject(o)
	case "lang.OpenIterator":
		if arg(0).Is(Nullish) {
			return Type{}, true
		}
		if items, ok := a.items(arg(0)); ok {
			return a.newIterator(items), true
		}
	case "lang.Take": // whose list nothing but Item sees
		if items, ok := a.items(arg(0)); ok && !arg(0).Is(Nullish) {
			return a.newIterator(a.join(items, Of(Undefined))), true
		}
		return Type{}, arg(0).Is(Nullish)
	case "lang.Item":
		if list := arg(0).Single(); list != nil && !a.escaped(list) {
			return a.read(&list.elements).untagged(), true
		}
	case "lang.Step", "lang.Skip", "lang.CloseIterator", "lang.AbandonIterator":
		return a.step(v, arg(0))

	case "lang.DeclareFunction", "lang.DeclareVar":
		if name, ok := arg(0).OnlyText(); ok {
			a.patch("global", name)
		}
	case "lang.Enumerate":
		return Any, a.listsQuietly(arg(0))
	case "lang.NextKey":
		if in.Quiet(Origin(v.Args[0])) && Origin(v.Args[0]).Op == ssa.OpCall {
			return AnyString, true
		}
	case "lang.Delete", "lang.DeleteElement":
		if t := arg(0); t.Kinds == 0 && t.Every(func(o *Object) bool { return len(o.Fields) == 0 && a.isTable(o, arg(1)) }) {
			return AnyBoolean, true
		} else if mayBeBuiltin(t) {
			a.patchKeys(arg(1))
		}
	case "lang.WithSet":
		a.patchKeys(arg(1))
	case "lang.SetSuper":
		a.patchKeys(arg(2))
	case "core.Define":
		if name, ok := in.keyName(v.Args[1]); ok && isLiteral(v.Args[0]) {
			a.defineMethod(arg(0), name, arg(2), ssa.Method)
			return Type{}, in.Quiet(v)
		}
		if target := Origin(v.Args[0]); !isLiteral(target) && target.Op != ssa.OpNewArray {
			a.patchKeys(arg(1))
		}
	case "lang.WithGet", "lang.GetSuperElement":
		a.noteAnyRead()
	}
	return Type{}, false
}

// tupleResult returns one result of a runtime call that has several, if the call is followed.
func (in *Instance) tupleResult(v *ssa.Value) (Type, bool) {
	call := v.Args[0]
	switch {
	case call.Callee().Name == "lang.NextKey" && v.Rep == ssa.Boxed:
		return AnyString, true
	case !in.Quiet(call):
		return Type{}, false
	case v.Rep == ssa.Bool:
		return AnyBoolean, true
	case v.AuxInt == 0:
		if t := in.Type(call).Without(Opaque); !t.IsEmpty() {
			return t.untagged(), true
		}
		return Of(Undefined), true // of an iterator that never has an item
	}
	return Any, true
}

// extend appends to the array of a literal.
func (a *analysis) extend(array, items Type) bool {
	o := array.Single()
	if array.Kinds != 0 || o == nil || a.escaped(o) {
		return false
	}
	a.grow(o, items)
	return true
}

// callList follows the few built-ins that programs call with spread arguments.
func (a *analysis) callList(callee, this, list Type) (Type, bool) {
	f, array := callee.Single(), list.Single()
	if callee.Kinds != 0 || list.Kinds != 0 || f == nil || array == nil || a.escaped(array) ||
		!slices.Contains([]string{"Math.max", "Math.min", "Array.prototype.push", "String.fromCharCode"}, f.Path) {
		return Type{}, false
	}
	items := a.element(array, !array.Sparse)
	none, ok := a.summarize(f.Path, this, nil)
	if !ok || items.IsEmpty() {
		return none, ok
	}
	some, ok := a.summarize(f.Path, this, []Type{items})
	return a.join(none, some), ok
}

// isLiteral recognises the start of an object literal.
func isLiteral(v *ssa.Value) bool {
	return v.Op == ssa.OpNewObject || v.Op == ssa.OpCall && v.Callee().Name == "core.NewSpread"
}

// spreadObject follows `{...source}` where every source has the same fields, which the literal then has too.
func (a *analysis) spreadObject(target, source Type) bool {
	o := target.Single()
	if o == nil || target.Kinds != 0 || a.escaped(o) || source.Kinds != 0 {
		return false
	}
	model := source.Objects()[0]
	if !source.Every(func(from *Object) bool {
		return from.Class == Plain && !a.escaped(from) && !from.Grows && !o.Keyed && from.Function == nil && !from.isPrototype &&
			slices.EqualFunc(from.Fields, model.Fields, func(p, q *Property) bool { return p.Name == q.Name })
	}) || len(o.Fields)+len(model.Fields) > maxProperties {
		return false
	}
	for i, field := range model.Fields {
		if o.Field(field.Name) == nil {
			a.addField(o, field.Name)
		}
		for _, from := range source.Objects() {
			a.keep(o, &o.Field(field.Name).value, a.read(&from.Fields[i].value))
		}
	}
	return true
}
