package start

// A random graph of every kind of cell that holds references. A cell's first slot has its id, and the
// rest are pairs of an edge and the id that the edge's target must have.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

type Value = layout.Value

type node struct {
	layout.Header
	id          int
	left, right *node
}

func newNode(id int) *node { return &node{id: id} }

// record is a struct that keeps its slots behind a slice, beside words that only look like references.
type record struct {
	layout.Header
	decoy uint64
	slots []Value
}

type entry struct {
	decoy uint64
	value Value
}

func box[C any](cell *C) Value { return intrinsic.Tag(cell, layout.TagSymbol) }

func counted(v Value) *layout.Counted { return intrinsic.Untag[layout.Counted](v) }

func newValues(kind layout.Kind, n int) *layout.Counted {
	return gc.NewCounted(uint32(kind), uint32(n), 8*uintptr(n))
}

func items(list *layout.Counted) []Value {
	return intrinsic.Items[Value](list, layout.ItemsOffset, int(list.Count))
}

func newSized(cellType uint32, words int) *layout.Header {
	cell := gc.NewCell(cellType, uintptr(words))
	for i := 1; i < words; i++ {
		intrinsic.Init(intrinsic.At[uint64](cell, uintptr(8*i)), 0)
	}
	return cell
}

type entries struct {
	layout.Header
	list []entry
}

const (
	asObject = iota
	asOverflow
	asScope
	asWideScope
	asFrame
	asValues
	asRecord
	asEntries
	forms
)

// A vertex wraps a cell with the form that says where its slots are.
type vertex struct {
	layout.Header
	form, slots int
	cell        Value
}

func (v *vertex) slot(i int) *Value {
	cell, offset := counted(v.cell), uintptr(8*i)
	switch v.form {
	case asOverflow:
		return &items(intrinsic.Cast[layout.Object](cell).Overflow)[i]
	case asWideScope:
		offset += 8
	case asRecord:
		return &intrinsic.Cast[record](cell).slots[i]
	case asEntries:
		return &intrinsic.Cast[entries](cell).list[i].value
	}
	return intrinsic.At[Value](cell, 16+offset)
}

func newVertex(id int) *vertex {
	form, n := random(forms), 3+2*random(6)
	if form >= asWideScope && random(40) == 0 {
		n = 1 + 2*random(1<<(8+random(6))) + 2
	}
	var cell Value
	switch form {
	case asObject:
		cell = intrinsic.Tag(newSized(uint32(layout.KindObject), 2+n), layout.TagObject)
	case asOverflow:
		object := intrinsic.Cast[layout.Object](newSized(uint32(layout.KindError), 2))
		object.Overflow = newValues(layout.KindValues, n)
		cell = intrinsic.Tag(object, layout.TagObject)
	case asScope:
		cell = box(newSized(uint32(layout.KindScope), 2+n))
	case asWideScope:
		cell = box(newValues(layout.KindWideScope, 1+n))
	case asFrame:
		frame := newValues(layout.KindFrame, n+1)
		frame.Aux = uint32(n)
		*intrinsic.At[uint64](frame, uintptr(16+8*n)) = 0xFFFF000000000008
		cell = box(frame)
	case asValues:
		cell = box(newValues(layout.KindHoleyValues, n))
	case asRecord:
		cell = box(&record{decoy: 0xFFFF000000000008, slots: make([]Value, n+2)[2:]})
	default:
		cell = box(&entries{list: make([]entry, n)})
	}
	v := &vertex{form: form, slots: n, cell: cell}
	*v.slot(0) = layout.Int(int32(id))
	return v
}

// follow returns the target of a random edge, having checked it, or nil.
func (v *vertex) follow(edge int) *vertex {
	if !v.slot(1 + 2*edge).IsCell() {
		return nil
	}
	target := intrinsic.Untag[vertex](*v.slot(1 + 2*edge))
	check(*target.slot(0) == *v.slot(2 + 2*edge), "an edge leads to the wrong cell")
	return target
}

var (
	variables [16]*vertex
	static    = struct {
		layout.Counted
		items [4]Value
	}{Counted: layout.Counted{Header: layout.Header{Type: uint32(layout.KindValues), Info: layout.Watched}, Count: 4}}
)

func graph(steps int) {
	var locals [8]*vertex
	for i := range locals {
		locals[i], variables[2*i], variables[2*i+1] = newVertex(-1), newVertex(-2), newVertex(-3)
	}
	for step := range steps {
		from, to := variables[random(16)], locals[random(8)]
		switch edge := random(from.slots / 2); random(8) {
		case 0, 1, 2:
			locals[random(8)] = newVertex(step)
		case 3, 4:
			*from.slot(1 + 2*edge), *from.slot(2 + 2*edge) = box(to), *to.slot(0)
		case 5:
			for range 8 {
				if next := from.follow(random(from.slots / 2)); next != nil {
					from = next
				}
			}
			locals[random(8)] = from
		case 6:
			if pair := items(&static.Counted)[2*random(2):]; pair[0] == 0 || random(4) == 0 {
				pair[0], pair[1] = box(to), *to.slot(0)
			} else {
				check(*intrinsic.Untag[vertex](pair[0]).slot(0) == pair[1], "a static cell leads to the wrong cell")
			}
		default:
			if from.slots < 20 || random(50) == 0 {
				variables[random(16)] = to
			}
		}
	}
	for _, v := range variables {
		for edge := range v.slots / 2 {
			v.follow(edge)
		}
	}
}

func nodeID(v Value) int { return intrinsic.Untag[node](v).id }

// queue shifts from the front of stores of every size while it writes young cells at their ends.
func queue(rounds int) {
	for round := range rounds {
		n := 8 << (round % 12)
		store := newValues(layout.KindValues, 2*n)
		if round%2 == 0 {
			gc.Collect(false)
		}
		for i := range 2 * n {
			items(store)[min(i, n)] = box(newNode(i))
			if i >= n {
				check(nodeID(items(store)[0]) == i-n, "the queue lost an item")
				store = gc.TrimFront(store, 8)
			}
		}
		gc.Collect(true)
		check(len(items(store)) == n && nodeID(items(store)[n-1]) == 2*n-1, "the queue lost its end")
	}
}

// deep builds a list that no recursion could follow, under a deep stack of roots.
func deep(n int) {
	var list *node
	for i := range n {
		list = &node{id: i, left: list}
	}
	check(sumUnder(2000) == 2000*2001/2, "a frame lost its cell")
	for ; list != nil; list = list.left {
		n--
		check(list.id == n, "the list is out of order")
	}
	check(n == 0, "the list is short")
}

func sumUnder(depth int) int {
	if depth == 0 {
		gc.Collect(true)
		return 0
	}
	held := newNode(depth)
	return sumUnder(depth-1) + held.id
}

// unbarred leaves out a barrier, for the verifier to find.
func unbarred(int) {
	old := newNode(1)
	gc.Collect(false)
	young := newNode(2)
	intrinsic.Init(&old.left, young)
	gc.Collect(false)
	check(old.id == 1, "the parent was lost")
}
