package golower

import (
	"go/token"
	"go/types"
	"slices"

	gossa "golang.org/x/tools/go/ssa"

	"quince/ssa"
)

// A value is the parts of a Go value; see shape.
type value = []*ssa.Value

// A body translates one function. Go's phis become locals, which each predecessor sets.
type body struct {
	*compiler
	*ssa.Builder
	f      *Func
	pos    token.Pos
	blocks []*ssa.Block
	merged []bool // the blocks that became part of a switch
	values map[gossa.Value]value
	places map[gossa.Value]place // the pointers that are kept as addresses not yet added up
	phis   map[*gossa.Phi]place
	out    value      // where the results in memory go
	fresh  *ssa.Value // the cell that was allocated last, if no safepoint has come since
}

func (c *compiler) lowerBodies() {
	inParallel(c, c.Funcs, func(f *Func) {
		b := &body{
			compiler: c, Builder: ssa.NewBuilder(f.Func), f: f, pos: f.source.Pos(),
			values: map[gossa.Value]value{}, places: map[gossa.Value]place{}, phis: map[*gossa.Phi]place{},
		}
		defer c.catch(&b.pos)
		b.lower()
	})
}

func (b *body) lower() {
	source := b.f.source
	b.receiveParameters()
	b.merged = make([]bool, len(source.Blocks))
	for range source.Blocks {
		b.blocks = append(b.blocks, b.Func.NewBlock())
	}
	b.Jump(b.blocks[0])
	for _, block := range source.DomPreorder() {
		if b.merged[block.Index] {
			continue
		}
		b.Enter(b.blocks[block.Index])
		b.fresh = nil
		for _, instruction := range block.Instrs {
			if instruction.Pos().IsValid() {
				b.pos = instruction.Pos()
			}
			b.instruction(instruction)
		}
	}
	b.Func.PromoteLocals()
}

func (b *body) shapeOf(v gossa.Value) *shape { return b.shapes.usable(v.Type()) }

func (b *body) receiveParameters() {
	var params value
	for i, rep := range b.Func.Params {
		params = append(params, b.EmitAux(ssa.OpParam, rep, nil, int64(i)))
	}
	for result := range b.f.Type.Results().Variables() {
		if b.shapes.usable(result.Type()).inMemory {
			b.out, params = append(b.out, params[0]), params[1:]
		}
	}
	for _, p := range b.f.source.Params {
		n := b.shapeOf(p).width()
		b.values[p], params = params[:n:n], params[n:]
	}
	for i, captured := range b.captures(b.f.source).fields {
		b.values[b.f.source.FreeVars[i]] = b.load(place{offset: params[0], displacement: captured.offset}, captured.shape)
	}
}

// captures returns the shape of the record that a closure's context points to.
func (b *body) captures(closure *gossa.Function) *shape {
	var fields []*types.Var
	for _, v := range closure.FreeVars {
		fields = append(fields, types.NewField(v.Pos(), nil, v.Name(), v.Type(), false))
	}
	return b.shapes.ofFields(fields)
}

// value returns the parts of an operand.
func (b *body) value(v gossa.Value) value {
	if parts, ok := b.values[v]; ok {
		return parts
	}
	switch v := v.(type) {
	case *gossa.Const:
		return b.constant(v)
	case *gossa.Function:
		if b.funcs[v] == nil {
			refuse("an intrinsic can only be called")
		}
		return value{b.Addr(ssa.I64, b.funcs[v].Name), b.word(0)}
	}
	return b.pointerTo(b.place(v), b.shapeOf(v))
}

// scalar returns an operand that has one part.
func (b *body) scalar(v gossa.Value) *ssa.Value { return b.value(v)[0] }

func (b *body) word(n int64) *ssa.Value { return b.Const(ssa.I64, n) }

func (b *body) constant(c *gossa.Const) value {
	s := b.shapeOf(c)
	if text, ok := constantText(c); ok && text != "" {
		return value{b.Const(ssa.Ptr, 0), b.Addr(ssa.I64, b.textSymbol(text)), b.word(int64(len(text)))}
	} else if ok || c.Value == nil {
		return b.zero(s)
	}
	return value{b.Const(s.parts[0].rep, constantBits(c.Value, s.parts[0].rep))}
}

func (b *body) zero(s *shape) value {
	if s.inMemory {
		temporary := b.slot(s)
		b.clear(temporary, s)
		return value{b.rawAddress(temporary)}
	}
	parts := make(value, len(s.parts))
	for i, p := range s.parts {
		parts[i] = b.Const(p.rep, 0)
	}
	return parts
}

