package golower

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
	"strings"

	gossa "golang.org/x/tools/go/ssa"

	"quince/obj"
	"quince/ssa"
)

func instructions(f *gossa.Function) iter.Seq[gossa.Instruction] {
	return func(yield func(gossa.Instruction) bool) {
		for _, block := range f.Blocks {
			for _, instruction := range block.Instrs {
				if !yield(instruction) {
					return
				}
			}
		}
	}
}

// findFunctions lists the declared functions, then the closures, instances and wrappers that they use.
func (c *compiler) findFunctions() {
	for _, p := range c.Packages {
		built := c.packages[p.Types]
		if built == nil {
			continue
		}
		for _, file := range p.Files {
			for _, decl := range file.Decls {
				decl, ok := decl.(*ast.FuncDecl)
				if !ok || decl.Name.Name == "_" {
					continue
				}
				object := p.Info.Defs[decl.Name].(*types.Func)
				switch signature := object.Signature(); {
				case decl.Recv == nil && decl.Name.Name == "init":
					c.errorf(decl.Pos(), "an init function is outside the runtime's subset of Go")
				case decl.Body == nil:
					c.errorf(decl.Pos(), "%s has no body", decl.Name.Name)
				case signature.TypeParams().Len()+signature.RecvTypeParams().Len() == 0:
					c.function(built.Prog.FuncValue(object))
				}
			}
		}
		for _, literal := range built.Func("init").AnonFuncs {
			c.function(literal)
		}
	}
	c.scanFunctions(0)
}

// scanFunctions notes what the functions from an index on refer to.
func (c *compiler) scanFunctions(first int) {
	var operands []*gossa.Value
	for i := first; i < len(c.Funcs); i++ {
		for instruction := range instructions(c.Funcs[i].source) {
			call, isCall := instruction.(*gossa.Call)
			operands = instruction.Operands(operands[:0])
			for _, operand := range operands {
				switch v := (*operand).(type) {
				case *gossa.Function:
					if intrinsicName(v) != "" {
						continue
					}
					if f := c.function(v); !isCall || operand != &call.Call.Value {
						c.usedAsValue(v.Signature, f)
					}
				case *gossa.Global:
					if !onlyReads(instruction, v) {
						c.written[v.Object()] = true
					}
				}
			}
			if calledIntrinsic(instruction) == "FunctionAt" && linkedName(call) == "" {
				c.usedAsValue(call.Type(), nil)
			}
		}
	}
}

func (c *compiler) usedAsValue(signature types.Type, f *Func) {
	key := c.signatureKey(signature)
	c.indirect[key] = append(c.indirect[key], f)
}

// signatureKey is the same for any two function types of which one's values may become the other's.
func (c *compiler) signatureKey(t types.Type) string {
	var key []ssa.Rep
	if signature, ok := t.Underlying().(*types.Signature); ok {
		for _, list := range []*types.Tuple{signature.Params(), signature.Results()} {
			for v := range list.Variables() {
				key = append(c.shapes.of(v.Type()).reps(key), ssa.None)
			}
			key = append(key, ssa.Tuple)
		}
	}
	return fmt.Sprint(key)
}

// onlyReads reports whether an instruction does nothing with an address but read through it.
func onlyReads(instruction gossa.Instruction, address gossa.Value) bool {
	switch i := instruction.(type) {
	case *gossa.UnOp:
		return true
	case *gossa.FieldAddr, *gossa.IndexAddr, *gossa.Slice:
		derived := i.(gossa.Value)
		for _, user := range *derived.Referrers() {
			if !onlyReads(user, derived) {
				return false
			}
		}
		return true
	case *gossa.Call:
		name := builtinName(i)
		return name == "len" || (name == "copy" || name == "append") && i.Call.Args[0] != address
	}
	return false
}

