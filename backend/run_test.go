package backend

import (
	"encoding/binary"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"quince/link"
	"quince/obj"
	"quince/ssa"
	"quince/target"
	"quince/test/tools"
)

var targets = []target.Target{target.LinuxARM64, target.LinuxAMD64}

func forEachTarget(t *testing.T, test func(*testing.T, target.Target)) {
	for _, on := range targets {
		t.Run(on.String(), func(t *testing.T) { test(t, on) })
	}
}

// A builder adds shorthands to ssa.Builder.
type builder struct {
	*ssa.Builder
	params []*ssa.Value
}

func newFunc(name string, params, results []ssa.Rep) builder {
	f := ssa.NewFunc(name)
	f.Params, f.Results = params, results
	b := builder{Builder: ssa.NewBuilder(f)}
	for i, rep := range params {
		b.params = append(b.params, b.EmitAux(ssa.OpParam, rep, nil, int64(i)))
	}
	return b
}

func (b builder) finish() *ssa.Func {
	b.Func.PromoteLocals()
	return b.Func
}

func (b builder) op(op ssa.Op, args ...*ssa.Value) *ssa.Value {
	if op >= ssa.OpEq && op <= ssa.OpLeU {
		return b.Emit(op, ssa.Bool, args...)
	}
	return b.Emit(op, args[0].Rep, args...)
}

func (b builder) with(op ssa.Op, x *ssa.Value, constant int64) *ssa.Value {
	return b.op(op, x, b.Const(x.Rep, constant))
}

func word(rep ssa.Rep) ssa.Access { return ssa.Word(rep, ssa.HeapRuntime) }

func (b builder) load(offset int64, address ...*ssa.Value) *ssa.Value {
	return b.Load(ssa.I64, word(ssa.I64), offset, address...)
}

func (b builder) store(v *ssa.Value, offset int64, address ...*ssa.Value) {
	b.Store(v, word(v.Rep), offset, address...)
}

func (b builder) while(condition func() *ssa.Value, body func()) {
	header, exit := b.NewBlock(), b.NewBlock()
	b.Jump(header)
	b.Enter(header)
	b.Guard(condition(), exit)
	body()
	b.Jump(header)
	b.Enter(exit)
}

func (b builder) count(limit *ssa.Value, body func(i *ssa.Value)) {
	i := b.Func.NewLocal(limit.Rep)
	b.Set(i, b.Const(limit.Rep, 0))
	b.while(func() *ssa.Value { return b.op(ssa.OpLt, b.Get(i), limit) }, func() {
		body(b.Get(i))
		b.Set(i, b.with(ssa.OpAdd, b.Get(i), 1))
	})
}

func (b builder) when(condition *ssa.Value, cold bool, body func()) {
	then, join := b.NewBlock(), b.NewBlock()
	then.Cold = then.Cold || cold
	b.If(condition, then, join)
	b.Enter(then)
	body()
	b.Jump(join)
	b.Enter(join)
}

func calleeOf(f *ssa.Func) *ssa.Callee {
	return &ssa.Callee{Name: f.Name, Params: f.Params, Results: f.Results, Effects: ssa.Effects{Reads: ssa.HeapAll, Writes: ssa.HeapAll}}
}

// safepoint(sites, throw, x) stands for the runtime. It moves every object, by adding to the roots of
// its caller and to the symbol "moved", and then returns x or unwinds to the caller's landing.
var safepoint = &ssa.Callee{
	Name:    "safepoint",
	Params:  []ssa.Rep{ssa.I64, ssa.Bool, ssa.I64},
	Results: []ssa.Rep{ssa.I64},
	Effects: ssa.AnyEffects,
}

// A row of a table of sites has the return address, the landing, a count, and that many offsets.
const rowLanding, rowCount, rowOffsets = 8, 16, 24

func safepointFunc() *ssa.Func {
	const distance = 4096
	b := newFunc(safepoint.Name, safepoint.Params, safepoint.Results)
	fp, row := b.Emit(ssa.OpFramePointer, ssa.I64), b.Func.NewLocal(ssa.I64)
	b.when(b.with(ssa.OpNe, b.with(ssa.OpAnd, b.Emit(ssa.OpStackPointer, ssa.I64), 15), 0), true, b.Unreachable)
	b.Set(row, b.params[0])
	b.while(func() *ssa.Value { return b.op(ssa.OpNe, b.load(0, b.Get(row)), b.load(8, fp)) }, func() {
		size := b.with(ssa.OpAdd, b.with(ssa.OpShl, b.load(rowCount, b.Get(row)), 3), rowOffsets)
		b.Set(row, b.op(ssa.OpAdd, b.Get(row), size))
	})
	move := func(address ...*ssa.Value) {
		b.store(b.with(ssa.OpAdd, b.load(0, address...), distance), 0, address...)
	}
	b.count(b.load(rowCount, b.Get(row)), func(i *ssa.Value) {
		move(b.load(0, fp), b.load(rowOffsets, b.Get(row), b.with(ssa.OpShl, i, 3)))
	})
	move(b.Addr(ssa.I64, "moved"))
	b.when(b.params[1], false, func() {
		b.Emit(ssa.OpResume, ssa.None, b.load(0, fp), b.load(rowLanding, b.Get(row)))
		b.Unreachable()
	})
	b.Return(b.params[2])
	return b.finish()
}

