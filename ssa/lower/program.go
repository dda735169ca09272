// Package lower turns JavaScript operations into machine operations. Each instance that package facts
// found becomes one function, in which every value has the narrowest representation that its proven
// type allows. Whatever is not proven stays boxed and goes through the runtime.
package lower

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// Options configure lowering.
type Options struct {
	Runtime     ssa.Runtime
	FloatToJS   bool // the CPU has ssa.OpFloatToJS
	VerifyFacts bool // test each fact as the program runs; see verify.go
	OneCompare  bool // an index is compared once, without sign, with its limit
}

// A Program lowers the instances of an analysed program. It is safe for concurrent use.
type Program struct {
	Options
	facts   *facts.Result
	callees map[*facts.Instance]*ssa.Callee

	mutex sync.Mutex
	data  map[string]*obj.Symbol
}

// NewProgram prepares to lower the live instances, which it returns in order.
func NewProgram(result *facts.Result, o Options) (*Program, []*facts.Instance) {
	p := &Program{Options: o, facts: result, callees: map[*facts.Instance]*ssa.Callee{}, data: map[string]*obj.Symbol{}}
	var live []*facts.Instance
	for _, fn := range result.Functions {
		for _, in := range fn.Instances {
			if in.Live {
				live = append(live, in)
				p.callees[in] = signature(in)
			}
		}
	}
	return p, live
}

// Callee returns the signature that calls of an instance share. Its effects start as AnyEffects.
func (p *Program) Callee(in *facts.Instance) *ssa.Callee { return p.callees[in] }

// boxedEntry is the signature that layout.Function describes.
var boxedEntry = ssa.Callee{
	Params:  []ssa.Rep{ssa.Ptr, ssa.Boxed, ssa.Boxed, ssa.I32, ssa.Boxed, ssa.Boxed, ssa.Boxed, ssa.Boxed},
	Results: []ssa.Rep{ssa.Boxed},
	Effects: ssa.AnyEffects,
}

// The positions of a boxed entry's parameters.
const (
	calleeParam = iota
	thisParam
	newTargetParam
	countParam
	firstArgumentParam
)

// signature gives an instance that is only called directly its own convention: the closure or just its
// scope, if it needs either, and then each input that it reads and that is no constant, unboxed.
func signature(in *facts.Instance) *ssa.Callee {
	callee := boxedEntry
	callee.Name = in.Name
	if in.Boxed {
		return &callee
	}
	callee.Params, callee.Results = nil, nil
	if in.UsesCallee || in.UsesScope {
		callee.Params = append(callee.Params, ssa.Ptr)
	}
	for i := range in.Inputs() {
		if rep := Representation(in.Input(i)); rep != ssa.None {
			callee.Params = append(callee.Params, rep)
		}
	}
	if rep := Representation(in.Result()); rep != ssa.None {
		callee.Results = []ssa.Rep{rep}
	}
	return &callee
}

// share returns a name, having made sure that the program has the data symbol that define describes.
func (p *Program) share(name string, define func(*obj.Symbol)) string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.data[name] == nil {
		symbol := &obj.Symbol{Name: name, Align: 8}
		define(symbol)
		p.data[name] = symbol
	}
	return name
}

// Data returns the data that the lowered functions share, in order.
func (p *Program) Data() []*obj.Symbol {
	var symbols []*obj.Symbol
	for _, symbol := range p.data {
		symbols = append(symbols, symbol)
	}
	slices.SortFunc(symbols, func(a, b *obj.Symbol) int { return strings.Compare(a.Name, b.Name) })
	return symbols
}

// own adds a data symbol that only the present function uses, and returns its name.
func (l *lowerer) own(symbol *obj.Symbol) string {
	symbol.Name, symbol.Align = l.Func.Name+":data"+strconv.Itoa(len(l.Func.Data)), 8
	l.Func.Data = append(l.Func.Data, symbol)
	return symbol.Name
}

// cache returns a fresh inline cache. Those of one function lie side by side in one symbol.
func (l *lowerer) cache() *ssa.Value {
	if l.caches == nil {
		l.caches = &obj.Symbol{Section: obj.Zero}
		l.own(l.caches)
	}
	at := l.caches.Size
	l.caches.Size += int64(unsafe.Sizeof(layout.Cache{}))
	return l.EmitAux(ssa.OpAddr, ssa.I64, l.caches.Name, at)
}

// appendWord adds eight bytes to a data symbol.
func appendWord(symbol *obj.Symbol, word uint64) {
	symbol.Bytes = binary.LittleEndian.AppendUint64(symbol.Bytes, word)
}

// appendAddress adds the address of another symbol, plus an addend.
func appendAddress(symbol *obj.Symbol, target string, addend uint64) {
	symbol.Relocs = append(symbol.Relocs, obj.Reloc{Offset: int32(len(symbol.Bytes)), Target: target, Addend: int64(addend)})
	appendWord(symbol, 0)
}

// appendText adds a boxed string.
func appendText(symbol *obj.Symbol, text string) {
	if short, ok := ssa.ShortString(text); ok {
		appendWord(symbol, uint64(short))
	} else {
		appendAddress(symbol, obj.StringPrefix+text, layout.TagString<<layout.TagShift)
	}
}

// The offsets that typed code uses.
const (
	overflowOffset = int64(unsafe.Offsetof(layout.Object{}.Overflow))
	slotsOffset    = int64(unsafe.Sizeof(layout.Object{}))
	elementsOffset = int64(unsafe.Offsetof(layout.Array{}.Elements))
	packedOffset   = int64(unsafe.Offsetof(layout.Array{}.Packed))
	lengthOffset   = int64(unsafe.Offsetof(layout.Array{}.Length))
	countOffset    = int64(unsafe.Offsetof(layout.Counted{}.Count))
	auxOffset      = int64(unsafe.Offsetof(layout.Counted{}.Aux))
	contentsOffset = int64(unsafe.Offsetof(layout.TypedArray{}.Contents))
	viewLength     = int64(unsafe.Offsetof(layout.TypedArray{}.Length))
	viewStart      = int64(unsafe.Offsetof(layout.TypedArray{}.Start))
	codeOffset     = int64(unsafe.Offsetof(layout.Function{}.Code))
	scopeOffset    = int64(unsafe.Offsetof(layout.Function{}.Scope))
	aboutOffset    = int64(unsafe.Offsetof(layout.Function{}.About))
	numberOffset   = int64(unsafe.Offsetof(layout.FunctionInfo{}.Number))
	shapeType      = int64(unsafe.Offsetof(layout.Shape{}.Type))
)
