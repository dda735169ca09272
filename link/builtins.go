package link

import (
	"maps"
	"slices"
	"strings"

	"quince/library/builtins"
	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
)

// An object is a builtins.Object in an archive.
type object struct {
	primitive         layout.Value
	proto, code, name id
	length            uint32
	flags             layout.FunctionFlags
	properties        span
	kind              layout.Kind
	frozen            bool
}

// A property is a builtins.Property in an archive.
type property struct {
	bits                layout.Value
	key, target, setter id
	form                builtins.Form
	attributes          layout.Details
	isSymbol, keep      bool
	named               bool
}

// declare enters the manifest's built-ins. They stay undefined until a link decides on their properties.
func (a *Archive) declare(t *table, m *builtins.Manifest) {
	named := func(prefix, name string) id {
		if name == "" {
			return 0
		}
		return t.intern(prefix + name)
	}
	for _, alias := range slices.Sorted(maps.Keys(m.Aliases)) {
		t.ids[obj.BuiltinPrefix+alias] = named(obj.BuiltinPrefix, m.Resolve(alias))
	}
	for _, function := range slices.Sorted(maps.Keys(m.Conditions)) {
		t.at(t.intern(function)).when = t.intern(m.Conditions[function])
	}
	for _, o := range m.Objects {
		own := span{uint32(len(a.properties)), uint32(len(o.Properties))}
		for _, from := range o.Properties {
			p := property{bits: from.Bits, form: from.Form, attributes: from.Attributes, keep: from.Keep, named: from.Named}
			key, isSymbol := keySymbol(from.Key)
			p.key, p.isSymbol = t.intern(key), isSymbol
			switch from.Form {
			case builtins.Text:
				p.target = t.intern(obj.StringPrefix + from.Target)
			case builtins.Lazy:
				p.target = t.intern(from.Target)
			default:
				p.target, p.setter = named(obj.BuiltinPrefix, from.Target), named(obj.BuiltinPrefix, from.Setter)
			}
			a.properties = append(a.properties, p)
		}
		a.objects = append(a.objects, object{primitive: o.Primitive, proto: named(obj.BuiltinPrefix, o.Proto),
			code: named("", o.Code), name: t.intern(obj.StringPrefix + o.Name), length: o.Length, flags: o.Flags,
			properties: own, kind: o.Kind, frozen: o.Frozen})
		t.at(t.intern(obj.BuiltinPrefix + o.Path)).object = int32(len(a.objects))
	}
}

// keySymbol returns the name of the static string or symbol that a manifest's key stands for.
func keySymbol(key string) (name string, isSymbol bool) {
	if path, isSymbol := builtins.SymbolPath(key); isSymbol {
		return obj.BuiltinPrefix + path, true
	}
	return obj.StringPrefix + key, false
}

func (l *linker) object(s *symbol) *object { return &l.archive.objects[s.object-1] }

// Property answers ssa.Runtime's method of that name.
func (a *Archive) Property(holder, key string) (ssa.Property, bool) {
	name, _ := keySymbol(key)
	h, k := a.find(obj.BuiltinPrefix+holder), a.find(name)
	if h == 0 || a.symbols[h].object == 0 {
		return ssa.Property{}, false
	}
	for _, p := range view(a.properties, a.objects[a.symbols[h].object-1].properties) {
		if p.key == k {
			path := strings.TrimPrefix(a.text(a.symbols[p.target].name), obj.BuiltinPrefix)
			return builtins.Initial(p.form, path, p.bits), true
		}
	}
	return ssa.Property{}, false
}
