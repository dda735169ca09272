package obj

import (
	"strconv"
	"strings"
)

// A Field is a writable, enumerable, configurable data property of an object literal.
type Field struct {
	Name string // never an array index
	Rep  uint8  // a layout.FieldRep
}

// ShapeName names the shape of a plain object that has these fields in its inline slots, in order.
func ShapeName(fields []Field) string {
	name := []byte(ShapePrefix)
	for _, f := range fields {
		name = append(name, '0'+f.Rep)
		name = strconv.AppendQuote(name, f.Name)
	}
	return string(name)
}

// ShapeFields undoes ShapeName.
func ShapeFields(name string) []Field {
	var fields []Field
	for rest := strings.TrimPrefix(name, ShapePrefix); rest != ""; {
		quoted, _ := strconv.QuotedPrefix(rest[1:])
		text, _ := strconv.Unquote(quoted)
		fields = append(fields, Field{Name: text, Rep: rest[0] - '0'})
		rest = rest[1+len(quoted):]
	}
	return fields
}
