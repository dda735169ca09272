package library

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"quince/front/golower"
	"quince/library/builtins"
)

// declareGo reads the directives that declare built-ins and primitives in the runtime's Go.
func (c *Compiled) declareGo(program *golower.Program) error {
	documented := map[*ast.CommentGroup]*golower.Func{}
	for _, f := range program.Funcs {
		if f.Decl != nil && f.Decl.Doc != nil {
			documented[f.Decl.Doc] = f
		}
	}
	var errs []error
	for _, p := range program.Packages {
		for _, file := range p.Files {
			for _, group := range file.Comments {
				for _, comment := range group.List {
					if err := c.declare(comment.Text, documented[group]); err != nil {
						errs = append(errs, &golower.Error{Position: program.Fset.Position(comment.Pos()), Message: err.Error()})
					}
				}
			}
		}
	}
	return errors.Join(errs...)
}

// declare reads a comment, which stands above f unless that is nil.
func (c *Compiled) declare(comment string, f *golower.Func) error {
	directive, ok := strings.CutPrefix(comment, "//quince:")
	if !ok {
		return nil
	}
	if f == nil {
		return c.manifest.Declare(comment, nil)
	}
	function := &builtins.Function{Symbol: f.Name, Go: true}
	switch verb, _, _ := strings.Cut(directive, " "); verb {
	case "primitive":
		name := "$" + strings.ToLower(f.Decl.Name.Name[:1]) + f.Decl.Name.Name[1:]
		if other := c.callees[name]; other != nil {
			return fmt.Errorf("%s is the primitive %s already", other.Name, name)
		}
		c.callees[name] = f.Callee
	case "method", "getter", "setter", "constructor":
		for param := range f.Type.Params().Variables() {
			kind, ok := paramKinds[types.TypeString(unalias(param.Type()), (*types.Package).Name)]
			if !ok {
				return fmt.Errorf("a built-in cannot take a %v", param.Type())
			}
			if kind == builtins.SliceParam && f.Keeps(len(function.Params)) {
				kind = builtins.KeptSliceParam
			}
			function.Params = append(function.Params, builtins.Param{Name: param.Name(), Kind: kind})
		}
	}
	return c.manifest.Declare(comment, function)
}

var paramKinds = map[string]builtins.ParamKind{
	"layout.Value":     builtins.ValueParam,
	"*layout.Function": builtins.FunctionParam,
	"int32":            builtins.Int32Param,
	"[]layout.Value":   builtins.SliceParam,
}

func unalias(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return types.NewPointer(unalias(t.Elem()))
	case *types.Slice:
		return types.NewSlice(unalias(t.Elem()))
	default:
		return t
	}
}
