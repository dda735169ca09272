package backend

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"quince/obj"
	"quince/ssa"
	"quince/target"
)

var programs = flag.Uint64("programs", 4, "how many random programs to run on each target")

var scalars = []ssa.Rep{ssa.Bool, ssa.I32, ssa.I64, ssa.F32, ssa.F64}

// The slots of a function that has any. The first only makes the frame large.
const scalarSlot, rootSlot, scalarSlotSize = 1, 2, 112

// A generator makes a random function. Its first parameter points into the heap.
type generator struct {
	*rand.Rand
	builder
	locals  map[ssa.Rep][]ssa.Local
	leaves  []*ssa.Func // what it may call; a leaf has none and no safepoints either
	hasSlot bool
	escapes []*ssa.Block // where it may jump to
}

func randomFunc(r *rand.Rand, name string, leaves []*ssa.Func, statements int) *ssa.Func {
	g := &generator{Rand: r, leaves: leaves, locals: map[ssa.Rep][]ssa.Local{}}
	g.builder = newFunc(name, append([]ssa.Rep{ssa.I64}, g.signature()...), append(g.signature(), ssa.I64))
	spread := pick(g, 1, 2, 4, 14)
	for _, rep := range scalars {
		for range 1 + g.IntN(spread) {
			g.declare(rep, g.Const(rep, g.bits(rep)))
		}
	}
	for _, param := range g.params[1:] {
		g.Set(pick(g, g.locals[param.Rep]...), param)
	}
	for range 1 + g.IntN(spread) {
		g.declare(ssa.Ptr, g.newRoot(g.expr(ssa.I64, 0)))
		g.declare(ssa.Boxed, g.box(g.newRoot(g.expr(ssa.I64, 0))))
	}
	if g.IntN(4) == 0 {
		g.addSlots()
	}
	for range statements {
		g.statement(3)
	}
	g.leave()
	return g.finish()
}

func (g *generator) signature() (reps []ssa.Rep) {
	size := pick(g, 2, 2, 9)
	for range g.IntN(size + 1) {
		reps = append(reps, pick(g, ssa.Bool, ssa.I32, ssa.I64))
	}
	for range g.IntN(size) {
		reps = append(reps, pick(g, ssa.F32, ssa.F64))
	}
	g.Shuffle(len(reps), func(i, j int) { reps[i], reps[j] = reps[j], reps[i] })
	return reps
}

func (g *generator) declare(rep ssa.Rep, v *ssa.Value) {
	local := g.Func.NewLocal(rep)
	g.locals[rep] = append(g.locals[rep], local)
	g.Set(local, v)
}

func (g *generator) addSlots() {
	g.Func.Slots = []ssa.Slot{
		{Size: pick[int32](g, 4, 400, 5000, 70000)},
		scalarSlot: {Size: scalarSlotSize},
		rootSlot:   {Size: 24, Roots: []obj.Root{{Offset: 8, Words: 2}}},
	}
	roots := g.EmitAux(ssa.OpSlot, ssa.I64, nil, rootSlot)
	for offset := int64(0); offset < scalarSlotSize; offset += 8 {
		g.store(g.load(16, roots), offset, g.EmitAux(ssa.OpSlot, ssa.I64, nil, scalarSlot))
	}
	g.store(g.Get(g.locals[ssa.Ptr][0]), 8, roots)
	g.hasSlot = true
}

// newRoot makes a pointer that is as far from x as objects have moved, and observe gets x back. They
// agree with the interpreter only if every safepoint in between updates the pointer.
func (g *generator) newRoot(x *ssa.Value) *ssa.Value {
	return g.Emit(ssa.OpPointer, ssa.Ptr, g.op(ssa.OpAdd, g.with(ssa.OpShr, x, 24), g.load(0, g.Addr(ssa.I64, "moved"))))
}

func (g *generator) observe(root *ssa.Value) *ssa.Value {
	return g.op(ssa.OpSub, g.Emit(ssa.OpAddress, ssa.I64, root), g.load(0, g.Addr(ssa.I64, "moved")))
}

func (g *generator) box(p *ssa.Value) *ssa.Value {
	return g.EmitAux(ssa.OpTag, ssa.Boxed, nil, 0xfffc+g.Int64N(4), p)
}

func (g *generator) root() *ssa.Value {
	if g.hasSlot && g.IntN(4) == 0 {
		return g.Load(ssa.Ptr, word(ssa.Ptr), 8, g.EmitAux(ssa.OpSlot, ssa.I64, nil, rootSlot))
	}
	return g.Get(pick(g, g.locals[pick(g, ssa.Ptr, ssa.Boxed)]...))
}

// leave returns, with a last result that depends on most of the locals.
func (g *generator) leave() {
	var results []*ssa.Value
	for _, rep := range g.Func.Results[:len(g.Func.Results)-1] {
		results = append(results, g.number(g.expr(rep, 1)))
	}
	hash := g.Const(ssa.I64, 0)
	for _, rep := range append(scalars, ssa.Ptr, ssa.Boxed) {
		for _, local := range g.locals[rep] {
			if g.IntN(8) != 0 {
				hash = g.op(ssa.OpAdd, g.with(ssa.OpMul, hash, 1000003), g.asWord(g.Get(local)))
			}
		}
	}
	g.Return(append(results, hash)...)
}

