package golower

import (
	"go/token"
	"slices"

	gossa "golang.org/x/tools/go/ssa"
)

// Escape analysis decides which variables whose address is taken can live in the frame.
//
// Each function becomes a graph. Its nodes are values that may hold addresses, and the storage of
// variables. An edge says that one node is assigned from another, through so many dereferences; -1 is
// taking the address. Walking back from the heap or the results, storage that is reached with a
// negative count escapes, and the least count at a parameter is the function's summary. Summaries
// start empty and grow until none changes. Pointers to cells take no part: cells are never in a frame.
//
//	var digits [24]byte          // storage
//	n := format(digits[:], x)    // stays in the frame, since format's summary keeps nothing

// A leak says through how few dereferences a parameter reaches the heap and the results.
type leak struct{ heap, result int }

const (
	never     = 100
	addressOf = -1
	// A larger array for make, or variable, than these goes to the heap.
	maxFrameMake     = 4 << 10
	maxFrameVariable = 64 << 10
)

type flowNode struct {
	sources []flowEdge
	owner   gossa.Instruction // the Alloc or MakeClosure whose storage this is
	escapes bool
	walk    int
	derefs  int
}

type flowEdge struct {
	from   *flowNode
	derefs int
}

type flowGraph struct {
	*compiler
	f             *Func
	heap, results flowNode
	values        map[gossa.Value]*flowNode
	storage       map[gossa.Value]*flowNode
	depends       func(*Func) // notes that the graph uses a function's summary
	walks         int
}

func (c *compiler) analyzeEscapes() {
	queued, users := map[*Func]bool{}, map[*Func][]*Func{}
	for _, f := range c.Funcs {
		f.leaks = slices.Repeat([]leak{{never, never}}, len(f.source.Params)+len(f.source.FreeVars))
		queued[f] = true
	}
	escapedClosures := map[token.Pos]bool{}
	for queue := slices.Clone(c.Funcs); len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		queued[f] = false
		g := &flowGraph{compiler: c, f: f, values: map[gossa.Value]*flowNode{}, storage: map[gossa.Value]*flowNode{}}
		g.depends = func(callee *Func) {
			if list := users[callee]; f.onHeap == nil && (len(list) == 0 || list[len(list)-1] != f) {
				users[callee] = append(list, f)
			}
		}
		leaks := g.solve()
		f.onHeap = map[*gossa.Alloc]bool{}
		for owner, node := range g.storage {
			if alloc, ok := owner.(*gossa.Alloc); ok {
				f.onHeap[alloc] = node.escapes
			} else if node.escapes {
				escapedClosures[owner.(*gossa.MakeClosure).Fn.Pos()] = true
			}
		}
		if slices.Equal(leaks, f.leaks) {
			continue
		}
		f.leaks = leaks
		for _, user := range users[f] {
			if !queued[user] {
				queued[user], queue = true, append(queue, user)
			}
		}
	}
	for pos := range escapedClosures {
		c.errorf(pos, "this closure may outlive the call that makes it")
	}
}

// Keeps reports whether what a parameter points to may still be in use after the function returns.
func (f *Func) Keeps(parameter int) bool { return f.leaks[parameter].heap == 0 }

// value returns the node of a value, or nil if it cannot hold an address in a frame.
func (g *flowGraph) value(v gossa.Value) *flowNode {
	switch v.(type) {
	case *gossa.Const, *gossa.Global, *gossa.Function:
		return nil
	}
	if s := g.shapes.of(v.Type()); !s.hasViews && s.foreign == "" { // a tuple is foreign
		return nil
	}
	if g.values[v] == nil {
		g.values[v] = &flowNode{}
	}
	return g.values[v]
}

func (g *flowGraph) storageOf(owner gossa.Value) *flowNode {
	if g.storage[owner] == nil {
		g.storage[owner] = &flowNode{owner: owner.(gossa.Instruction)}
	}
	return g.storage[owner]
}

func flow(to, from *flowNode, derefs int) {
	if to != nil && from != nil && derefs < never {
		to.sources = append(to.sources, flowEdge{from, derefs})
	}
}