// function returns the Func for a go/ssa function, declaring it the first time.
func (c *compiler) function(source *gossa.Function) *Func {
	if f := c.funcs[source]; f != nil {
		return f
	}
	base := c.symbolName(source)
	name := base
	for n := 2; c.byName[name] != nil; n++ {
		name = fmt.Sprint(base, "~", n)
	}
	f := &Func{Func: ssa.NewFunc(name), Type: source.Signature, source: source, collector: strings.HasPrefix(name, "gc.")}
	c.funcs[source], c.byName[name], c.Funcs = f, f, append(c.Funcs, f)

	var params []types.Type
	for _, p := range source.Params {
		params = append(params, p.Type())
	}
	f.Callee = c.callee(params, source.Signature.Results(), len(source.FreeVars) > 0)
	f.Callee.Name, f.Params, f.Results = name, f.Callee.Params, f.Callee.Results
	if f.Decl, _ = source.Syntax().(*ast.FuncDecl); f.Decl != nil {
		var when string
		when, f.Callee.Inline = Directive(f.Decl.Doc, "inline")
		f.Callee.AlwaysInline = when == "always"
		_, f.Callee.Cold = Directive(f.Decl.Doc, "cold")
		_, f.Safepoint = Directive(f.Decl.Doc, "safepoint")
		if which, ok := Directive(f.Decl.Doc, "reflects"); ok {
			if f.Reflects = obj.Everything; which == "listed" {
				f.Reflects = obj.Listed
			}
		}
	}
	return f
}

// callee returns a machine signature. A result in memory becomes a leading parameter, the address
// to write it to; a closure's captures come last.
func (c *compiler) callee(params []types.Type, results *types.Tuple, context bool) *ssa.Callee {
	callee := &ssa.Callee{}
	for result := range results.Variables() {
		if s := c.shapes.of(result.Type()); s.inMemory {
			callee.Params = s.reps(callee.Params)
		} else {
			callee.Results = s.reps(callee.Results)
		}
	}
	for _, t := range params {
		callee.Params = c.shapes.of(t).reps(callee.Params)
	}
	if context {
		callee.Params = append(callee.Params, ssa.I64)
	}
	return callee
}

func packageName(p *types.Package) string { return p.Name() }

func objectSymbol(object types.Object) string { return object.Pkg().Name() + "." + object.Name() }

func (c *compiler) symbolName(source *gossa.Function) string {
	name := source.Name()
	if parent := source.Parent(); parent != nil {
		if outer := c.funcs[parent]; outer != nil {
			return outer.Name + name[strings.LastIndexByte(name, '$'):]
		}
		return parent.Pkg.Pkg.Name() + "." + name
	}
	object := source.Object().(*types.Func)
	name = object.Name() + name[strings.IndexByte(name+"$", '$'):] // wrappers end in $bound or $thunk
	if receiver := object.Signature().Recv(); receiver != nil {
		t := types.Unalias(receiver.Type())
		if pointer, ok := t.(*types.Pointer); ok {
			t = types.Unalias(pointer.Elem())
		}
		name = t.(*types.Named).Obj().Name() + "." + name
	}
	var arguments []string
	for _, t := range source.TypeArgs() {
		arguments = append(arguments, types.TypeString(t, packageName))
	}
	if len(arguments) > 0 {
		name += "[" + strings.Join(arguments, ",") + "]"
	}
	return object.Pkg().Name() + "." + name
}

// intrinsicName returns the name of a function of package intrinsic, or "" for any other.
func intrinsicName(f *gossa.Function) string {
	if object := f.Object(); object != nil && object.Pkg() != nil && object.Pkg().Path() == intrinsicPath {
		return object.Name()
	}
	return ""
}

// calledIntrinsic returns the name of the intrinsic that a value or instruction calls, or "".
func calledIntrinsic(node any) string {
	if call, ok := node.(*gossa.Call); ok {
		if f, ok := call.Call.Value.(*gossa.Function); ok {
			return intrinsicName(f)
		}
	}
	return ""
}

// builtinName returns the name of the built-in function that a value or instruction calls, or "".
func builtinName(node any) string {
	if call, ok := node.(*gossa.Call); ok {
		if builtin, ok := call.Call.Value.(*gossa.Builtin); ok {
			return builtin.Name()
		}
	}
	return ""
}

func constantText(v gossa.Value) (string, bool) {
	if c, ok := v.(*gossa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	return "", false
}

// linkedName returns the name in FunctionAt(Linked(name)), or "" for any other value.
func linkedName(v gossa.Value) string {
	if calledIntrinsic(v) != "FunctionAt" {
		return ""
	}
	code := v.(*gossa.Call).Call.Args[0]
	if calledIntrinsic(code) != "Linked" || len(*v.Referrers()) != 1 {
		return ""
	}
	if call, ok := (*v.Referrers())[0].(*gossa.Call); !ok || call.Call.Value != v {
		return ""
	}
	name, _ := constantText(code.(*gossa.Call).Call.Args[0])
	return name
}

// target returns the function that a call is known to reach, or nil.
func (c *compiler) target(call *gossa.CallCommon) *Func {
	if name := linkedName(call.Value); name != "" {
		return c.byName[name]
	}
	return c.funcs[call.StaticCallee()]
}
