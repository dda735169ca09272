package jslower

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"quince/front/syntax"
	"quince/ssa"
)

// Large literals of constants become data rather than code.
const (
	minConstantRun = 16  // properties that are worth defining from a list
	minTableParts  = 500 // objects and arrays that are worth reading from text
)

// primitive returns the JSON of an expression that is a number, string, boolean or null.
func primitive(e syntax.Expr) (string, bool) {
	switch e := e.(type) {
	case *syntax.Null:
		return "null", true
	case *syntax.Boolean:
		return strconv.FormatBool(e.Value), true
	case *syntax.Number:
		return strconv.FormatFloat(e.Value, 'g', -1, 64), !math.IsInf(e.Value, 0) && e.Value == e.Value
	case *syntax.String:
		return quoteJSON(e.Value), utf8.ValidString(e.Value)
	case *syntax.Unary:
		if number, ok := e.Operand.(*syntax.Number); ok && e.Op == syntax.Neg {
			return primitive(&syntax.Number{Value: -number.Value})
		}
	}
	return "", false
}

// quoteJSON escapes only what it must, to keep the text short.
func quoteJSON(text string) string {
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for _, c := range []byte(text) {
		switch {
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', c)
		case c < ' ':
			quoted = append(quoted, '\\', 'u', '0', '0', '0'+c>>4, "0123456789abcdef"[c&15])
		default:
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}

// defineConstants defines the leading properties in one call if they are many and all constant, and
// returns how many it took.
func (l *lowerer) defineConstants(object *ssa.Value, properties []syntax.Property) int {
	n := 0
	for _, p := range properties {
		if _, ok := plainName(p); !ok {
			break
		}
		if _, ok := primitive(p.Value); !ok {
			break
		}
		n++
	}
	if n < minConstantRun {
		return 0
	}
	var list []*ssa.Value
	for _, p := range properties[:n] {
		list = append(list, l.expr(p.Key), l.expr(p.Value))
	}
	l.runtime("lang.DefineList", object, l.newArray(list...))
	return n
}

// dataTable gives the value of a large nest of constant literals by parsing it as JSON, or returns nil.
func (l *lowerer) dataTable(e syntax.Expr) *ssa.Value {
	if countParts(e, minTableParts) < minTableParts {
		return nil
	}
	var text strings.Builder
	if !writeJSON(&text, e) {
		return nil
	}
	return l.parseJSON(text.String())
}

func (l *lowerer) parseJSON(text string) *ssa.Value {
	return l.invoke(l.builtin("JSON.parse"), l.undefined(), l.Text(text))
}

// countParts counts the literals nested in e, up to about a limit.
func countParts(e syntax.Expr, limit int) int {
	n := 1
	switch e := e.(type) {
	case *syntax.Array:
		for i := 0; i < len(e.Elements) && n < limit; i++ {
			n += countParts(e.Elements[i], limit-n)
		}
	case *syntax.Object:
		for i := 0; i < len(e.Properties) && n < limit; i++ {
			n += countParts(e.Properties[i].Value, limit-n)
		}
	default:
		return 0
	}
	return n
}

func writeJSON(out *strings.Builder, e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Array:
		out.WriteByte('[')
		for i, element := range e.Elements {
			if i > 0 {
				out.WriteByte(',')
			}
			if !writeJSON(out, element) {
				return false
			}
		}
		out.WriteByte(']')
	case *syntax.Object:
		out.WriteByte('{')
		for i, p := range e.Properties {
			if i > 0 {
				out.WriteByte(',')
			}
			if _, ok := plainName(p); !ok || !writeJSON(out, p.Key) {
				return false
			}
			out.WriteByte(':')
			if !writeJSON(out, p.Value) {
				return false
			}
		}
		out.WriteByte('}')
	default:
		text, ok := primitive(e)
		out.WriteString(text)
		return ok
	}
	return true
}
