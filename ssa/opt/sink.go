package opt

import (
	"slices"

	"quince/ssa"
)

// Partial escape analysis. An object that escapes only on some paths is copied on the way into those, and they use
// the copy. The original then never escapes, and can be replaced by its fields:
//
//	const p = { x, y }; if (rare) keep(p); else sum += p.x;    becomes    if (rare) keep({ x, y }); else sum += x;
//
// The copy serves every block that an escape can reach before the object is made again, so each object is copied at
// most once and keeps one identity. One that is stored in another follows it in the next round. Side exits are such
// paths too.

// A Sinker knows one sort of allocation.
type Sinker interface {
	Allocates(v *ssa.Value) bool
	// Admits reports whether a use of an object needs only its fields.
	Admits(object, user *ssa.Value) bool
	// Copier returns a function that adds a copy of an object with these uses, or nil if it cannot.
	Copier(object *ssa.Value, users []*ssa.Value) func(*ssa.Builder) *ssa.Value
}

const (
	maxReplacedWords = 256   // in a cell
	maxCopies        = 6     // of one object
	maxSinkingSteps  = 40000 // blocks that are visited in one function
)

// Sink copies the objects that gain by it, and reports whether there were any.
func Sink(f *ssa.Func, s Sinker) (changed bool) {
	var objects []*ssa.Value
	users := map[*ssa.Value][]use{}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if !b.Cold && len(f.Blocks) > 1 && s.Allocates(v) {
				objects, users[v] = append(objects, v), []use{}
			}
		}
	}
	if len(objects) == 0 {
		return false
	}
	findUses(f, users)
	steps := 0
	for _, object := range objects {
		r := region{object: object, uses: users[object], steps: &steps}
		if !r.find(s) {
			continue
		}
		for _, b := range r.sink(s) {
			changed = true
			for _, v := range b.Values {
				for _, held := range v.Args { // their lists of uses are no longer whole
					delete(users, held)
				}
			}
		}
	}
	if changed {
		f.Sort()
		f.PromoteLocals()
	}
	return changed
}

// A use is an operand of a value, or a control if it has no user.
type use struct {
	user    *ssa.Value
	block   *ssa.Block
	operand int
}

// place returns the block in which the operand is needed, as the graph is now.
func (u use) place() *ssa.Block {
	if u.user != nil && u.user.Op == ssa.OpPhi {
		return u.block.Preds[u.operand]
	}
	return u.block
}

func findUses(f *ssa.Func, users map[*ssa.Value][]use) {
	note := func(operands []*ssa.Value, user *ssa.Value, b *ssa.Block) {
		for i, a := range operands {
			if a.Rep.IsRoot() && users[a] != nil {
				users[a] = append(users[a], use{user, b, i})
			}
		}
	}
	for _, b := range f.Blocks {
		for v := range b.All {
			note(v.Args, v, b)
		}
		note(b.Controls, nil, b)
	}
}

// A region is the blocks in which an object is live and may have escaped.
type region struct {
	object       *ssa.Value
	uses         []use
	steps        *int
	live, inside map[*ssa.Block]bool
	order        []*ssa.Block // of those inside
}

// spread marks the blocks that some lead to, without passing the object's own or one that is not allowed.
func (r *region) spread(from []*ssa.Block, next func(*ssa.Block) []*ssa.Block, allowed map[*ssa.Block]bool) (map[*ssa.Block]bool, []*ssa.Block) {
	marked, order := map[*ssa.Block]bool{}, []*ssa.Block(nil)
	for ; len(from) > 0 && *r.steps < maxSinkingSteps; from = from[1:] {
		if b := from[0]; b != r.object.Block && !marked[b] && (allowed == nil || allowed[b]) {
			marked[b], order, from = true, append(order, b), append(from, next(b)...)
			*r.steps++
		}
	}
	return marked, order
}

// find reports whether the object escapes, but not on all of the hot paths.
func (r *region) find(s Sinker) bool {
	var all, escapes []*ssa.Block
	for _, u := range r.uses {
		if all = append(all, u.place()); u.user == nil || !s.Admits(r.object, u.user) {
			escapes = append(escapes, u.place())
		}
	}
	if len(escapes) == 0 || slices.Contains(escapes, r.object.Block) {
		return false
	}
	r.live, _ = r.spread(all, func(b *ssa.Block) []*ssa.Block { return b.Preds }, nil)
	r.inside, r.order = r.spread(escapes, func(b *ssa.Block) []*ssa.Block { return b.Succs }, r.live)
	spared := false
	hot := func(b *ssa.Block) []*ssa.Block {
		next := slices.DeleteFunc(slices.Clone(b.Succs), func(s *ssa.Block) bool { return s.Cold || r.inside[s] || s.IsLanding() })
		spared = spared || b.Kind == ssa.Return || slices.ContainsFunc(next, func(s *ssa.Block) bool { return !r.live[s] && s.Kind != ssa.Unreachable })
		return next
	}
	r.spread(hot(r.object.Block), hot, r.live)
	return spared && *r.steps < maxSinkingSteps
}

