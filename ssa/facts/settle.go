package facts

import (
	"fmt"
	"math"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
)

// settle finds the instances that are still called once the types are final, names them, and chooses
// how arrays and fields hold their values. Those that one operation may meet get the same form, so
// that it needs no test.
func (a *analysis) settle() {
	var work []*Instance
	reach := func(in *Instance) {
		if in != nil && !in.Live {
			in.Live = true
			work = append(work, in)
		}
	}
	for _, fn := range a.Functions {
		if fn.closure != nil && fn.closure.Escaped {
			reach(fn.General)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		in := work[0]
		for _, b := range in.Func.Blocks {
			if !in.Reaches(b) {
				continue
			}
			for _, v := range b.Values {
				for _, target := range in.Targets(v) {
					reach(target.Instance)
				}
				a.meet(in, v)
			}
		}
	}
	for _, fn := range a.Functions {
		n := 0
		for _, in := range fn.Instances {
			if in.Name = fn.Func.Name; in.Live && !in.Boxed {
				n++
				in.Name = fmt.Sprintf("%s$%d", fn.Func.Name, n)
			}
		}
	}
	a.chooseForms()
	a.numberClasses()
}

func (a *analysis) numberClasses() {
	classes := slices.DeleteFunc(slices.Clone(a.objects), func(o *Object) bool { return !o.IsExact() || o.Function == nil })
	ancestry := func(o *Object) (ids []int32) {
		for ; o != nil; o = o.prototype {
			ids = slices.Insert(ids, 0, o.ID)
		}
		return ids
	}
	slices.SortFunc(classes, func(x, y *Object) int { return slices.Compare(ancestry(x), ancestry(y)) })
	a.Classes = min(len(classes), math.MaxUint8)
	for i, o := range classes[:a.Classes] {
		o.Number = uint8(i + 1)
	}
}

// meet makes peers of the arrays and fields that v may access.
func (a *analysis) meet(in *Instance, v *ssa.Value) {
	var receiver Type
	name, access := a.Accessed(v)
	switch {
	case v.Op == ssa.OpCall && v.Callee().Name == "core.NewSpread":
		meetInAllFields(in.Type(v.Args[0]))
	case v.Op == ssa.OpCall && v.Callee().Name == "lang.CopyProperties":
		meetInAllFields(in.Type(v.Args[1]))
	case access != NoAccess || v.Op == ssa.OpGetElem || v.Op == ssa.OpSetElem:
		receiver = in.Type(v.Args[0])
	case v.Op == ssa.OpCall && a.Primitive(v) != "":
		receiver = in.Type(v.Args[0])
	case v.Op == ssa.OpCallJS:
		receiver = in.Type(v.Args[1])
	}
	if access != NoAccess {
		meetInField(receiver, name)
		return
	}
	var array *Object
	for _, o := range receiver.Objects() {
		if o.Class == Array && !o.Escaped {
			if o = o.leader(); array == nil {
				array = o
			} else if o != array {
				o.peer = array
			}
		}
	}
}

func meetInAllFields(t Type) {
	if objects := t.Objects(); len(objects) > 1 {
		for _, p := range objects[0].Fields {
			meetInField(t, p.Name)
		}
	}
}

func meetInField(t Type, name string) {
	var field *Property
	for _, o := range t.Objects() {
		if !o.Escaped && o.Field(name) != nil {
			if p := o.Field(name).leader(); field == nil {
				field = p
			} else if p != field {
				p.peer = field
			}
		}
	}
}

func (o *Object) leader() *Object {
	for o.peer != nil {
		o = o.peer
	}
	return o
}

func (p *Property) leader() *Property {
	for p.peer != nil {
		p = p.peer
	}
	return p
}

func (a *analysis) chooseForms() {
	elements, values := map[*Object]Type{}, map[*Property]Type{}
	for _, o := range a.objects {
		if o.Class == Array {
			elements[o.leader()] = elements[o.leader()].Union(o.Elements()).Union(Of(when(o.boxedStore, Opaque)))
			if o.shifted || o.roomy && o.Escaped {
				elements[o.leader()] = elements[o.leader()].Union(AnyNumber)
			}
		}
		for _, p := range o.Fields {
			values[p.leader()] = values[p.leader()].Union(p.Type())
		}
	}
	for _, o := range a.objects {
		if o.Escaped {
			o.Fields = o.Fields[:o.literal]
		}
		if o.Class == Array {
			o.Kind = StoreKind(elements[o.leader()])
		}
		for _, p := range o.Fields {
			switch t := values[p.leader()]; {
			case o.Escaped || t.IsEmpty():
			case t.Within(math.MinInt32, math.MaxInt32):
				p.Rep = layout.FieldInt
			case t.Is(Number) && !t.Has(Dynamic):
				p.Rep = layout.FieldDouble
			}
		}
	}
}

// StoreKind returns the narrowest kind of store for some elements.
func StoreKind(t Type) layout.Kind {
	switch {
	case t.Within(math.MinInt32, math.MaxInt32):
		return layout.KindI32s
	case t.Within(0, math.MaxUint32):
		return layout.KindU32s
	case t.Is(Number) && !t.Has(Dynamic):
		return layout.KindF64s
	}
	return layout.KindValues
}
