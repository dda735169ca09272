package facts

import (
	"fmt"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
)

// Class is the sort of an abstract object.
type Class uint8

// The classes.
const (
	Plain   Class = iota // made by a literal, a constructor, or as a prototype
	Closure              // all the closures of one function
	Array
	Typed      // a typed array
	Collection // a Map or a Set
	Iterator   // a built-in one
	Builtin    // one original built-in
)

// An Object stands for all the objects that one place makes.
type Object struct {
	ID    int32
	Class Class
	// Escaped says that unknown code may hold it. Only its class, function and element type are known.
	Escaped bool

	// Cause is the operation at which it escaped, directly or inside another object.
	Cause *ssa.Value

	Function *Function // of a closure, or the constructor of a plain object
	Path     string    // of a built-in

	// Fields are the properties that it has before anything can look at it, in its inline slots.
	Fields []*Property
	// Grows says that it may get other properties, and so other shapes.
	Grows bool
	// Keyed says that it is used with computed keys, and so may have any property and become a dictionary.
	Keyed bool
	// Shown says, of a closure that need not have escaped, that a built-in may print it or its instances.
	Shown bool
	// Unique says, of a closure, that there is only one; and of a prototype or a constructed object, that its constructor is.
	Unique bool

	// Expected says that a guess tests unknown values for being this closure.
	Expected bool

	// Number, unless 0, is the place of an exact class in a preorder walk of all of them.
	Number uint8
	// Kind is a typed array's, or that of an array's store for as long as it has no hole.
	Kind layout.Kind
	// Sparse says that an array may have holes, or properties under numbers that are no indices.
	Sparse bool

	signal            // for Escaped, Grows, Sparse, shrinks, and which properties there are
	self              Type
	prototype         *Object // its [[Prototype]]; nil for a built-in
	members           *Object // of a constructor: its prototype property
	instance          *Object // of a constructor: what it makes
	properties        map[string]*Property
	order             []*Property
	elements, lengths cell
	keys              cell    // of a collection
	pair              *Object // the entries that it is iterated as
	// A short array literal has a cell for what each index starts with, and one for all that comes later.
	tuple       []cell
	later       cell
	shifted     bool // which takes constant time only in a store of 8-byte items
	boxedStore  bool // the runtime makes it with a store of values
	changes     bool // something is stored in it, or moved, after it is made
	shrinks     bool
	stranger    bool         // it stands for escaped objects that other abstract objects may stand for too
	initial     []*ssa.Value // the stores that its constructor makes before anything else sees it
	overwritten []*ssa.Value // definitions of fields that its constructor assigns to before anything reads them
	literal     int          // how many of the fields the first operation of a literal makes
	isPrototype bool
	typeName    string  // of a built-in, if known
	roomy       bool    // an array that is likely to be given fractions once it has escaped
	peer        *Object // toward the one whose Kind all arrays that meet it share
}

// A Property is a named property of an abstract object.
type Property struct {
	Name string
	// Always says that it exists whenever a program can look for it.
	Always bool
	// Rewritten says that an assignment may change a property that is no field.
	Rewritten bool
	// Slot is its index among the object's Fields, or -1.
	Slot int
	// Rep is how a field's slot holds numbers.
	Rep layout.FieldRep

	shared                bool // some store to it may go to another object instead
	assigned              bool // a field that its constructor makes by assignment, which an inherited setter would take
	value, getter, setter cell
	peer                  *Property // toward the one whose Rep all fields that meet it share
}

// Type returns all that a data property may hold.
func (p *Property) Type() Type { return p.value.Type }

// Elements returns all that an array may hold.
func (o *Object) Elements() Type { return o.elements.Type }

// Length returns every length that an array or typed array may have.
func (o *Object) Length() Type { return o.lengths.Type }

// Overwrites reports whether what an operation defines a field as is never seen, as after `x: number;` in a class.
func (o *Object) Overwrites(definition *ssa.Value) bool {
	return slices.Contains(o.overwritten, definition)
}

// Instance returns what a constructor makes, or nil if that escapes.
func (o *Object) Instance() *Object {
	if o.instance == nil || o.instance.Escaped {
		return nil
	}
	return o.instance
}

// Constructs reports whether a closure is known to be used with new.
func (o *Object) Constructs() bool { return o.instance != nil }

// Field returns the field with a name, or nil.
func (o *Object) Field(name string) *Property {
	if p := o.properties[name]; p != nil && p.Slot >= 0 && !o.Keyed {
		return p
	}
	return nil
}

func (o *Object) String() string {
	switch {
	case o.Class == Builtin:
		return o.Path
	case o.Class == Closure:
		return "function " + o.Function.Func.Name
	case o.Function != nil:
		return o.Function.Func.Name
	}
	return fmt.Sprintf("%s#%d", [...]string{Plain: "object", Array: "array", Typed: "typed array", Collection: "collection", Iterator: "iterator"}[o.Class], o.ID)
}

func (a *analysis) addObject(class Class, prototype *Object) *Object {
	o := &Object{ID: int32(len(a.objects)), Class: class, prototype: prototype}
	o.self = Type{detail: &detail{objects: []*Object{o}}}
	a.objects = append(a.objects, o)
	if !a.Heap && class != Closure && class != Builtin {
		a.escapeObject(o)
	}
	return o
}

