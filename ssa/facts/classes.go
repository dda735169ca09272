package facts

import (
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
)

// membersOf returns the object in a constructor's prototype property, or nil for another function.
func (a *analysis) membersOf(constructor *Object) *Object {
	fn := constructor.Function
	if constructor.members == nil && fn.Is(layout.FlagConstructor) {
		members := a.addObject(Plain, a.builtinObject("Object.prototype"))
		members.isPrototype, members.Unique = true, constructor.Unique
		constructor.members = members
		link := a.property(members, "constructor")
		link.Always = true
		a.keep(members, &link.value, constructor.self)
		if constructor.Escaped {
			a.escapeObject(members)
		}
	}
	return constructor.members
}

func (a *analysis) makeClass(constructor, heritage Type) Type {
	class, parent := constructor.Single(), heritage.Single()
	if class == nil || class.Class != Closure || a.membersOf(class) == nil {
		a.lose(constructor, heritage)
		return AnyObject
	}
	switch {
	case heritage.Kinds == Hole && !heritage.HasObject():
	case heritage.Kinds == 0 && parent != nil && parent.Class == Closure && !a.escaped(parent) && a.membersOf(parent) != nil &&
		(class.prototype == parent || class.prototype.Class == Builtin && !parent.inherits(class)):
		class.prototype, class.members.prototype = parent, parent.members
		if a.escaped(class) {
			a.escapeObject(parent)
		}
	default:
		// A program needs a read that noteRead sees to get a built-in parent back.
		a.lose(constructor, heritage.Filter(func(o *Object) bool { return o.Class != Builtin }))
	}
	return a.made(class.members)
}

// inherits reports whether ancestor is o or one of its prototypes.
func (o *Object) inherits(ancestor *Object) bool {
	for ; o != nil; o = o.prototype {
		if o == ancestor {
			return true
		}
	}
	return false
}

// IsInstanceOf reports whether `o instanceof constructor` holds, for two objects that have not escaped.
func (o *Object) IsInstanceOf(constructor *Object) bool {
	return constructor.members != nil && !o.Escaped && o.prototype.inherits(constructor.members)
}

func (a *analysis) defineMethod(target Type, name string, function Type, kind int64) {
	o := target.Single()
	if o == nil || target.Kinds != 0 || o.Class == Builtin || o.Field(name) != nil || o.Class == Closure && isFunctionProperty(name) || len(o.order) >= maxProperties {
		a.lose(target, function)
		return
	}
	p := a.property(o, name)
	p.Always = true
	a.set(o, &o.Grows)
	a.keep(o, [...]*cell{ssa.Method: &p.value, ssa.Getter: &p.getter, ssa.Setter: &p.setter}[kind], function)
}

func (a *analysis) prototypesOf(t Type) Type {
	var result Type
	for _, o := range t.Objects() {
		if o.Class == Builtin || a.escaped(o) {
			t = AnyObject
			break
		}
		result = a.join(result, o.prototype.self)
	}
	if t.Kinds != 0 {
		return a.join(result, Of(Unknown|Null))
	}
	return result
}

// testsPrototypes reports whether instanceof with a right operand only compares prototypes, all known.
func (a *analysis) testsPrototypes(right Type) bool {
	class := right.Single()
	return right.Kinds == 0 && class != nil && class.Class == Closure && !a.escaped(class) && class.Unique && a.membersOf(class) != nil &&
		!a.escaped(class.members) && a.pristine("Function.prototype", "@hasInstance")
}

// instancesOf keeps the values of t for which instanceof has an outcome.
func (a *analysis) instancesOf(t, right Type, outcome bool) Type {
	if !a.testsPrototypes(right) {
		return t
	}
	t = t.Filter(func(o *Object) bool { return o.IsInstanceOf(right.Single()) == outcome })
	if outcome {
		return t.Without(Primitive)
	}
	return t
}

func (a *analysis) instanceOf(left, right Type) Type {
	if a.testsPrototypes(right) && !left.Has(Unknown) && left.Every(func(o *Object) bool { return !a.escaped(o) }) {
		return Truth(!a.instancesOf(left, right, true).IsEmpty(), !a.instancesOf(left, right, false).IsEmpty())
	}
	if class := right.Single(); right.Kinds == 0 && class != nil && class.Class == Builtin && a.pristine(class.Path, "@hasInstance") && a.pristine("Function.prototype", "@hasInstance") {
		if left.Has(Unknown) || !left.Every(func(o *Object) bool { return !a.escaped(o) }) {
			a.lose()
		}
		return AnyBoolean
	}
	a.lose(left, right)
	return AnyBoolean
}