// sink returns the blocks that make the copies.
func (r *region) sink(s Sinker) (made []*ssa.Block) {
	var entrances [][2]*ssa.Block
	for _, b := range r.order {
		for _, pred := range b.Preds {
			if r.inside[pred] {
				continue
			}
			if entrances = append(entrances, [2]*ssa.Block{pred, b}); b.IsLanding() || pred.Kind == ssa.Try && b.Start() > 0 {
				return nil
			}
		}
	}
	var users []*ssa.Value
	var moved []use
	for _, u := range r.uses {
		if r.inside[u.place()] {
			moved = append(moved, u)
		} else {
			users = append(users, u.user)
		}
	}
	duplicate := s.Copier(r.object, users)
	if duplicate == nil || len(entrances) > maxCopies {
		return nil
	}
	local := r.object.Block.Func.NewLocal(r.object.Rep)
	for _, edge := range entrances {
		block := edge[0].SplitEdge(slices.Index(edge[0].Succs, edge[1]))
		block.Prepend(0, r.object.Pos, func(b *ssa.Builder) { b.Set(local, duplicate(b)) })
		made = append(made, block)
	}
	for _, u := range moved {
		operands := u.block.Controls
		if u.user != nil {
			operands = u.user.Args
		}
		u.place().Prepend(u.place().Start(), r.object.Pos, func(b *ssa.Builder) { operands[u.operand] = b.Get(local) })
	}
	return made
}

// Cells is the Sinker of the cells that lowering allocates.
type Cells struct{}

// Allocates implements Sinker.
func (Cells) Allocates(v *ssa.Value) bool {
	return v.Op == ssa.OpNewCell && v.AuxInt <= maxReplacedWords
}

// Admits implements Sinker.
func (Cells) Admits(cell, user *ssa.Value) bool {
	switch user.Op {
	case ssa.OpLoad:
		return len(user.Args) == 1 && 8*int(user.Access.Size) == user.Rep.Bits()
	case ssa.OpStore:
		return len(user.Args) == 2 && user.Args[0] != cell && 8*int(user.Access.Size) == user.Args[0].Rep.Bits() && user.AuxInt >= 8
	}
	return user.Op == ssa.OpBarrier
}

// Copier implements Sinker. It repeats the stores that fill the cell, with what each word holds by then.
func (Cells) Copier(cell *ssa.Value, users []*ssa.Value) func(*ssa.Builder) *ssa.Value {
	var fills []*ssa.Value
	reps := map[int64]ssa.Rep{} // in which each word is used once the cell is filled
	for _, v := range users {
		rep := v.Rep
		if v.Op == ssa.OpStore {
			rep = v.Args[0].Rep
		}
		filled := slices.ContainsFunc(fills, func(fill *ssa.Value) bool { return fill.AuxInt == v.AuxInt && fill.Access.Size >= v.Access.Size })
		switch old, used := reps[v.AuxInt]; {
		case v.Op == ssa.OpBarrier || v.AuxInt == 0:
		case !filled && v.Op == ssa.OpStore && v.Block == cell.Block:
			fills = append(fills, v)
		case !filled || used && !sameMachineRep(old, rep):
			return nil
		default:
			reps[v.AuxInt] = rep
		}
	}
	return func(b *ssa.Builder) *ssa.Value {
		words := map[int64]*ssa.Value{}
		for _, fill := range fills {
			if isRewritten(fill, users) {
				words[fill.AuxInt] = b.Load(reps[fill.AuxInt], ssa.Word(reps[fill.AuxInt], fill.Access.Heap), fill.AuxInt, cell)
			}
		}
		made := b.EmitAux(ssa.OpNewCell, ssa.Ptr, nil, cell.AuxInt, cell.Args...)
		for _, fill := range fills {
			b.Store(fill.Args[0], fill.Access, fill.AuxInt, made)
			if word := words[fill.AuxInt]; word != nil {
				b.Store(word, word.Access, fill.AuxInt, made)
			}
		}
		return made
	}
}

func isRewritten(fill *ssa.Value, users []*ssa.Value) bool {
	return slices.ContainsFunc(users, func(v *ssa.Value) bool { return v != fill && v.Op == ssa.OpStore && v.AuxInt == fill.AuxInt })
}

// Literals is the Sinker of object literals. It runs before the analysis, which then follows the original although
// the copy reaches unknown code.
type Literals struct{}

// Allocates implements Sinker.
func (Literals) Allocates(v *ssa.Value) bool { return v.Op == ssa.OpNewObject && len(v.Args) > 0 }

// Admits implements Sinker.
func (Literals) Admits(literal, user *ssa.Value) bool {
	return (user.Op == ssa.OpGetProp || user.Op == ssa.OpSetProp && user.Args[1] != literal) && user.Name() != "__proto__" &&
		slices.Contains(literal.Aux.([]string), user.Name())
}

// Copier implements Sinker.
func (Literals) Copier(literal *ssa.Value, users []*ssa.Value) func(*ssa.Builder) *ssa.Value {
	return func(b *ssa.Builder) *ssa.Value {
		values := slices.Clone(literal.Args)
		for i, name := range literal.Aux.([]string) {
			if slices.ContainsFunc(users, func(v *ssa.Value) bool { return v.Op == ssa.OpSetProp && v.Name() == name }) {
				values[i] = b.EmitAux(ssa.OpGetProp, ssa.Boxed, name, 0, literal)
			}
		}
		return b.EmitAux(ssa.OpNewObject, ssa.Boxed, literal.Aux, literal.AuxInt, values...)
	}
}
