package facts

import (
	"quince/runtime/layout"
	"quince/ssa"
)

// A Function is a JavaScript function with its instances.
type Function struct {
	Func *ssa.Func
	// Arity is one more than the last argument that it reads by position.
	Arity                                    int
	UsesCallee, UsesScope, UsesThis, UsesNew bool // UsesCallee is any use but to find its scope
	Rest, Suspends, Catches                  bool

	Heat     Heat
	Measured bool // a profile gave it that

	Instances []*Instance
	// General is the instance behind the boxed entry, and for calls that get no instance of their own.
	General *Instance

	analysis         *analysis
	closure          *Object
	byKey            map[string]*Instance
	size             int
	scales, divisors uint64 // by argument
	cloning          cloning
	creations        int
	olderObjects     int  // how many there were before its first clone
	unique           bool // only one closure of it is ever made
	dom              *ssa.Dominators
	dominator        []int32 // by block
	cyclic           []bool  // by block: it may run more than once in one call
	headers          []bool  // by block: an edge comes back to it
	index            []int32 // by value: its position in its block
	uses             []int32
	exit             point // precedes every return
	released         point // in the parent; see findInitialized
}

// The inputs of a function that come before its arguments.
const (
	ThisInput = iota
	NewTargetInput
	FirstArgument
)

// Uses reports whether the function reads one of its inputs.
func (fn *Function) Uses(input int) bool {
	return input >= FirstArgument || input == ThisInput && fn.UsesThis || input == NewTargetInput && fn.UsesNew
}

// ScalesBy reports whether the function is small, and multiplies or divides by an argument, as by the bound of a random number.
func (fn *Function) ScalesBy(argument int) bool { return fn.scales>>argument&1 != 0 }

// DividesBy is ScalesBy for a remainder.
func (fn *Function) DividesBy(argument int) bool { return fn.divisors>>argument&1 != 0 }

// Closure returns the abstract object for the function's closures.
func (fn *Function) Closure() *Object { return fn.closure }

// Is reports whether the function has any of the flags.
func (fn *Function) Is(flags layout.FunctionFlags) bool { return fn.Func.JS.Flags&flags != 0 }

// InLoop reports whether a block may run more than once in one call.
func (fn *Function) InLoop(b *ssa.Block) bool { return fn.cyclic[b.ID] }

// onceAfter reports whether b, which first dominates, cannot run twice without first running again.
func (fn *Function) onceAfter(first, b *ssa.Block) bool {
	if first == b || !fn.InLoop(b) {
		return true
	}
	seen := map[*ssa.Block]bool{first: true}
	for work := []*ssa.Block{b}; len(work) > 0; work = work[1:] {
		for _, p := range work[0].Preds {
			if p == b {
				return false
			}
			if !seen[p] {
				seen[p] = true
				work = append(work, p)
			}
		}
	}
	return true
}

// survey records the structure of a function, whose blocks are sorted.
func (fn *Function) survey() {
	f := fn.Func
	fn.dom, fn.uses, fn.size = f.Dominators(), f.UseCounts(), f.Size()
	fn.index = make([]int32, f.NumValues())
	fn.headers, fn.dominator = make([]bool, len(f.Blocks)), make([]int32, len(f.Blocks))
	for i, parent := range fn.dom.Parent[1:] {
		fn.dominator[i+1] = parent.ID
	}
	fn.exit, fn.UsesScope = point{}, false
	for _, b := range f.Blocks {
		for _, p := range b.Preds {
			fn.headers[b.ID] = fn.headers[b.ID] || p.ID >= b.ID
		}
		if b.Kind == ssa.Return {
			fn.exit = fn.earliest(fn.exit, point{b, int32(len(b.Values))})
		}
		fn.Catches = fn.Catches || b.Kind == ssa.Try
		for i, v := range b.Values {
			fn.index[v.ID] = int32(i)
			fn.noteInput(v)
		}
	}
	fn.findCycles()
}

// maxScaler is the size of the largest function that is cloned by the range of an argument.
const maxScaler = 60

