// Package cells uses the part of the subset that ordinary Go cannot run.
package cells

import (
	"quince/gc"
	"quince/runtime/frames"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

type node struct {
	layout.Header
	number uint64
	next   *node
	boxed  layout.Value
	bytes  []byte
}

type holder struct {
	count int
	node  *node
}

var root *node

func box(n *node) layout.Value { return intrinsic.Tag(n, layout.TagSymbol) }

func unbox(v layout.Value) *node { return intrinsic.Untag[node](v) }

func add(to *uint64, n uint64) {
	gc.Collect(n%2 == 0)
	*to += n
}

func put[T any](at *T, item T) { *at = item }

func total(values ...layout.Value) (sum uint64) {
	gc.Collect(true)
	for _, v := range values {
		sum += unbox(v).number
	}
	return sum
}

func throwIf(throws bool) {
	if throws {
		frames.Unwind()
	}
}

// Run reports numbers that come out right only if every reference follows its cell.
func Run(report func(string, uint64)) {
	root = &node{number: 1, bytes: make([]byte, 3)}
	inside, tail := &root.number, root.bytes[1:]
	add(inside, 10)
	add(inside, 101)
	tail[1] = 7
	report("interior", root.number+1000*uint64(root.bytes[2]))

	// The parents are old by now, so only the barrier tells the collector of the children.
	n := int(root.number) - 108
	holders, values := make([]holder, n), make([]layout.Value, n)
	gc.Collect(true)
	for step := range 5 {
		switch young := (&node{number: 1 << step}); step {
		case 0:
			root.next = young
		case 1:
			put(&root.boxed, box(young))
		case 2:
			holders[1] = holder{1, young}
		case 3:
			copy(values[2:], []layout.Value{box(young)})
		case 4:
			holders = append(holders[:2], holder{2, young})
		}
		gc.Collect(false)
		root.bytes = append(root.bytes[:0:0], "fills the place where the child was born"...)
		gc.Collect(false)
	}
	report("barriers", root.next.number+unbox(root.boxed).number+holders[1].node.number+unbox(values[2]).number+holders[2].node.number)

	report("frames", total(box(&node{number: 20}), box(&node{number: 300})))

	captured, caught := &node{number: 5}, uint64(0)
	for i := range 4 {
		if intrinsic.Try(func() {
			captured = &node{number: 2 * captured.number}
			gc.Collect(false)
			throwIf(i != 2)
			captured.number++
		}) {
			caught++
		}
	}
	report("try", 1000*caught+captured.number)
}
