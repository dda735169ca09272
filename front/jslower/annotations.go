package jslower

import (
	"quince/front/syntax"
	"quince/ssa"
)

// annotate passes on what a type annotation says of a value, or else of a property, for speculation to guess from.
func (l *lowerer) annotate(hint *syntax.Hint, value *ssa.Value, property string) {
	if name := typeName(hint); name != "" && !l.inLibrary {
		l.Func.JS.Annotations = append(l.Func.JS.Annotations, ssa.Annotation{Value: value, Property: property, Type: name})
	}
}

func typeName(hint *syntax.Hint) string {
	switch {
	case hint == nil:
	case hint.Kind == syntax.HintNumber:
		return "number"
	case hint.Kind == syntax.HintString:
		return "string"
	case hint.Kind == syntax.HintArray:
		return typeName(hint.Elem) + "[]"
	case hint.Kind == syntax.HintNamed:
		return hint.Name
	}
	return ""
}
