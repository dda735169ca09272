package strings

// The methods that make longer strings.

import (
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/text"
)

//quince:method String.prototype.concat 1
func Concat(this Value, others []Value) Value {
	s := receiver(this, "concat")
	for _, other := range others {
		s = text.Concat(s, core.ToString(other))
	}
	return s
}

//quince:method String.prototype.repeat 1
func Repeat(this, times Value) Value {
	s, n := receiver(this, "repeat"), core.ToIntegerOrInfinity(times)
	if n < 0 || n-n != 0 {
		core.ThrowRangeError("Invalid count value: %s", times)
	}
	if s == layout.EmptyString {
		return s
	}
	return text.Repeat(s, text.Length(s)*int(min(n, layout.MaxStringLength+1)))
}

//quince:method String.prototype.padStart 1
func PadStart(this, length, filler Value) Value {
	s := receiver(this, "padStart")
	return text.Concat(padding(s, length, filler), s)
}

//quince:method String.prototype.padEnd 1
func PadEnd(this, length, filler Value) Value {
	s := receiver(this, "padEnd")
	return text.Concat(s, padding(s, length, filler))
}

func padding(s, length, filler Value) Value {
	missing := core.ToLength(length) - text.Length(s)
	if missing <= 0 {
		return layout.EmptyString
	}
	if filler == undefined {
		filler = text.FromUnit(' ')
	}
	if filler = core.ToString(filler); filler == layout.EmptyString {
		return filler
	}
	return text.Repeat(filler, missing)
}

// elements has, for each method of ECMA-262 B.2.2, its name, its tag and its attribute.
var elements = [...][3]string{
	{"anchor", "a", "name"}, {"big", "big"}, {"blink", "blink"}, {"bold", "b"}, {"fixed", "tt"},
	{"fontcolor", "font", "color"}, {"fontsize", "font", "size"}, {"italics", "i"}, {"link", "a", "href"},
	{"small", "small"}, {"strike", "strike"}, {"sub", "sub"}, {"sup", "sup"},
}

//quince:method String.prototype.anchor 1 variant=0
//quince:method String.prototype.big 0 variant=1
//quince:method String.prototype.blink 0 variant=2
//quince:method String.prototype.bold 0 variant=3
//quince:method String.prototype.fixed 0 variant=4
//quince:method String.prototype.fontcolor 1 variant=5
//quince:method String.prototype.fontsize 1 variant=6
//quince:method String.prototype.italics 0 variant=7
//quince:method String.prototype.link 1 variant=8
//quince:method String.prototype.small 0 variant=9
//quince:method String.prototype.strike 0 variant=10
//quince:method String.prototype.sub 0 variant=11
//quince:method String.prototype.sup 0 variant=12
func CreateHTML(variant int32, this, value Value) Value {
	element := &elements[variant]
	s, tag, attribute := receiver(this, element[0]), text.FromASCII(element[1]), layout.EmptyString
	if len(element[2]) != 0 {
		quoted := replaceText(core.ToString(value), text.FromUnit('"'), text.FromASCII("&quot;"), true)
		attribute = core.Format(` %s="%s"`, text.FromASCII(element[2]), quoted)
	}
	return core.Format("<%s%s>%s</%s>", tag, attribute, s, tag)
}
