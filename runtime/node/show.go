package node

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Values as messages show them, without the whole inspector.

// DescribeType returns what follows "Received" in a message about a wrong type.
//
//quince:primitive
func DescribeType(v Value) Value { return describe(v, layout.Key(intrinsic.Text("constructor"))) }

// describe leaves it to its callers whether to mention constructor, which keeps every class that a
// built-in object leads to.
func describe(v Value, constructor layout.Key) Value {
	switch {
	case v.IsNullish():
		return core.Display(v)
	case core.IsCallable(v):
		return core.Format("function %s", core.Get(v, nameKey()))
	case v.IsObject():
		if class := core.Get(v, constructor); class.IsObject() {
			return core.Format("an instance of %s", core.Get(class, nameKey()))
		}
		if tag := core.BuiltinText(v); core.GetPrototypeOf(v) != layout.Null {
			return core.Format("an instance of %s", text.Substring(tag, len("[object "), text.Length(tag)-1))
		}
		if text.Is(ShowValue(v, true), "{}") {
			return text.FromASCII("[Object: null prototype] {}")
		}
		return text.FromASCII("[Object: null prototype]")
	case !v.IsString():
		return core.Format("type %s (%s)", core.TypeOf(v), ShowValue(v, true))
	}
	if text.Length(v) > 28 {
		v = core.Format("%s...", text.Substring(v, 0, 25))
	}
	if text.ViewOf(v).IndexUnit('\'', 0) >= 0 {
		return core.Format("type string (%s)", quoted(text.ViewOf(v), '"'))
	}
	return core.Format("type string ('%s')", v)
}

// ShowValue is util.inspect for primitives, and for arrays and plain objects of them.
//
//quince:primitive
func ShowValue(v Value, nested bool) Value {
	switch {
	case v.IsString():
		return QuoteText(v)
	case v.IsBigInt():
		return core.Format("%sn", v)
	case v == core.Double(intrinsic.Float64From(1<<63)):
		return text.FromASCII("-0")
	case !v.IsObject():
		return core.Display(v)
	case core.IsCallable(v) && core.Get(v, nameKey()) == layout.EmptyString:
		return text.FromASCII("[Function (anonymous)]")
	case core.IsCallable(v):
		return core.Format("[Function: %s]", core.Get(v, nameKey()))
	case core.IsArray(v):
		return showArray(v, nested)
	}
	return showObject(v, nested)
}

func showArray(array Value, nested bool) Value {
	if core.LengthOf(array) == 0 {
		return text.FromASCII("[]")
	}
	if nested {
		return text.FromASCII("[Array]")
	}
	const mostShown = 100
	list := ShowValue(core.GetAt(array, 0), true)
	for i := 1; i < min(core.LengthOf(array), mostShown); i++ {
		list = core.Format("%s, %s", list, ShowValue(core.GetAt(array, i), true))
	}
	return core.Format("[ %s ]", list)
}

func showObject(object Value, nested bool) Value {
	plain := core.Is(object, layout.KindObject) && core.HasOnlyFields(object)
	if plain && core.ShapeOf(object).Count == 0 {
		return text.FromASCII("{}")
	}
	if !plain || nested {
		return text.FromASCII("[Object]")
	}
	list, separator := layout.EmptyString, layout.EmptyString
	for i := range int(core.ShapeOf(object).Count) {
		if key, details := core.Field(core.ShapeOf(object), i); details&layout.Enumerable != 0 && details&layout.IsAccessor == 0 {
			list = core.Format("%s%s%s: %s", list, separator, core.KeyValue(key), ShowValue(core.FieldValue(object, details), true))
			separator = text.FromASCII(", ")
		}
	}
	return core.Format("{ %s }", list)
}