func (fn *Function) noteInput(v *ssa.Value) {
	switch used := fn.uses[v.ID] > 0; v.Op {
	case ssa.OpArgument:
		if used {
			fn.Arity = max(fn.Arity, int(v.AuxInt)+1)
		}
	case ssa.OpJSMod, ssa.OpJSMul:
		x, y := Origin(v.Args[0]), Origin(v.Args[1])
		if v.Op == ssa.OpJSMul && x.Op == ssa.OpArgument {
			x, y = y, x
		}
		if y.Op == ssa.OpArgument && x.Op != ssa.OpConst && x.Op != ssa.OpArgument && fn.size <= maxScaler {
			if fn.scales |= 1 << y.AuxInt; v.Op == ssa.OpJSMod {
				fn.divisors |= 1 << y.AuxInt
			}
		}
	case ssa.OpThis:
		fn.UsesThis = fn.UsesThis || used
	case ssa.OpNewTarget:
		fn.UsesNew = fn.UsesNew || used
	case ssa.OpArgumentCount, ssa.OpRestArguments:
		fn.Rest = true
	case ssa.OpSuspend:
		fn.Suspends = true
	case ssa.OpClosureScope:
		fn.UsesScope = fn.UsesScope || used
		return
	}
	for _, a := range v.Args {
		fn.UsesCallee = fn.UsesCallee || a.Op == ssa.OpCallee
	}
}

// findCycles marks the blocks that lie between the ends of an edge that goes back, and can reach it.
func (fn *Function) findCycles() {
	fn.cyclic = make([]bool, len(fn.Func.Blocks))
	stamp := make([]int32, len(fn.Func.Blocks))
	for _, header := range fn.Func.Blocks {
		if !fn.headers[header.ID] {
			continue
		}
		fn.cyclic[header.ID], stamp[header.ID] = true, header.ID
		for work := []*ssa.Block{header}; len(work) > 0; work = work[1:] {
			for _, p := range work[0].Preds {
				if p.ID > header.ID && stamp[p.ID] != header.ID {
					fn.cyclic[p.ID], stamp[p.ID] = true, header.ID
					work = append(work, p)
				}
			}
		}
	}
}

// An Instance is a function as some of its callers see it: those that pass the same sorts of value.
// It becomes one machine function.
type Instance struct {
	*Function
	Name string // its symbol
	// Boxed says that it is called through the function's boxed entry, and so has that convention.
	Boxed bool
	// Live says that the finished analysis found a call that may reach it.
	Live bool

	// Count is how many arguments it is given, if its function gathers them and that is fixed; else -1.
	Count int

	inputs  []cell
	result  cell
	types   []Type
	flags   []valueFlags
	blocks  []blockState
	calls   []int32    // by value: its place in targets
	targets [][]Target // the first is nil
	sites   map[*ssa.Value]*Object

	queued, running bool
	firstBlock      int32 // in analysis.owners
}

type blockState struct {
	reached bool
	ended   bool // control gets to its end
	// By the analysis's clock: just after its last run began, and when a type last changed in it or in a dominator.
	ran, changed int32
}

// due is when a block ran, if it must run again.
const due = 0

type valueFlags uint8

const (
	loud     valueFlags = 1 << iota // may run code that the analysis does not follow
	inBounds                        // reads or writes an element that exists
	// The remaining bits count how often a phi's range has grown.
	growthUnit valueFlags = 1 << 5
)

// A Target is one of the functions that a call may reach.
type Target struct {
	*Instance        // nil for a built-in
	Builtin   string // the path of a built-in whose effect on these arguments is known
	Receivers Type   // the values of this that lead here, or the object that a construction makes
}

// Type returns the values that v can have.
func (in *Instance) Type(v *ssa.Value) Type { return in.types[v.ID] }

// Input returns the values of this, new.target or an argument.
func (in *Instance) Input(i int) Type { return in.inputs[i].Type }

// Inputs returns how many inputs the instance has.
func (in *Instance) Inputs() int { return len(in.inputs) }

// Result returns the values that the instance returns.
func (in *Instance) Result() Type { return in.result.Type }

// Reaches reports whether control gets to a block.
func (in *Instance) Reaches(b *ssa.Block) bool { return in.blocks[b.ID].reached }

// Follows reports whether control can take the edge to a block's successor.
func (in *Instance) Follows(b *ssa.Block, succ int) bool {
	switch {
	case b.Kind == ssa.Try && succ == 1:
		return in.Reaches(b)
	case b.Kind == ssa.If && in.blocks[b.ID].ended:
		return in.Type(b.Controls[0]).Has(True >> succ)
	}
	return in.blocks[b.ID].ended
}

// Quiet reports whether v runs no JavaScript but its Targets.
func (in *Instance) Quiet(v *ssa.Value) bool { return in.flags[v.ID]&loud == 0 }

// InBounds reports whether an element that v reads or writes always exists.
func (in *Instance) InBounds(v *ssa.Value) bool { return in.flags[v.ID]&inBounds != 0 }

// Targets lists what a call, a construction or an access through an accessor runs. It is nil where
// that is unknown.
func (in *Instance) Targets(v *ssa.Value) []Target { return in.targets[in.calls[v.ID]] }

// Site returns the abstract object for those that v makes.
func (in *Instance) Site(v *ssa.Value) *Object { return in.sites[v] }
