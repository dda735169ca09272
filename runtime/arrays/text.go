package arrays

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// joining holds the objects whose elements are being turned into text. As in every engine, one that
// is met again inside itself gives the empty string.
var joining []Value

// JoinElements is Array.prototype.join.
//
//quince:method Array.prototype.join 1
func JoinElements(this, separator Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	if length > maxLength {
		core.ThrowTypeError("Invalid array length")
	}
	return Join(o, length, separator, nil)
}

// Join converts so many elements of an object to strings and puts a separator between them. If
// convert is not nil, it takes the place of ToString.
func Join(o Value, length int, separator Value, convert func(v Value) Value) Value {
	if separator == undefined {
		separator = text.FromUnit(',')
	}
	separator = core.ToString(separator)
	if length == 0 || len(joining) != 0 && Find(joining, o, false) >= 0 {
		return layout.EmptyString
	}
	gap := text.Length(separator)
	text.CheckLength((length - 1) * min(gap, 1<<30))
	var b text.Builder
	if isPacked(o, length) && !isNarrow(core.ArrayOf(o).Elements.Kind()) && convert == nil {
		if parts := core.ValuesOf(o)[:length]; allStrings(parts) {
			return joinStrings(parts, separator)
		}
	}
	between := text.ViewOf(separator)
	for i := range length {
		if i != 0 && gap == 1 {
			b.AddUnit(between.At(0))
		} else if i != 0 && gap != 0 {
			b.AddView(between)
		}
		switch v := core.GetByInteger(o, i); {
		case v.IsNullish():
		case convert != nil || v.IsObject():
			b.Add(convertInside(o, v, convert))
		case v.IsInt():
			b.AddInt(int64(v.Int()))
		default:
			b.Add(core.ToString(v))
		}
	}
	return b.String()
}

func allStrings(parts []Value) bool {
	for _, v := range parts {
		if !v.IsString() {
			return false
		}
	}
	return true
}

func joinStrings(parts []Value, separator Value) Value {
	if len(parts) == 1 {
		return parts[0]
	}
	total := text.Length(separator) * (len(parts) - 1)
	for _, part := range parts {
		total += text.Length(part)
	}
	text.CheckLength(total)
	var b text.Builder
	b.Reserve(total, false)
	for i, part := range parts {
		if i != 0 && separator != layout.EmptyString {
			b.Add(separator)
		}
		b.Add(part)
	}
	return b.String()
}

// convertInside converts an element while its object is listed in joining.
func convertInside(o, v Value, convert func(v Value) Value) Value {
	depth := len(joining)
	joining = append(joining, o)
	threw := intrinsic.Try(func() {
		if convert != nil {
			v = convert(v)
		}
		v = core.ToString(v)
	})
	joining[depth] = undefined
	joining = joining[:depth]
	if threw {
		core.Throw(core.TakeException())
	}
	return v
}

// ToLocaleString is Array.prototype.toLocaleString.
//
//quince:method Array.prototype.toLocaleString 0
func ToLocaleString(this, locales, options Value) Value {
	o := core.ToObject(this)
	return JoinLocally(o, core.LengthOf(o), locales, options)
}

// JoinLocally is toLocaleString for so many elements.
func JoinLocally(o Value, length int, locales, options Value) Value {
	return Join(o, length, undefined, func(v Value) Value {
		return core.Invoke(v, layout.Key(intrinsic.Text("toLocaleString")), locales, options)
	})
}

// ToString is Array.prototype.toString.
//
//quince:method Array.prototype.toString 0
func ToString(this Value) Value {
	o := core.ToObject(this)
	method := core.Get(o, layout.Key(intrinsic.Text("join")))
	if !core.IsCallable(method) {
		method = intrinsic.Builtin("Object.prototype.toString")
	}
	return core.Call0(method, o)
}
