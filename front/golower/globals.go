package golower

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
)

// An initializer is the expression that a package-level variable starts as.
type initializer struct {
	ast.Expr
	info *types.Info
}

// An evaluator writes the values of initialisers into symbols.
type evaluator struct {
	*compiler
	initializers map[types.Object]initializer
	literals     map[ast.Node]*Func
	info         *types.Info
	pos          token.Pos
	variable     string
	unnamed      int
}

// layOutGlobals makes a symbol of each package-level variable.
func (c *compiler) layOutGlobals() {
	e := &evaluator{compiler: c, initializers: map[types.Object]initializer{}, literals: map[ast.Node]*Func{}}
	for _, f := range c.Funcs {
		e.literals[f.source.Syntax()] = f
	}
	for _, p := range c.Packages {
		for _, i := range p.Info.InitOrder {
			for _, variable := range i.Lhs {
				e.initializers[variable] = initializer{i.Rhs, p.Info}
			}
		}
	}
	symbols := map[types.Object]*obj.Symbol{}
	for _, p := range c.Packages {
		specs(p, func(spec *ast.ValueSpec, doc *ast.CommentGroup) {
			for _, name := range spec.Names {
				if variable, ok := p.Info.Defs[name].(*types.Var); ok && name.Name != "_" && p.Path != intrinsicPath {
					symbols[variable] = e.global(variable, doc)
				}
			}
		})
	}
	for variable, symbol := range symbols {
		if symbol != nil && symbol.Section == obj.Data && !c.written[variable] {
			symbol.Section, symbol.Roots = obj.ReadOnly, nil
		}
	}
}

func (e *evaluator) global(variable *types.Var, doc *ast.CommentGroup) *obj.Symbol {
	e.pos, e.variable, e.unnamed = variable.Pos(), objectSymbol(variable), 0
	defer e.catch(&e.pos)
	var fill func(*obj.Symbol)
	if e.initializers[variable].Expr != nil {
		fill = func(to *obj.Symbol) { e.copyVariable(to, 0, variable) }
	}
	symbol := e.symbol(e.variable, e.shapes.usable(variable.Type()), fill)
	if _, hidden := Directive(doc, "noroots"); hidden {
		symbol.Roots = nil
	}
	return symbol
}

// symbol defines writable data, which is zero unless fill is given.
func (e *evaluator) symbol(name string, s *shape, fill func(*obj.Symbol)) *obj.Symbol {
	symbol := &obj.Symbol{Name: name, Section: obj.Data, Align: 8, Roots: s.roots(nil, 0)}
	if fill != nil {
		symbol.Bytes = make([]byte, s.size)
		fill(symbol)
	}
	if len(symbol.Relocs) == 0 && !slices.ContainsFunc(symbol.Bytes, func(b byte) bool { return b != 0 }) {
		symbol.Section, symbol.Size, symbol.Bytes = obj.Zero, s.size, nil
	}
	e.define(symbol)
	return symbol
}

func (e *evaluator) unnamedSymbol(s *shape, fill func(*obj.Symbol)) string {
	e.unnamed++
	return e.symbol(fmt.Sprint(e.variable, "$", e.unnamed), s, fill).Name
}

// textSymbol returns the name of the constant that holds a string's bytes.
func (c *compiler) textSymbol(text string) string {
	sum := sha256.Sum256([]byte(text))
	name := fmt.Sprintf("text.%x", sum[:10])
	c.define(&obj.Symbol{Name: name, Section: obj.ReadOnly, Align: 1, Bytes: []byte(text)})
	return name
}

// constantBits returns a boolean or a number as the bits of a representation.
func constantBits(value constant.Value, rep ssa.Rep) int64 {
	switch {
	case value.Kind() == constant.Bool:
		if constant.BoolVal(value) {
			return 1
		}
		return 0
	case rep == ssa.F32:
		x, _ := constant.Float32Val(value)
		return int64(math.Float32bits(x))
	case rep == ssa.F64:
		x, _ := constant.Float64Val(value)
		return int64(math.Float64bits(x))
	}
	value = constant.ToInt(value)
	if n, exact := constant.Int64Val(value); exact {
		return n
	}
	n, _ := constant.Uint64Val(value)
	return int64(n)
}

