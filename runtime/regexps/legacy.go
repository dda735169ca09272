package regexps

// The properties of RegExp that show the last match.

import (
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/text"
)

//quince:getter RegExp.input
//quince:getter RegExp.$_
func Input() Value {
	if last.input == 0 {
		return layout.EmptyString
	}
	return last.input
}

//quince:setter RegExp.input
//quince:setter RegExp.$_
func SetInput(v Value) { last.input = core.ToString(v) }

// The variants of lastPart after the numbered groups.
const (
	lastParen = 10 + iota
	leftContext
	rightContext
)

//quince:getter RegExp.lastMatch variant=0
//quince:getter RegExp.$& variant=0
//quince:getter RegExp.lastParen variant=10
//quince:getter RegExp.$+ variant=10
//quince:getter RegExp.leftContext variant=11
//quince:getter RegExp.$` variant=11
//quince:getter RegExp.rightContext variant=12
//quince:getter RegExp.$' variant=12
//quince:getter RegExp.$1 variant=1
//quince:getter RegExp.$2 variant=2
//quince:getter RegExp.$3 variant=3
//quince:getter RegExp.$4 variant=4
//quince:getter RegExp.$5 variant=5
//quince:getter RegExp.$6 variant=6
//quince:getter RegExp.$7 variant=7
//quince:getter RegExp.$8 variant=8
//quince:getter RegExp.$9 variant=9
func LastPart(variant int32) Value {
	group := int(variant)
	switch {
	case last.groups == 0:
		return layout.EmptyString
	case variant == leftContext:
		return text.Substring(last.subject, 0, int(last.spans[0]))
	case variant == rightContext:
		return text.Substring(last.subject, int(last.spans[1]), text.Length(last.subject))
	case variant == lastParen:
		group = max(last.groups-1, 1)
	}
	if group >= last.groups || last.spans[2*group] < 0 {
		return layout.EmptyString
	}
	return capture(text.ViewOf(last.subject), last.spans, group)
}

//quince:setter RegExp.lastMatch
//quince:setter RegExp.$&
//quince:setter RegExp.lastParen
//quince:setter RegExp.$+
//quince:setter RegExp.leftContext
//quince:setter RegExp.$`
//quince:setter RegExp.rightContext
//quince:setter RegExp.$'
//quince:setter RegExp.$1
//quince:setter RegExp.$2
//quince:setter RegExp.$3
//quince:setter RegExp.$4
//quince:setter RegExp.$5
//quince:setter RegExp.$6
//quince:setter RegExp.$7
//quince:setter RegExp.$8
//quince:setter RegExp.$9
func IgnoreAssignment() {}
