package ssa

// Heap is a set of classes of memory. Accesses in different classes never overlap.
type Heap uint8

// The classes of memory.
const (
	HeapField    Heap = 1 << iota // property slots
	HeapElement                   // elements of arrays
	HeapLength                    // an array's store, its kind and its lengths
	HeapShape                     // shapes, and where overflow slots are
	HeapBuffer                    // contents of typed arrays
	HeapVariable                  // captured and module-level variables
	HeapRuntime                   // everything else, frames included

	HeapAll = HeapRuntime<<1 - 1
)

// Traits are the effects of an operation other than on memory.
type Traits uint8

// The traits.
const (
	Allocates    Traits = 1 << iota // is a safepoint: cells may move
	Throws                          // may leave by the block's exception edge
	CallsUnknown                    // may run any JavaScript, microtasks included
	NoReturn                        // never goes on to the next operation
	Pinned                          // has an identity or depends on where it is: never merged or moved
	Required                        // is kept even if nothing uses it
)

// Effects say what an operation does besides computing its result.
type Effects struct {
	Reads, Writes Heap
	Traits        Traits
}

// AnyEffects are those of a call to unknown code.
var AnyEffects = Effects{HeapAll, HeapAll, Allocates | Throws | CallsUnknown}

// Has reports whether e has any of the traits.
func (e Effects) Has(t Traits) bool { return e.Traits&t != 0 }

// Union returns the effects of doing both.
func (e Effects) Union(o Effects) Effects {
	return Effects{e.Reads | o.Reads, e.Writes | o.Writes, (e.Traits | o.Traits) &^ NoReturn}
}

// Removable reports whether an unused operation with these effects can be dropped.
func (e Effects) Removable() bool {
	return e.Writes == 0 && !e.Has(Throws|CallsUnknown|NoReturn|Required)
}

// Effects returns what v does: its row of the table, refined by its access or its callee.
func (v *Value) Effects() Effects {
	switch v.Op {
	case OpLoad:
		return Effects{Reads: v.Access.Heap}
	case OpStore:
		return Effects{Writes: v.Access.Heap, Traits: Required}
	case OpCall, OpCallIndirect:
		return v.Callee().Effects
	}
	return ops[v.Op].Effects
}

// A Callee is the signature and summary of a function that machine code calls.
type Callee struct {
	Name            string // its symbol; empty for an indirect call
	Params, Results []Rep
	Effects         Effects
	Inline          bool // Runtime.Body has its body, which is worth inlining in hot code
	AlwaysInline    bool // its body is no larger than a call
	Query           bool // it changes nothing, and its first two arguments decide its result
	// These are set where a call is made, on a function without effects. Total says that it may run on any values, and
	// Converts that its one argument may be any value that is no cell.
	Total, Converts bool
	Cold            bool // a block that calls it is cold
}

// MaxRegisterArgs and MaxFloatArgs bound the arguments of a call that the back end sees, and its
// results too. Lowering passes any more through memory.
const (
	MaxRegisterArgs = 10
	MaxFloatArgs    = 8
)

// Result returns the representation of a call to c.
func (c *Callee) Result() Rep {
	switch len(c.Results) {
	case 0:
		return None
	case 1:
		return c.Results[0]
	}
	return Tuple
}