// variableAt returns the storage that an address plainly lies in, or nil.
func (g *flowGraph) variableAt(address gossa.Value) *flowNode {
	switch v := address.(type) {
	case *gossa.Alloc:
		return g.storageOf(v)
	case *gossa.FieldAddr:
		return g.variableAt(v.X)
	case *gossa.IndexAddr:
		return g.variableAt(v.X)
	case *gossa.Slice:
		return g.variableAt(v.X)
	}
	return nil
}

// store notes a write, at an address, of what lies so many dereferences behind a value.
func (g *flowGraph) store(address, v gossa.Value, derefs int) {
	if variable := g.variableAt(address); variable != nil {
		flow(variable, g.value(v), derefs)
	} else {
		flow(&g.heap, g.value(v), derefs)
	}
}

func (g *flowGraph) add(instruction gossa.Instruction) {
	switch i := instruction.(type) {
	case *gossa.Alloc:
		flow(g.value(i), g.storageOf(i), addressOf)
		t, limit := element(i.Type()), int64(maxFrameVariable)
		if i.Comment == "makeslice" {
			limit = maxFrameMake
		}
		if i.Heap && isCell(t) || g.shapes.Sizeof(t) > limit {
			flow(&g.heap, g.storageOf(i), addressOf)
		}
	case *gossa.MakeClosure:
		flow(g.value(i), g.storageOf(i), addressOf)
		closure := g.funcs[i.Fn.(*gossa.Function)]
		g.depends(closure)
		for n, binding := range i.Bindings {
			leak := closure.leaks[len(closure.source.Params)+n]
			flow(g.storageOf(i), g.value(binding), 0)
			flow(&g.heap, g.value(binding), min(leak.heap, leak.result))
		}
	case *gossa.Store:
		g.store(i.Addr, i.Val, 0)
	case *gossa.UnOp:
		if variable := g.variableAt(i.X); variable != nil {
			flow(g.value(i), variable, 0)
		} else if i.Op == token.MUL {
			flow(g.value(i), g.value(i.X), 1)
		}
	case *gossa.Return:
		for _, result := range i.Results {
			flow(&g.results, g.value(result), 0)
		}
	case *gossa.Call:
		g.addCall(i)
	case *gossa.Phi, *gossa.FieldAddr, *gossa.IndexAddr, *gossa.Field, *gossa.Index, *gossa.Slice,
		*gossa.Extract, *gossa.ChangeType, *gossa.SliceToArrayPointer:
		if to := g.value(i.(gossa.Value)); to != nil {
			for _, operand := range i.Operands(nil) {
				if *operand != nil {
					flow(to, g.value(*operand), 0)
				}
			}
		}
	case *gossa.Convert:
		if !convertsByCopy(i) {
			flow(g.value(i), g.value(i.X), 0)
		}
	}
}

func (g *flowGraph) addCall(call *gossa.Call) {
	args, result := call.Call.Args, g.value(call)
	switch name := builtinName(call); {
	case name == "append" || name == "copy":
		flow(result, g.value(args[0]), 0)
		if g.shapes.of(element(args[0].Type())).hasViews {
			flow(&g.heap, g.value(args[1]), 1)
			if name == "append" {
				flow(&g.heap, g.value(args[0]), 1)
			}
		}
		return
	case calledIntrinsic(call) == "Init":
		g.store(args[0], args[1], 0)
		return
	case name != "" || calledIntrinsic(call) != "":
		for _, arg := range args {
			flow(result, g.value(arg), 0)
		}
		return
	}
	if !slices.ContainsFunc(args, func(arg gossa.Value) bool { return g.value(arg) != nil }) {
		return
	}
	targets := []*Func{g.target(&call.Call)}
	if targets[0] == nil && linkedName(call.Call.Value) == "" {
		targets = g.indirect[g.signatureKey(call.Call.Signature())]
	}
	for n, arg := range args {
		least := leak{never, never}
		for _, target := range targets {
			if target == nil || len(target.source.Params) != len(args) {
				least.heap = 0
				continue
			}
			g.depends(target)
			least = leak{min(least.heap, target.leaks[n].heap), min(least.result, target.leaks[n].result)}
		}
		flow(&g.heap, g.value(arg), least.heap)
		flow(result, g.value(arg), least.result)
	}
}