func putBits(to *obj.Symbol, at, size, bits int64) {
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], uint64(bits))
	copy(to.Bytes[at:], word[:size])
}

func putAddress(to *obj.Symbol, at int64, target string, addend int64) {
	to.Relocs = append(to.Relocs, obj.Reloc{Offset: int32(at), Kind: obj.Abs64, Target: target, Addend: addend})
}

// putView writes a pointer, string or slice of static memory.
func putView(to *obj.Symbol, at int64, s *shape, target string, offset, length int64) {
	if len(s.parts) == 1 {
		putAddress(to, at, target, offset)
		return
	}
	putAddress(to, at+8*offsetPart, target, offset)
	for _, p := range s.parts[lengthPart:] {
		putBits(to, at+p.offset, 8, length)
	}
}

func notStatic() {
	refuse("a package-level variable must start as constants, composite literals and addresses")
}

func (e *evaluator) copyVariable(to *obj.Symbol, at int64, variable *types.Var) {
	if from := e.initializers[variable]; from.Expr != nil {
		defer func(info *types.Info) { e.info = info }(e.info)
		e.info = from.info
		e.put(to, at, variable.Type(), from.Expr)
	}
}

// named returns what a plain or qualified name refers to, or nil for another expression.
func (e *evaluator) named(expr ast.Expr) types.Object {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return e.info.Uses[expr]
	case *ast.SelectorExpr:
		if e.info.Selections[expr] == nil {
			return e.info.Uses[expr.Sel]
		}
	}
	return nil
}

// put writes the value of an expression, as type t, over zeros.
func (e *evaluator) put(to *obj.Symbol, at int64, t types.Type, expr ast.Expr) {
	e.pos = expr.Pos()
	s := e.shapes.usable(t)
	if known := e.info.Types[expr]; known.Value != nil && s == stringShape {
		if text := constant.StringVal(known.Value); text != "" {
			putView(to, at, s, e.textSymbol(text), 0, int64(len(text)))
		}
		return
	} else if known.Value != nil {
		putBits(to, at, s.size, constantBits(known.Value, s.parts[0].rep))
		return
	}
	switch object := e.named(expr).(type) {
	case *types.Nil:
		return
	case *types.Var:
		e.copyVariable(to, at, object)
		return
	case *types.Func:
		e.putFunction(to, at, e.byName[objectSymbol(object)])
		return
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.FuncLit:
		e.putFunction(to, at, e.literals[expr])
	case *ast.CompositeLit:
		e.putComposite(to, at, t, expr)
	case *ast.CallExpr:
		e.putCall(to, at, t, expr)
	case *ast.UnaryExpr:
		if expr.Op != token.AND {
			notStatic()
		}
		if literal, ok := ast.Unparen(expr.X).(*ast.CompositeLit); ok {
			e.putComposite(to, at, t, literal)
			return
		}
		target, offset := e.address(expr.X)
		putView(to, at, s, target, offset, 0)
	case *ast.SliceExpr:
		array, ok := e.info.TypeOf(expr.X).Underlying().(*types.Array)
		if !ok {
			notStatic()
		}
		target, offset := e.address(expr.X)
		low := e.integer(expr.Low, 0)
		putView(to, at, s, target, offset+low*e.shapes.Sizeof(array.Elem()), e.integer(expr.High, array.Len())-low)
		putBits(to, at+8*capacityPart, 8, e.integer(expr.Max, array.Len())-low)
	default:
		notStatic()
	}
}

func (e *evaluator) constant(expr ast.Expr) constant.Value {
	value := e.info.Types[expr].Value
	if value == nil {
		notStatic()
	}
	return value
}

func (e *evaluator) integer(expr ast.Expr, missing int64) int64 {
	if expr == nil {
		return missing
	}
	return constantBits(e.constant(expr), ssa.I64)
}

func (e *evaluator) putFunction(to *obj.Symbol, at int64, f *Func) {
	if f == nil {
		notStatic()
	}
	e.usedAsValue(f.Type, f)
	putAddress(to, at, f.Name, 0)
}

