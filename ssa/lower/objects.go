package lower

import (
	"fmt"
	"slices"
	"strings"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// staticType returns the header's Type for objects of a static shape.
func (l *lowerer) staticType(shape string) *ssa.Value {
	return l.Load(ssa.I32, fixed(ssa.I32), shapeType, l.Addr(ssa.I64, shape))
}

func shapeName(o *facts.Object) string {
	fields := make([]obj.Field, len(o.Fields))
	for i, p := range o.Fields {
		fields[i] = obj.Field{Name: p.Name, Rep: uint8(p.Rep)}
	}
	return obj.ShapeName(fields)
}

// The words of the site in which typed.Prepare remembers a constructor's shape.
const (
	siteConstructor = 8 * iota
	siteShape
	siteType
	siteSize
)

func (l *lowerer) site(o *facts.Object) *ssa.Value {
	return l.Addr(ssa.I64, l.share(fmt.Sprintf("%s:shape", o.Function.Func.Name), func(symbol *obj.Symbol) {
		symbol.Section, symbol.Size = obj.Zero, siteSize
		symbol.Roots = []obj.Root{{Offset: siteConstructor, Words: 2, Boxed: true}}
	}))
}

// typeWord returns the header's Type that plain objects are made with. A constructor's is 0 until it is
// prepared.
func (l *lowerer) typeWord(o *facts.Object) *ssa.Value {
	if o.Function == nil {
		return l.staticType(shapeName(o))
	}
	return l.Load(ssa.I32, field(ssa.I32, ssa.HeapShape), siteType, l.site(o))
}

// header returns the Type of an object whose shape never changes.
func (l *lowerer) header(object *ssa.Value) *ssa.Value {
	return l.Load(ssa.I32, fixed(ssa.I32), 0, object)
}

func (l *lowerer) newObjectCell(cellType *ssa.Value, words int) *ssa.Value {
	cell := l.newCell(cellType, int64(words))
	l.Store(l.Const(ssa.Ptr, 0), ssa.Word(ssa.Ptr, ssa.HeapShape), overflowOffset, cell)
	return cell
}

func slotOffset(slot int) int64 { return slotsOffset + 8*int64(slot) }

// newPlain allocates a plain object with these values in its fields.
func (l *lowerer) newPlain(o *facts.Object, values []operand) *ssa.Value {
	words := make([]*ssa.Value, layout.LiteralSlots(len(values)))
	for i := range words {
		switch {
		case i >= len(values):
			words[i] = l.Boxed(layout.Undefined)
		case o.Fields[i].Rep == layout.FieldDouble:
			words[i] = l.as(values[i], ssa.F64)
		case o.Fields[i].Rep == layout.FieldInt:
			words[i] = l.box(operand{v: l.as(values[i], ssa.I32), t: facts.Int32})
		default:
			words[i] = l.box(values[i])
		}
	}
	cell := l.newObjectCell(l.typeWord(o), layout.ObjectWords+len(words))
	for i, word := range words {
		l.Store(word, ssa.Word(word.Rep, ssa.HeapField), slotOffset(i), cell)
	}
	return cell
}

// newObject makes a literal. Unless it escapes, the fields that the rest of the literal defines are there from the start.
func (l *lowerer) newObject(v *ssa.Value) *ssa.Value {
	o := l.in.Site(v)
	return l.newPlain(o, append(l.args(v, 0), placeholders(len(o.Fields)-len(v.Args))...))
}

func placeholders(n int) []operand { return slices.Repeat([]operand{constant(0)}, n) }

func (l *lowerer) prepare(o *facts.Object, constructor operand) {
	l.callWith("typed.Prepare", ssa.Effects{Writes: ssa.HeapShape, Traits: ssa.Allocates}, l.site(o), l.box(constructor), l.Addr(ssa.Ptr, shapeName(o)))
	l.enrol(o)
}

// prepareUnique finds the shape of a constructor's objects as soon as it has its prototype, if it is the only one.
func (l *lowerer) prepareUnique(constructor operand) {
	if f := constructor.t.Single(); f != nil && f.Unique && f.Instance() != nil {
		l.prepare(f.Instance(), constructor)
	}
}

// newInstance allocates the object that a constructor starts with, its fields already in place.
func (l *lowerer) newInstance(o *facts.Object, newTarget operand) *ssa.Value {
	if !o.Unique {
		other, ready := l.NewColdBlock(), l.NewBlock()
		last := l.Load(ssa.Boxed, field(ssa.Boxed, ssa.HeapShape), siteConstructor, l.site(o))
		l.If(l.Emit(ssa.OpEq, ssa.Bool, last, l.box(newTarget)), ready, other)
		l.Enter(other)
		l.prepare(o, newTarget)
		l.Jump(ready)
		l.Enter(ready)
	}
	return l.newPlain(o, placeholders(len(o.Fields)))
}

// key returns the property key that the analysis knows by a name.
func (l *lowerer) key(name string) *ssa.Value {
	if symbol, ok := strings.CutPrefix(name, facts.SymbolPrefix); ok {
		return l.StaticBuiltin("Symbol." + symbol)
	}
	return l.StaticString(name)
}

// present returns a receiver that is neither undefined nor null; fail is to throw if it is.
func (l *lowerer) present(x operand, fail func(missing *ssa.Value)) operand {
	if !x.t.Has(facts.Nullish) {
		return x
	}
	l.coldly(l.Not(l.isNullish(x)), func() {
		missing := x
		missing.t = x.t.Only(facts.Nullish)
		fail(l.box(missing))
	})
	return l.narrowed(x, x.t.Without(facts.Nullish))
}

// hasSlots reports whether an access to a name finds a field that code can locate in each object of t.
func hasSlots(t facts.Type, name string) bool {
	if !t.IsTracked() || !t.Every(func(o *facts.Object) bool { return !o.Escaped && o.Field(name) != nil }) {
		return false
	}
	slot := t.Objects()[0].Field(name).Slot
	return t.Every(func(o *facts.Object) bool { return o.Field(name).Slot == slot }) || t.Every((*facts.Object).IsExact)
}

// hasHolders reports whether a variable stands in for what a name finds on each object of t, which is of a type.
func hasHolders(t facts.Type, name string, found facts.Type) bool {
	if !t.IsTracked() || !found.Every(func(o *facts.Object) bool { return o.Class == facts.Closure }) {
		return false // Object.prototype has one too
	}
	first := t.Objects()[0].Holder(name)
	return first != nil && (t.Every(func(o *facts.Object) bool { return o.Holder(name) == first }) ||
		t.Every(func(o *facts.Object) bool { return o.Holder(name) != nil && o.IsExact() && o.Function != nil }))
}

// standIn returns the address of the variable that has a copy of a prototype's property.
func (l *lowerer) standIn(holder *facts.Object, name string) *ssa.Value {
	owner := l.facts.Functions[len(l.facts.Functions)-1].Func.Name
	return l.boxedVariable(fmt.Sprintf("%s:prototype%d:%s", owner, holder.ID, name), layout.Undefined)
}

// fieldRep returns the representation in which typed code moves a field: an integer is the low half of its slot.
func fieldRep(p *facts.Property) ssa.Rep {
	return [...]ssa.Rep{layout.FieldBoxed: ssa.Boxed, layout.FieldInt: ssa.I32, layout.FieldDouble: ssa.F64}[p.Rep]
}

func (l *lowerer) getProperty(v *ssa.Value, name string) operand {
	x, t := l.arg(v, 0), l.in.Type(v)
	generic := func(object *ssa.Value, effects ssa.Effects) *ssa.Value {
		switch {
		case v.Op == ssa.OpGetSuper:
			return l.callFor(v, "lang.GetSuper", effects, object, l.box(l.arg(v, 1)), l.key(name), l.cache())
		case name == "length" && v.AuxInt == 0:
			return l.callFor(v, "core.GetLength", effects, object, l.cache())
		case v.AuxInt != 0 && x.t.Is(facts.String):
			return l.callFor(v, "core.GetStringMethod", effects, object, l.key(name), l.cache())
		case v.AuxInt != 0 || isOnBuiltin(v, x):
			return l.callFor(v, "core.GetMethod", effects, object, l.key(name), l.cache())
		}
		return l.callFor(v, "core.GetNamed", effects, object, l.key(name), l.cache())
	}
	if !l.in.Quiet(v) {
		if allOfClass(x.t, facts.Typed) && name == "length" && x.t.Kinds == 0 {
			return l.lengthOfView(v, x)
		}
		return l.adopt(generic(l.receiver(x, name), ssa.AnyEffects), t)
	}
	x = l.present(x, func(missing *ssa.Value) { l.call("typed.FailToRead", missing, l.key(name)) })
	switch targets := l.in.Targets(v); {
	case x.t.IsEmpty():
		return operand{}
	case targets != nil && v.Op == ssa.OpGetSuper:
		return l.callInstance(targets[0].Instance, func() operand { return l.accessor(x, name, ssa.Getter) }, l.arg(v, 1), undefined, nil)
	case targets != nil:
		return l.callAccessors(v, x, ssa.Getter, nil)
	case t.IsConstant():
		return operand{t: t}
	case t.Kinds == 0 && t.Single() != nil && t.Single().Class == facts.Builtin:
		return operand{v: l.StaticBuiltin(t.Single().Path), t: t}
	case name == "length" && x.t.Is(facts.String):
		return operand{v: l.stringLength(x), t: t}
	case name == "length" && allOfClass(x.t, facts.Array):
		return operand{v: l.Load(numberRep(t), field(ssa.I32, ssa.HeapLength), lengthOffset, l.as(x, ssa.Ptr)), t: t}
	case name == "length" && allOfClass(x.t, facts.Typed):
		return operand{v: l.Load(ssa.I32, fixed(ssa.I32), viewLength, l.as(x, ssa.Ptr)), t: t}
	case name == "size" && allOfClass(x.t, facts.Collection):
		return l.adopt(generic(l.box(x), ssa.Effects{Reads: ssa.HeapAll, Traits: ssa.Allocates}), t)
	case hasHolders(x.t, name, t):
		j := l.joinFor(v)
		byShape(l, x, func(o *facts.Object) *facts.Object { return o.Holder(name) }, func(holder *facts.Object, _ operand) {
			j.arrive(l, operand{v: l.Load(ssa.Boxed, field(ssa.Boxed, ssa.HeapField), 0, l.standIn(holder, name)), t: t})
		})
		return j.result(l)
	case !hasSlots(x.t, name):
		return l.adopt(generic(l.box(x), readsObjects), t)
	}
	j := l.joinFor(v)
	byShape(l, x, func(o *facts.Object) int { return o.Field(name).Slot }, func(_ int, x operand) { j.arrive(l, l.loadField(x, name)) })
	return j.result(l)
}

// isOnBuiltin recognises a read whose receiver is likely to be a built-in or a prototype, all of whose properties are constants.
func isOnBuiltin(read *ssa.Value, x operand) bool {
	from := facts.Origin(read.Args[0])
	return x.t.Single() != nil && x.t.Single().Class == facts.Builtin || from.Op == ssa.OpGetGlobal || from.Op == ssa.OpGetProp && from.Name() == "prototype"
}

// loadField reads a field that has the same slot in all the objects of x.
func (l *lowerer) loadField(x operand, name string) operand {
	var held facts.Type
	for _, o := range x.t.Objects() {
		held = held.Union(o.Field(name).Type())
	}
	p := x.t.Objects()[0].Field(name)
	l.checkField(x, p)
	return operand{v: l.Load(fieldRep(p), field(fieldRep(p), ssa.HeapField), slotOffset(p.Slot), l.as(x, ssa.Ptr)), t: held}
}

func (l *lowerer) storeField(x operand, name string, value operand) {
	p, cell := x.t.Objects()[0].Field(name), l.as(x, ssa.Ptr)
	l.checkField(x, p)
	l.checkFit(value, p.Type())
	l.Store(l.as(value, fieldRep(p)), ssa.Word(fieldRep(p), ssa.HeapField), slotOffset(p.Slot), cell)
	l.barrier(value, cell, l.Const(ssa.I64, slotOffset(p.Slot)))
}

func allOfClass(t facts.Type, class facts.Class) bool {
	return t.IsTracked() && t.Every(func(o *facts.Object) bool { return o.Class == class })
}

// accessor returns the getter or setter that a name finds on x.
func (l *lowerer) accessor(x operand, name string, which int) operand {
	return operand{v: l.callWith("typed.Accessor", readsObjects, l.box(x), l.key(name), l.Bool(which == ssa.Setter)), t: facts.AnyObject}
}

func (l *lowerer) callAccessors(v *ssa.Value, x operand, which int, args []operand) operand {
	targets := l.in.Targets(v)
	j := l.joinFor(v)
	byShape(l, x, func(o *facts.Object) *facts.Instance { return targetFor(targets, o) }, func(in *facts.Instance, x operand) {
		j.arrive(l, l.callInstance(in, func() operand { return l.accessor(x, v.Name(), which) }, x, undefined, args))
	})
	return j.result(l)
}

func targetFor(targets []facts.Target, receiver *facts.Object) *facts.Instance {
	for _, target := range targets {
		if slices.Contains(target.Receivers.Objects(), receiver) {
			return target.Instance
		}
	}
	return nil
}

func (l *lowerer) setProperty(v *ssa.Value, name string) {
	x, value := l.arg(v, 0), l.arg(v, 1)
	generic := func(object *ssa.Value, effects ssa.Effects) {
		if v.Op == ssa.OpDefineProp {
			l.callFor(v, "core.DefineNamed", effects, object, l.box(value), l.key(name), l.cache())
		} else {
			l.callFor(v, "core.SetNamed", effects, object, l.box(value), l.key(name), l.cache(), l.Bool(v.AuxInt != 0))
		}
	}
	if !l.in.Quiet(v) {
		generic(l.receiver(x, name), ssa.AnyEffects)
		return
	}
	x = l.present(x, func(missing *ssa.Value) { l.call("typed.FailToWrite", missing, l.key(name)) })
	switch {
	case x.t.IsEmpty(), x.t.Every(func(o *facts.Object) bool { return o.Overwrites(v) }):
	case l.in.Targets(v) != nil:
		l.callAccessors(v, x, ssa.Setter, []operand{value})
	case !hasSlots(x.t, name):
		generic(l.box(x), changesObjects.Union(changesArrays))
		if o := x.t.Single(); o != nil && o.Holder(name) == o {
			l.Store(l.box(value), ssa.Word(ssa.Boxed, ssa.HeapField), 0, l.standIn(o, name))
		}
	default:
		after := l.NewBlock()
		byShape(l, x, func(o *facts.Object) int { return o.Field(name).Slot }, func(_ int, x operand) {
			l.storeField(x, name, value)
			l.Jump(after)
		})
		l.Enter(after)
	}
}

func (l *lowerer) getGlobal(v *ssa.Value) operand {
	switch t := l.in.Type(v); {
	case !l.in.Quiet(v):
		return l.adopt(l.call("core.GetGlobal", l.StaticString(v.Name()), l.cache(), l.Bool(v.AuxInt != 0)), t)
	case t.IsConstant():
		return operand{t: t}
	default:
		return operand{v: l.StaticBuiltin(t.Single().Path), t: t}
	}
}