// instanceMadeFor returns the abstract object for those that are made with a new.target.
func (a *analysis) instanceMadeFor(target *Object) *Object {
	if target.instance == nil {
		o := a.addObject(Plain, a.membersOf(target))
		o.Function, o.Unique = target.Function, target.Unique
		target.instance = o
		scan := fieldScan{analysis: a, unread: map[string]*ssa.Value{}}
		scan.constructor(target)
		o.initial, o.overwritten = scan.stores, scan.overwritten
		for _, name := range scan.names[:min(len(scan.names), maxProperties)] {
			a.addField(o, name)
			o.Field(name).assigned = slices.Contains(scan.assigned, name)
		}
	}
	if a.escaped(target) || a.escaped(target.members) {
		a.escapeObject(target.instance)
	}
	return target.instance
}

// A fieldScan lists the properties that a constructor is sure to give its object before it does
// anything else with it. No program can tell that they were there from the start:
//
//	constructor(x) { this.x = x; this.y = f(x); register(this); this.z = 0; }    gives x and y
type fieldScan struct {
	*analysis
	names, assigned     []string
	unread              map[string]*ssa.Value // the last store to each name, until it is read
	stores, overwritten []*ssa.Value
	depth               int
}

// constructor scans a construction, and reports whether it does nothing else with the object.
func (s *fieldScan) constructor(class *Object) bool {
	if class.Class != Closure {
		return false
	}
	if class.Function.Is(layout.FlagMakesThis) {
		return s.body(class.Function, class.prototype)
	}
	return s.body(class.Function, nil)
}

// body scans a function that is called on the object, or that makes it by constructing parent.
func (s *fieldScan) body(fn *Function, parent *Object) bool {
	if s.depth++; s.depth > 64 || fn.exit.block == nil || fn.Suspends {
		return false
	}
	var this *ssa.Value
	isThis := func(v *ssa.Value) bool {
		v = Origin(v)
		return v == this || v.Op == ssa.OpSloppyThis && Origin(v.Args[0]) == this
	}
	for _, b := range fn.Func.Blocks {
		certain := fn.dom.Dominates(b, fn.exit.block) && !fn.InLoop(b)
		if b.Kind == ssa.Try || slices.ContainsFunc(b.Phis, func(phi *ssa.Value) bool { return slices.ContainsFunc(phi.Args, isThis) }) {
			return false
		}
		for _, v := range b.Values {
			switch {
			case v.Op == ssa.OpThis && parent == nil:
				this = v
			case v.Op == ssa.OpConstruct && parent != nil && Origin(v.Args[1]).Op == ssa.OpNewTarget:
				if this != nil || !certain || !s.constructor(parent) {
					return false
				}
				this = v
			case !slices.ContainsFunc(v.Args, isThis):
			case !s.use(v, isThis, certain):
				return false
			case v.Op == ssa.OpSetProp || v.Op == ssa.OpDefineProp:
				s.stores = append(s.stores, v)
			}
		}
		if b.Kind == ssa.Return && !isThis(b.Controls[0]) && b.Controls[0].Op != ssa.OpConst {
			return false // it may give another object
		}
	}
	return true
}

// use reports whether the scan can go on past an operation on the object.
func (s *fieldScan) use(v *ssa.Value, isThis func(*ssa.Value) bool, certain bool) bool {
	switch name, access := s.Accessed(v); {
	case access == NoAccess:
	case access == Get:
		delete(s.unread, name)
		return slices.Contains(s.names, name)
	case isThis(v.Args[1]) || name == "__proto__":
		return false
	case slices.Contains(s.names, name):
		if first := s.unread[name]; first != nil && certain && access == Set {
			s.overwritten = append(s.overwritten, first)
		}
		return true
	case !certain || access == Set && v.Op == ssa.OpCall:
		return false
	default:
		if s.names = append(s.names, name); access == Set {
			s.assigned = append(s.assigned, name)
		} else if len(s.names) <= maxProperties {
			s.unread[name] = v
		}
		return true
	}
	switch v.Op {
	case ssa.OpRefine, ssa.OpCheckInit, ssa.OpSloppyThis, ssa.OpStrictEq:
		return true
	case ssa.OpCallJS:
		initializer := s.ConstantClosure(v.Args[0])
		return certain && initializer != nil && !slices.ContainsFunc(v.Args[2:], isThis) && s.body(initializer, nil)
	}
	return false
}

// ConstantClosure returns the function that v is always a closure of, where the text alone shows it.
func (r *Result) ConstantClosure(v *ssa.Value) *Function {
	if v = Origin(v); v.Op == ssa.OpLoadVar && len(r.Variable(v).stores) == 1 {
		v = r.Variable(v).stores[0].Args[0]
	}
	if v.Op != ssa.OpNewClosure {
		return nil
	}
	return r.functions[v.Aux.(*ssa.Func)]
}