// address returns where a variable, or a field or item of one, lies.
func (e *evaluator) address(expr ast.Expr) (symbol string, offset int64) {
	if variable, ok := e.named(expr).(*types.Var); ok {
		e.written[variable] = true
		return objectSymbol(variable), 0
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		if array := e.shapes.of(e.info.TypeOf(expr.X)); array.item != nil {
			symbol, offset = e.address(expr.X)
			return symbol, offset + e.integer(expr.Index, 0)*array.item.size
		}
	case *ast.SelectorExpr:
		if selection := e.info.Selections[expr]; !selection.Indirect() {
			symbol, offset = e.address(expr.X)
			s := e.shapes.of(selection.Recv())
			for _, i := range selection.Index() {
				s, offset = s.fields[i].shape, offset+s.fields[i].offset
			}
			return symbol, offset
		}
	}
	notStatic()
	return "", 0
}

func (e *evaluator) putComposite(to *obj.Symbol, at int64, t types.Type, literal *ast.CompositeLit) {
	s := e.shapes.usable(t)
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		target := e.unnamedSymbol(e.shapes.usable(u.Elem()), func(to *obj.Symbol) { e.putComposite(to, 0, u.Elem(), literal) })
		putView(to, at, s, target, 0, 0)
	case *types.Slice:
		length := e.eachItem(literal, func(int64, ast.Expr) {})
		array := types.NewArray(u.Elem(), length)
		target := e.unnamedSymbol(e.shapes.usable(array), func(to *obj.Symbol) { e.putComposite(to, 0, array, literal) })
		putView(to, at, s, target, 0, length)
	case *types.Array:
		e.eachItem(literal, func(i int64, item ast.Expr) { e.put(to, at+i*s.item.size, u.Elem(), item) })
	case *types.Struct:
		for i, item := range literal.Elts {
			if pair, ok := item.(*ast.KeyValueExpr); ok {
				for i = 0; u.Field(i).Name() != pair.Key.(*ast.Ident).Name; {
					i++
				}
				item = pair.Value
			}
			e.put(to, at+s.fields[i].offset, u.Field(i).Type(), item)
		}
	}
}

// eachItem visits the items of an array or slice literal, and returns its length.
func (e *evaluator) eachItem(literal *ast.CompositeLit, visit func(int64, ast.Expr)) (length int64) {
	var index int64
	for _, item := range literal.Elts {
		if pair, ok := item.(*ast.KeyValueExpr); ok {
			index, item = e.integer(pair.Key, 0), pair.Value
		}
		visit(index, item)
		index++
		length = max(length, index)
	}
	return length
}

// putCall writes a conversion that keeps the bits, or an intrinsic that stands for a constant.
func (e *evaluator) putCall(to *obj.Symbol, at int64, t types.Type, call *ast.CallExpr) {
	if len(call.Args) != 1 {
		notStatic()
	}
	argument := call.Args[0]
	if from := e.info.TypeOf(argument); e.info.Types[call.Fun].IsType() && types.Identical(t.Underlying(), from.Underlying()) {
		e.put(to, at, from, argument)
		return
	}
	function, ok := e.named(call.Fun).(*types.Func)
	if !ok || function.Pkg().Path() != intrinsicPath {
		notStatic()
	}
	switch function.Name() {
	case "Text":
		text := constant.StringVal(e.constant(argument))
		to.Mentions = append(to.Mentions, text)
		if short, ok := ssa.ShortString(text); ok {
			putBits(to, at, 8, int64(short))
		} else {
			putAddress(to, at, obj.StringPrefix+text, tagBits(layout.TagString))
		}
	case "Builtin":
		path := constant.StringVal(e.constant(argument))
		if ssa.IsWellKnownSymbol(path) {
			putAddress(to, at, obj.BuiltinPrefix+path, tagBits(layout.TagSymbol))
		} else {
			putAddress(to, at, obj.BuiltinPrefix+path, tagBits(layout.TagObject))
		}
	case "Linked":
		putAddress(to, at, constant.StringVal(e.constant(argument)), 0)
	case "Code", "Float64From", "Float64Bits":
		e.put(to, at, e.info.TypeOf(argument), argument)
	default:
		notStatic()
	}
}

func tagBits(tag int64) int64 { return tag << layout.TagShift }