func (g *generator) asWord(v *ssa.Value) *ssa.Value {
	switch {
	case v.Rep.IsRoot():
		return g.observe(v)
	case v.Rep.IsFloat():
		return g.asWord(g.Emit(ssa.OpBitcast, sameWidth(v.Rep), g.number(v)))
	case v.Rep.Bits() == 32:
		return g.widen(false, v)
	}
	return v
}

func (g *generator) statements(depth int) {
	for range 1 + g.IntN(3) {
		g.statement(depth - 1)
	}
}

func (g *generator) statement(depth int) {
	switch n := g.IntN(20); {
	case n < 6 && depth > 0:
		g.compound(depth)
	case n < 9 && g.leaves != nil:
		g.call()
	case n < 11:
		rep := pick(g, scalars[1:]...)
		access := g.access(rep)
		offset, address := g.address(&access)
		g.Store(g.number(g.expr(rep, 2)), access, offset, address...)
		for g.IntN(2) == 0 {
			g.neighbour(rep, access, offset, address)
		}
	case n == 11:
		g.Set(pick(g, g.locals[ssa.Boxed]...), g.box(g.Get(pick(g, g.locals[ssa.Ptr]...))))
		g.Set(pick(g, g.locals[ssa.Ptr]...), g.Emit(ssa.OpUntag, ssa.Ptr, g.Get(pick(g, g.locals[ssa.Boxed]...))))
	case n == 13:
		g.update()
	case n == 12:
		locals := g.locals[pick(g, ssa.I64, ssa.F64, ssa.Ptr)]
		x, y := pick(g, locals...), pick(g, locals...)
		old := g.Get(x)
		g.Set(x, g.Get(y))
		g.Set(y, old)
	default:
		rep := pick(g, ssa.Bool, ssa.I32, ssa.I32, ssa.I64, ssa.I64, ssa.F32, ssa.F64)
		v, local := g.expr(rep, 1+g.IntN(3)), pick(g, g.locals[rep]...)
		if !rep.IsFloat() && g.IntN(3) != 0 {
			v = g.op(ssa.OpXor, v, g.Get(local))
		}
		g.Set(local, v)
	}
}

// neighbour reads or writes near an earlier access, with its index or its offset.
func (g *generator) neighbour(rep ssa.Rep, access ssa.Access, offset int64, address []*ssa.Value) {
	if len(address) > 1 && address[0].Op != ssa.OpConst && g.IntN(2) == 0 {
		address = []*ssa.Value{address[0], g.with(ssa.OpAnd, g.expr(g.integerRep(), 0), 7)}
	} else {
		offset += int64(access.Size) * g.Int64N(2)
	}
	if local := pick(g, g.locals[rep]...); g.IntN(2) == 0 {
		g.Set(local, g.Load(rep, access, offset, address...))
	} else {
		g.Store(g.number(g.Get(local)), access, offset, address...)
	}
}

func (g *generator) call() {
	if g.IntN(2) == 0 {
		throw := g.Bool(false)
		if g.Landing != nil {
			throw = g.expr(ssa.Bool, 1)
		}
		result := g.Call(safepoint, g.Addr(ssa.I64, g.Func.Name+".sites"), throw, g.expr(ssa.I64, 1))
		g.Set(pick(g, g.locals[ssa.I64]...), result)
		return
	}
	callee := calleeOf(pick(g, g.leaves...))
	args := []*ssa.Value{g.params[0]}
	for _, rep := range callee.Params[1:] {
		args = append(args, g.expr(rep, g.IntN(2)))
	}
	op := ssa.OpCall
	if g.IntN(3) == 0 {
		op, args = ssa.OpCallIndirect, append([]*ssa.Value{g.Addr(ssa.I64, callee.Name)}, args...)
	}
	for _, result := range g.Results(g.EmitAux(op, callee.Result(), callee, 0, args...)) {
		g.Set(pick(g, g.locals[result.Rep]...), result)
	}
}

