package jslower

// What the runtime's TypeScript has that programs do not: the original built-ins, whatever has been
// patched since, and calls of the runtime's Go.

import (
	"slices"
	"strings"
	"unicode"

	"quince/front/syntax"
	"quince/ssa"
)

// originalProperty returns what a free name, a chain of properties from a capitalised one, or a call of
// $builtin holds as the program starts, if that is a built-in or a number.
func (u *unit) originalProperty(e syntax.Expr) (property ssa.Property, ok bool) {
	if !u.inLibrary {
		return property, false
	}
	switch e := e.(type) {
	case *syntax.Ident:
		if u.info.Use(e.Ref).Binding == nil {
			property, _ = u.library.Property("global", e.Name)
		}
	case *syntax.Member:
		holder, _ := u.originalProperty(e.Object)
		if path := strings.TrimPrefix(holder.Builtin, "%"); path != "" && unicode.IsUpper(rune(path[0])) {
			// Of the numbers, only those named in capitals are constants; Error.stackTraceLimit is not.
			if property, _ = u.library.Property(holder.Builtin, e.Name); e.Name != strings.ToUpper(e.Name) {
				property.IsNumber = false
			}
		}
	case *syntax.Call:
		if u.isGlobal(e.Callee, "$builtin") && len(e.Args) == 1 {
			property.Builtin, _ = constantText(e.Args[0])
		}
	}
	return property, property.Builtin != "" || property.IsNumber
}

// original gives the value that originalProperty finds, or nil.
func (l *lowerer) original(e syntax.Expr) *ssa.Value {
	switch property, ok := l.originalProperty(e); {
	case !ok:
		return nil
	case property.IsNumber:
		return l.Number(property.Number)
	default:
		return l.builtin(property.Builtin)
	}
}

// plainHolders have functions that ignore their receiver, so that calling one need not link its holder.
var plainHolders = []string{"Date", "JSON", "Math", "Number", "Object", "Reflect", "String", "Symbol"}

// libraryCallee is callee for a name that the runtime reaches in a way of its own, and otherwise gives nil.
func (l *lowerer) libraryCallee(e syntax.Expr) (function, this *ssa.Value) {
	if function = l.libraryValue(e, forCall); function == nil {
		return nil, nil
	}
	if member, ok := e.(*syntax.Member); ok {
		if holder, ok := l.originalProperty(member.Object); ok && !slices.Contains(plainHolders, holder.Builtin) {
			return function, l.builtin(holder.Builtin)
		}
	}
	return function, l.undefined()
}

// primitiveCall lowers a call of a name that starts with a dollar sign, or of an original's "call". It
// returns nil for other calls.
func (l *lowerer) primitiveCall(e *syntax.Call) *ssa.Value {
	if member, ok := e.Callee.(*syntax.Member); ok && member.Name == "call" && len(e.Args) > 0 && !isSpread(e.Args[0]) {
		if function := l.original(member.Object); function != nil {
			return l.withArguments(ssa.OpCallJS, function, l.expr(e.Args[0]), e.Args[1:], sourceText(member.Object), e.At)
		}
	}
	name, ok := e.Callee.(*syntax.Ident)
	if !ok || name.Name[0] != '$' || !l.isGlobal(name, name.Name) {
		return nil
	}
	if value := l.original(e); value != nil {
		return value
	}
	if name.Name == "$call" && len(e.Args) >= 2 && !slices.ContainsFunc(e.Args[:2], isSpread) {
		return l.withArguments(ssa.OpCallJS, l.expr(e.Args[0]), l.expr(e.Args[1]), e.Args[2:], sourceText(e.Args[0]), e.At)
	}
	l.at(e.Start)
	callee := l.library.Callee(name.Name)
	switch {
	case callee == nil:
		l.fail("No Go function is the primitive %s", name.Name)
	case len(e.Args) > len(callee.Params) || len(callee.Results) > 1 || slices.ContainsFunc(e.Args, isSpread):
		l.fail("This call does not fit the signature of %s", callee.Name)
	}
	args := make([]*ssa.Value, len(callee.Params))
	for i := range args {
		if args[i] = l.undefined(); i < len(e.Args) {
			args[i] = l.expr(e.Args[i])
		}
	}
	l.at(e.At)
	for i, rep := range callee.Params {
		args[i] = l.toMachine(args[i], rep)
	}
	return l.fromMachine(l.Call(callee, args...))
}

func (l *lowerer) toMachine(v *ssa.Value, rep ssa.Rep) *ssa.Value {
	switch rep {
	case ssa.Boxed:
		return v
	case ssa.Bool:
		return l.truthy(v)
	case ssa.I32:
		return l.Emit(ssa.OpUnbox, ssa.I32, l.Emit(ssa.OpJSOr, ssa.Boxed, l.Emit(ssa.OpToNumber, ssa.Boxed, v), l.Number(0)))
	case ssa.F64:
		return l.Emit(ssa.OpUnbox, ssa.F64, l.Emit(ssa.OpToNumber, ssa.Boxed, v))
	case ssa.I64:
		return l.Emit(ssa.OpFloatToInt, ssa.I64, l.toMachine(v, ssa.F64))
	}
	l.fail("A primitive cannot take a %v", rep)
	return nil
}

func (l *lowerer) fromMachine(v *ssa.Value) *ssa.Value {
	switch v.Rep {
	case ssa.None:
		return l.undefined()
	case ssa.Boxed:
		return v
	case ssa.Bool, ssa.I32, ssa.F64:
		return l.box(v)
	case ssa.I64:
		return l.box(l.Emit(ssa.OpIntToFloat, ssa.F64, v))
	}
	l.fail("A primitive cannot return a %v", v.Rep)
	return nil
}