func (b *body) instruction(instruction gossa.Instruction) {
	switch i := instruction.(type) {
	case *gossa.Alloc:
		b.places[i] = b.variable(i)
	case *gossa.FieldAddr:
		field := b.place(i.X).plus(b.shapes.usable(element(i.X.Type())).fields[i.Field].offset)
		if field.inCell && field.offset == nil && field.index == nil { // of the cell's own struct
			field.apart = ssa.HeapBuffer
		}
		b.places[i] = field
	case *gossa.IndexAddr:
		b.places[i] = b.indexed(b.place(i.X), b.index(i.Index), b.shapes.usable(element(i.Type())).size)
	case *gossa.Store:
		b.store(b.place(i.Addr), b.shapeOf(i.Val), b.value(i.Val), true)
	case *gossa.Jump:
		b.setPhis(i.Block(), i.Block().Succs[0])
		b.Jump(b.blocks[i.Block().Succs[0].Index])
	case *gossa.If:
		b.branch(i)
	case *gossa.Return:
		b.leave(i.Results)
	case *gossa.Panic:
		b.abort(i.X)
	case *gossa.MakeInterface:
		if users := *i.Referrers(); len(users) != 1 || !isPanic(users[0]) {
			outsideSubset("an interface")
		}
	case *gossa.Call:
		b.call(i)
	case *gossa.Go:
		outsideSubset("a go statement")
	case *gossa.Defer, *gossa.RunDefers:
		outsideSubset("defer")
	case *gossa.Send, *gossa.Select, *gossa.MakeChan:
		outsideSubset("a channel")
	case *gossa.MakeMap, *gossa.MapUpdate, *gossa.Lookup:
		outsideSubset("a map")
	case *gossa.Range, *gossa.Next:
		outsideSubset("range over a string or a map")
	case gossa.Value:
		b.values[i] = b.expression(i)
	}
}

func isPanic(i gossa.Instruction) bool {
	_, ok := i.(*gossa.Panic)
	return ok
}

func (b *body) expression(v gossa.Value) value {
	switch v := v.(type) {
	case *gossa.Phi:
		return b.load(b.phi(v), b.shapeOf(v))
	case *gossa.BinOp:
		return value{b.binary(v)}
	case *gossa.UnOp:
		if v.Op == token.MUL {
			return b.dereference(v)
		}
		return value{b.unary(v)}
	case *gossa.ChangeType:
		return b.retype(v.X, v.Type())
	case *gossa.Convert:
		return b.convert(v.X, v.Type(), convertsByCopy(v))
	case *gossa.SliceToArrayPointer:
		return b.value(v.X)[:lengthPart:lengthPart]
	case *gossa.Extract:
		parts, tuple := b.value(v.Tuple), v.Tuple.Type().(*types.Tuple)
		for i := range v.Index {
			parts = parts[b.shapes.of(tuple.At(i).Type()).width():]
		}
		return slices.Clip(parts[:b.shapeOf(v).width()])
	case *gossa.Field:
		whole := b.shapeOf(v.X)
		if f := whole.fields[v.Field]; !whole.inMemory {
			return slices.Clip(b.value(v.X)[f.firstPart:][:len(f.parts)])
		}
		return b.load(place{offset: b.scalar(v.X), displacement: whole.fields[v.Field].offset}, b.shapeOf(v))
	case *gossa.Index:
		return b.load(b.indexed(b.contents(v.X), b.index(v.Index), b.shapeOf(v).size), b.shapeOf(v))
	case *gossa.Slice:
		return b.slice(v)
	case *gossa.MakeSlice:
		capacity := b.index(v.Cap)
		start := b.allocate(b.shapes.usable(element(v.Type())), capacity)
		return append(b.pointerTo(start, pointerShape), b.index(v.Len), capacity)
	case *gossa.MakeClosure:
		captures := b.captures(v.Fn.(*gossa.Function))
		record := b.slot(captures)
		for i, f := range captures.fields {
			b.store(record.plus(f.offset), f.shape, b.value(v.Bindings[i]), false)
		}
		return value{b.scalar(v.Fn), b.rawAddress(record)}
	}
	outsideSubset("an interface")
	return nil
}

func (b *body) leave(results []gossa.Value) {
	var parts value
	out := b.out
	for _, result := range results {
		if s := b.shapeOf(result); s.inMemory {
			b.store(place{offset: out[0]}, s, b.value(result), false)
			out = out[1:]
		} else {
			parts = append(parts, b.value(result)...)
		}
	}
	b.Return(parts...)
}

func (b *body) abort(reason gossa.Value) {
	if boxed, ok := reason.(*gossa.MakeInterface); ok {
		reason = boxed.X
	}
	if !basicIs(reason.Type(), types.IsString) {
		outsideSubset("a panic with anything but a string")
	}
	b.callNamed(panicSymbol, b.value(reason)...)
	b.Unreachable()
}