func (g *generator) compound(depth int) {
	join := g.NewBlock()
	arm := func(block *ssa.Block) {
		g.Enter(block)
		g.statements(depth)
		g.Jump(join)
	}
	g.escapes = append(g.escapes, join)
	switch g.IntN(9) {
	case 0, 1:
		g.when(g.expr(ssa.Bool, 2), g.IntN(2) == 0, func() { g.statements(depth) })
		g.Jump(join)
	case 2:
		then, otherwise := g.NewBlock(), g.NewBlock()
		address := g.Emit(ssa.OpAddress, ssa.I64, g.root())
		g.If(g.expr(ssa.Bool, 2), then, otherwise)
		g.Enter(otherwise)
		g.Set(pick(g, g.locals[ssa.I64]...), g.op(ssa.OpSub, address, g.load(0, g.Addr(ssa.I64, "moved"))))
		arm(then)
		arm(otherwise)
	case 3, 4:
		g.count(g.with(ssa.OpAnd, g.expr(ssa.I32, 1), 3), func(*ssa.Value) { g.statements(depth) })
		g.Jump(join)
	case 5:
		arms := []*ssa.Block{g.NewBlock(), g.NewBlock(), g.NewBlock(), join}
		g.dispatch(arms)
		for _, block := range arms[:3] {
			arm(block)
		}
	case 6:
		outer, landing := g.Landing, g.NewBlock()
		g.Landing = landing
		g.statements(depth)
		g.statements(depth)
		g.Landing = outer
		g.Jump(join)
		arm(landing)
	case 7:
		g.when(g.expr(ssa.Bool, 2), g.IntN(2) == 0, func() { g.Jump(pick(g, g.escapes...)) })
		g.Jump(join)
	default:
		rare := g.with(ssa.OpEq, g.with(ssa.OpAnd, g.expr(ssa.I64, 2), 7), 5)
		g.when(rare, g.IntN(2) == 0, g.leave)
		g.Jump(join)
	}
	g.escapes = g.escapes[:len(g.escapes)-1]
	g.Enter(join)
}

func (g *generator) dispatch(arms []*ssa.Block) {
	low, rep := pick[int64](g, 0, 2, -7, 100, 1<<31-9), g.integerRep()
	var values []int64
	var blocks []*ssa.Block
	density := 1 + g.IntN(4)
	for i := range int64(32) {
		if g.IntN(density*density) == 0 {
			values, blocks = append(values, low+i+i/24*pick[int64](g, 0, 5000)), append(blocks, pick(g, arms...))
		}
	}
	g.Switch(g.with(ssa.OpAdd, g.with(ssa.OpAnd, g.expr(rep, 1), 31), low-1), values, blocks, pick(g, arms...))
}

// randomProgram returns functions, a main that calls each a few times and stores the results, and
// which function gave each result.
func randomProgram(seed uint64) (funcs, writers []*ssa.Func) {
	r := rand.New(rand.NewPCG(seed, 2))
	const leaves, total = 40, 80
	for i := range total {
		var callees []*ssa.Func
		if i >= leaves {
			callees = funcs[:leaves]
		}
		funcs = append(funcs, randomFunc(r, fmt.Sprint("f", i), callees, 1+r.IntN(10)))
	}
	g := generator{Rand: r, builder: newFunc("main", nil, nil)}
	g.count(g.Const(ssa.I64, heapSize/8), func(i *ssa.Value) {
		g.store(g.with(ssa.OpMul, g.with(ssa.OpAdd, i, 1), -0x61c8864680b583eb), 0, g.Addr(ssa.I64, "heap"), g.with(ssa.OpShl, i, 3))
	})
	for _, f := range funcs {
		for range 4 {
			args := []*ssa.Value{g.EmitAux(ssa.OpAddr, ssa.I64, "heap", 256)}
			for _, rep := range f.Params[1:] {
				args = append(args, g.Const(rep, g.bits(rep)))
			}
			for _, result := range g.Results(g.Call(calleeOf(f), args...)) {
				g.store(result, 8*int64(len(writers)), g.Addr(ssa.I64, "output"))
				writers = append(writers, f)
			}
		}
	}
	g.Return()
	return append(funcs, g.finish()), writers
}

func TestRandomProgramsMatchTheInterpreter(t *testing.T) {
	forEachTarget(t, func(t *testing.T, on target.Target) {
		for seed := range *programs {
			funcs, writers := randomProgram(seed)
			requireSameAsInterpreter(t, on, funcs, func(word int) string {
				if word >= len(writers) {
					return fmt.Sprint("in the heap, with seed ", seed)
				}
				text, _ := Assembly(writers[word], on)
				return fmt.Sprintf("with seed %d, from\n%v\n%s", seed, writers[word], text)
			})
		}
	})
}

func TestOutputDoesNotDependOnWhatWasCompiledBefore(t *testing.T) {
	forEachTarget(t, func(t *testing.T, on target.Target) {
		funcs, _ := randomProgram(0)
		var first []*obj.Symbol
		for _, f := range funcs {
			code, err := Compile(f, on)
			require.NoError(t, err)
			first = append(first, code)
		}
		for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(funcs)) {
			code, err := Compile(funcs[i], on)
			require.NoError(t, err)
			require.Equal(t, first[i], code)
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	funcs, _ := randomProgram(1)
	for _, size := range []struct {
		name  string
		funcs []*ssa.Func
	}{
		{"small", funcs},
		{"huge", []*ssa.Func{randomFunc(rand.New(rand.NewPCG(2, 2)), "huge", funcs[:40], 4000)}},
	} {
		for _, on := range targets {
			b.Run(size.name+"/"+on.Arch, func(b *testing.B) {
				values := 0
				for b.Loop() {
					for _, f := range size.funcs {
						_, err := Compile(f, on)
						require.NoError(b, err)
						values += f.Size()
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(values), "ns/value")
				b.ReportMetric(float64(values/b.N), "values")
			})
		}
	}
}