// site returns the abstract object for those that the present value makes.
func (a *analysis) site(class Class, prototype string) (o *Object, isNew bool) {
	in := a.current
	if o = in.sites[a.value]; o != nil {
		return o, false
	}
	if in.sites == nil {
		in.sites = map[*ssa.Value]*Object{}
	}
	original := a.value
	for a.originals[original] != nil {
		original = a.originals[original]
	}
	if o = in.sites[original]; o != nil && o.Class == class && o.prototype.Path == prototype {
		in.sites[a.value] = o
		return o, false
	}
	o = a.addObject(class, a.builtinObject(prototype))
	if in.sites[a.value] = o; in.sites[original] == nil && a.value.Op != ssa.OpCallJS && a.value.Op != ssa.OpConstruct {
		in.sites[original] = o
	}
	return o, true
}

// made returns the type of a new object. One that escapes is not worth telling from the others, unless
// it is stored to under computed keys: then it is good to know that it is no built-in.
func (a *analysis) made(o *Object) Type {
	if a.escaped(o) && o.Class != Array && !o.Keyed {
		return AnyObject
	}
	return o.self
}

func (a *analysis) closureOf(f *ssa.Func) *Object {
	fn := a.functions[f]
	if fn.closure == nil {
		fn.closure = a.addObject(Closure, a.builtinObject("Function.prototype"))
		fn.closure.Function, fn.closure.Unique = fn, fn.unique
	}
	return fn.closure
}

func (a *analysis) escaped(o *Object) bool {
	if !o.Escaped {
		a.rely(&o.signal)
	}
	return o.Escaped
}

// set turns on one of an object's flags.
func (a *analysis) set(o *Object, flag *bool) {
	if !*flag {
		*flag = true
		a.wake(&o.signal)
	}
}

func (a *analysis) escape(t Type) {
	for _, o := range t.Objects() {
		a.escapeObject(o)
	}
}

func (a *analysis) escapeObject(o *Object) {
	if o == nil || o.Escaped {
		return
	}
	if o.Class == Builtin {
		a.expose(o.Path)
		return
	}
	o.Cause = a.value
	a.set(o, &o.Escaped)
	for _, p := range o.order {
		a.escape(p.value.Type)
		a.escape(p.getter.Type)
		a.escape(p.setter.Type)
	}
	a.escape(o.elements.Type)
	a.escape(o.keys.Type)
	a.escapeObject(o.pair)
	if o.prototype != nil && o.prototype.Class != Builtin {
		a.escapeObject(o.prototype)
	}
	if o.Class == Closure {
		a.escapeObject(o.members)
		a.escapeObject(o.instance)
		in := a.general(o.Function)
		in.Boxed = true
		for i := range in.inputs {
			a.write(&in.inputs[i], Any)
		}
		a.escape(in.result.Type)
	}
}

// property returns an object's own property, which it adds if need be.
func (a *analysis) property(o *Object, name string) *Property {
	p := o.properties[name]
	if p == nil {
		if o.properties == nil {
			o.properties = map[string]*Property{}
		}
		p = &Property{Name: name, Slot: -1}
		o.properties[name] = p
		o.order = append(o.order, p)
		a.wake(&o.signal)
	}
	return p
}

func (a *analysis) addField(o *Object, name string) {
	p := a.property(o, name)
	p.Always, p.Slot = true, len(o.Fields)
	o.Fields = append(o.Fields, p)
}

// fixedProperty returns a field of an object that has not escaped, or nil.
func (a *analysis) fixedProperty(o *Object, name string) *Property {
	if o.Class != Plain || a.escaped(o) {
		return nil
	}
	return o.Field(name)
}

// keep stores values in a cell of an object.
func (a *analysis) keep(o *Object, c *cell, t Type) {
	if c == &o.elements && o.Class == Array {
		a.write(&o.later, t)
	}
	if a.write(c, t); a.escaped(o) {
		a.escape(t)
	}
}

func (a *analysis) newObject(in *Instance, v *ssa.Value) Type {
	o, isNew := a.site(Plain, "Object.prototype")
	for i, name := range v.Aux.([]string) {
		if isNew {
			a.addField(o, name)
			o.literal++
		}
		a.keep(o, &o.Fields[i].value, in.Type(v.Args[i]))
	}
	return a.made(o)
}

// Sorts returns the sorts that a running program finds these objects to be, or 0 if it can tell them by identity.
func (o *Object) Sorts() layout.Sorts {
	switch {
	case o.Class == Plain:
		return layout.SortOfKind(layout.KindObject)
	case o.Class == Array:
		return layout.SortOfKind(layout.KindArray)
	case o.Class == Typed:
		return layout.SortOfKind(o.Kind)
	case o.Class == Collection:
		return layout.SortOfKind(layout.KindMap) | layout.SortOfKind(layout.KindSet)
	case o.Class == Iterator || o.Path == inherited:
		return layout.SortObjects
	}
	return 0
}
