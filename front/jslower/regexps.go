package jslower

import (
	"strconv"
	"unicode/utf16"

	"quince/front/syntax"
	"quince/runtime/regexp"
	"quince/ssa"
	"quince/ssa/patterns"
)

// regExp compiles a literal's pattern now, so that the program only has to wrap it in an object.
func (l *lowerer) regExp(e *syntax.RegExp) *ssa.Value {
	l.at(e.Start)
	flags, _ := regexp.ParseFlags([]byte(e.Flags))
	program, problem := regexp.Compile(utf16.Encode([]rune(e.Pattern)), flags)
	if problem != "" {
		l.fail("Invalid regular expression: /%s/%s: %s", e.Pattern, e.Flags, problem)
	}
	data := patterns.Symbol(l.Func.Name+":"+strconv.Itoa(len(l.data)), program)
	l.data = append(l.data, data)
	return l.runtime("regexps.Literal", l.Text(e.Pattern), l.Addr(ssa.I64, data.Name), l.Const(ssa.Ptr, 0), l.valueSite())
}