// solve marks the storage that escapes, and returns the function's summary.
func (g *flowGraph) solve() []leak {
	source := g.f.source
	for instruction := range instructions(source) {
		g.add(instruction)
	}
	var inputs []*flowNode
	for _, p := range source.Params {
		inputs = append(inputs, g.value(p))
	}
	for _, v := range source.FreeVars {
		inputs = append(inputs, g.value(v))
	}
	leaks := make([]leak, len(inputs))
	g.findCarriedStorage()
	g.walk(&g.results, func(storage *flowNode) { flow(&g.heap, storage, addressOf) })
	for i, input := range inputs {
		leaks[i].result = g.reached(input)
	}
	g.walk(&g.heap, func(storage *flowNode) { storage.escapes = true })
	for i, input := range inputs {
		leaks[i].heap = g.reached(input)
	}
	return leaks
}

func (g *flowGraph) reached(n *flowNode) int {
	if n == nil || n.walk != g.walks {
		return never
	}
	return min(n.derefs, maxDerefs)
}

// maxDerefs makes the summaries of recursive functions settle.
const maxDerefs = 4

// walk finds the least dereferences from each node to root, and reports the storage whose address
// gets there.
func (g *flowGraph) walk(root *flowNode, addressed func(storage *flowNode)) {
	g.walks++
	root.walk, root.derefs = g.walks, 0
	for work := []*flowNode{root}; len(work) > 0; {
		node := work[len(work)-1]
		work = work[:len(work)-1]
		for _, edge := range node.sources {
			from, derefs := edge.from, node.derefs+edge.derefs
			if derefs < 0 {
				addressed(from)
				derefs = 0
			}
			if from.walk != g.walks || derefs < from.derefs {
				from.walk, from.derefs, work = g.walks, derefs, append(work, from)
			}
		}
	}
}

// findCarriedStorage sends a variable to the heap if a loop may make it anew while a phi or an outer
// variable still holds its last address: a frame has only one slot for it.
func (g *flowGraph) findCarriedStorage() {
	inLoop := false
	for _, storage := range g.storage {
		if owner := storage.owner; !inLoop && hasAddressTaken(owner) {
			inLoop = repeats(owner.Block(), nil)
		}
	}
	if !inLoop {
		return
	}
	for v, holder := range g.values {
		if phi, ok := v.(*gossa.Phi); ok && !joinsIterations(phi) {
			g.walk(holder, func(storage *flowNode) {
				if block := storage.owner.Block(); phi.Block().Dominates(block) && repeats(block, nil) {
					flow(&g.heap, storage, addressOf)
				}
			})
		}
	}
	for _, holder := range g.storage {
		outer := holder.owner.Block()
		g.walk(holder, func(storage *flowNode) {
			if block := storage.owner.Block(); block != outer && outer.Dominates(block) && repeats(block, outer) {
				flow(&g.heap, storage, addressOf)
			}
		})
	}
}

// hasAddressTaken reports whether storage has its address taken at all.
func hasAddressTaken(owner gossa.Instruction) bool {
	alloc, ok := owner.(*gossa.Alloc)
	return !ok || alloc.Heap
}

// joinsIterations reports whether a phi only joins the copies that a for loop makes of its variable.
// Each copy is read for the last time before the next is made.
func joinsIterations(phi *gossa.Phi) bool {
	return !slices.ContainsFunc(phi.Edges, func(v gossa.Value) bool {
		_, ok := v.(*gossa.Alloc)
		return !ok || v.Pos() != phi.Edges[0].Pos()
	})
}

// repeats reports whether control can come back to a block without passing another.
func repeats(block, avoiding *gossa.BasicBlock) bool {
	seen := make([]bool, len(block.Parent().Blocks))
	for work := slices.Clone(block.Succs); len(work) > 0; work = work[1:] {
		next := work[0]
		if next == block {
			return true
		}
		if next != avoiding && !seen[next.Index] {
			seen[next.Index], work = true, append(work, next.Succs...)
		}
	}
	return false
}