func siteTable(code *obj.Symbol) *obj.Symbol {
	table := &obj.Symbol{Name: code.Name + ".sites", Section: obj.Data, Align: 8}
	put := func(n int) { table.Bytes = binary.LittleEndian.AppendUint64(table.Bytes, uint64(n)) }
	for _, site := range code.Sites {
		for _, offset := range []int32{site.Return, site.Landing} {
			table.Relocs = append(table.Relocs, obj.Reloc{Offset: int32(len(table.Bytes)), Kind: obj.Abs64, Target: code.Name, Addend: int64(offset)})
			put(0)
		}
		var offsets []int
		for _, root := range site.Roots {
			for i := range root.Words {
				offsets = append(offsets, int(root.Offset+8*i))
			}
		}
		put(len(offsets))
		for _, offset := range offsets {
			put(offset)
		}
	}
	return table
}

// The sizes of the symbols "heap", which programs may use as they like, and "output".
const heapSize, outputSize = 1 << 16, 1 << 16

// startFuncs switch to a stack of their own, call main, and write out the output and the heap.
func startFuncs(on target.Target) []*ssa.Func {
	numbers := map[string]map[string]int64{"arm64": {"write": 64, "_exit": 94}, "amd64": {"write": 1, "_exit": 231}}[on.Arch]
	start := newFunc("start.Start", nil, nil)
	start.Emit(ssa.OpSwitchStack, ssa.None, start.EmitAux(ssa.OpAddr, ssa.I64, "stack", stackSize), start.Addr(ssa.I64, "run"))
	start.Unreachable()

	b := newFunc("run", nil, nil)
	n := func(value int64) *ssa.Value { return b.Const(ssa.I64, value) }
	b.Call(&ssa.Callee{Name: "main"})
	system := func(name string, x, y, z *ssa.Value) {
		if on.OS == "darwin" {
			b.Call(&ssa.Callee{Name: "import:" + name, Params: []ssa.Rep{ssa.I64, ssa.I64, ssa.I64}}, x, y, z)
		} else {
			b.Emit(ssa.OpSyscall, ssa.I64, n(numbers[name]), x, y, z, n(0), n(0), n(0))
		}
	}
	system("write", n(1), b.Addr(ssa.I64, "output"), n(outputSize))
	system("write", n(1), b.Addr(ssa.I64, "heap"), n(heapSize))
	system("_exit", n(0), n(0), n(0))
	b.Unreachable()
	return []*ssa.Func{start.finish(), b.finish(), safepointFunc()}
}

const stackSize = 1 << 20

// execute runs the function named main as machine code, and returns the output and then the heap.
func execute(t *testing.T, on target.Target, funcs []*ssa.Func) []byte {
	if target.Host().OS == "darwin" && on.Arch == "arm64" {
		on.OS = "darwin"
	}
	var symbols []*obj.Symbol
	for name, size := range map[string]int64{"sys.InitialStack": 8, "moved": 8, "heap": heapSize, "output": outputSize, "stack": stackSize} {
		symbols = append(symbols, &obj.Symbol{Name: name, Section: obj.Zero, Align: 16, Size: size})
	}
	for _, f := range append(startFuncs(on), funcs...) {
		require.NoError(t, Verify(f, on))
		code, err := Compile(f, on)
		require.NoError(t, err)
		symbols = append(symbols, code, siteTable(code))
	}
	image, err := link.Link(nil, symbols, link.Options{OS: on.OS, Arch: on.Arch})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "program")
	tools.Write(t, path, image)
	outcome := tools.Run(t, tools.Launch(t, on, path))
	require.Zero(t, outcome.Code, outcome.Stderr)
	out := []byte(outcome.Stdout)
	require.Len(t, out, outputSize+heapSize)
	return out
}

// requireSameAsInterpreter compares the words that a program leaves in memory. explain names what
// wrote a word of the output.
func requireSameAsInterpreter(t *testing.T, on target.Target, funcs []*ssa.Func, explain func(word int) string) {
	m := interpreter{funcs: map[string]*ssa.Func{}, symbols: map[string]int64{}}
	for _, f := range funcs {
		m.funcs[f.Name] = f
	}
	m.symbols["output"] = m.allocate(outputSize + heapSize)
	m.symbols["heap"], m.symbols["moved"] = outputSize, m.allocate(8)
	m.call(m.funcs["main"], nil)
	got := execute(t, on, funcs)
	for i := 0; i < len(got); i += 8 {
		if want, got := binary.LittleEndian.Uint64(m.memory[i:]), binary.LittleEndian.Uint64(got[i:]); want != got {
			t.Fatalf("word %d is %#x, not %#x\n%s", i/8, got, want, explain(i/8))
		}
	}
}
