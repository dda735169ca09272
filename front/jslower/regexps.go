package jslower

import (
	"encoding/binary"
	"strconv"
	"unicode/utf16"

	"quince/front/syntax"
	"quince/obj"
	"quince/runtime/regexp"
	"quince/ssa"
)

// regExp compiles a literal's pattern now, so that the program only has to wrap it in an object.
func (l *lowerer) regExp(e *syntax.RegExp) *ssa.Value {
	l.at(e.Start)
	flags, _ := regexp.ParseFlags([]byte(e.Flags))
	program, problem := regexp.Compile(utf16.Encode([]rune(e.Pattern)), flags)
	if problem != "" {
		l.fail("Invalid regular expression: /%s/%s: %s", e.Pattern, e.Flags, problem)
	}
	words := binary.LittleEndian.AppendUint32(nil, uint32(len(program)))
	for _, word := range program {
		words = binary.LittleEndian.AppendUint32(words, word)
	}
	name := "regexp:" + l.Func.Name + ":" + strconv.Itoa(len(l.data))
	l.data = append(l.data, &obj.Symbol{Name: name, Section: obj.ReadOnly, Align: 4, Bytes: words})
	return l.runtime("regexps.Literal", l.Text(e.Pattern), l.Addr(ssa.I64, name), l.Const(ssa.I64, 0), l.Const(ssa.Ptr, 0), l.valueSite())
}
