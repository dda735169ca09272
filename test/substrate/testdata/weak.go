package start

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// weak keeps every third target. Each ephemeron's value refers to its own key.
func weak(n int) {
	references, pairs := newValues(layout.KindWeakValues, n), newValues(layout.KindEphemerons, 2*n)
	kept := make([]Value, n)
	for i := range n {
		key := newNode(i)
		value := &node{id: -i, left: key}
		items(references)[i], items(pairs)[2*i], items(pairs)[2*i+1] = box(key), box(key), box(value)
		if i%3 == 0 {
			kept[i] = box(key)
		}
	}
	gc.Collect(true)
	for i, key := range kept {
		reference, pair := items(references)[i], items(pairs)[2*i:]
		if key == 0 {
			check(reference == layout.Hole && pair[0] == layout.Hole && pair[1] == layout.Undefined, "a dead entry stayed")
		} else {
			check(reference == key && pair[0] == key && nodeID(key) == i && nodeID(pair[1]) == -i, "a live entry went")
		}
	}
	dead := uint32(n - (n+2)/3)
	check(references.Aux == dead && pairs.Aux == dead && gc.Cleared == 2*uint64(dead), "the counts are wrong")
}

// chain makes each value the key of the entry before it, which is the worst order.
func chain(n int) {
	pairs := newValues(layout.KindEphemerons, 2*n)
	head := newNode(0)
	for i := range n {
		key := newNode(i + 1)
		items(pairs)[2*i], items(pairs)[2*i+1] = box(key), box(head)
		head = key
	}
	gc.Collect(true)
	check(pairs.Aux == 0 && nodeID(items(pairs)[1]) == 0 && nodeID(items(pairs)[0]) == 1 && head.id == n, "the chain broke")
	gc.Collect(true)
	check(pairs.Aux == uint32(n), "the chain outlived its head")
}

var hookCalls int

func shapes(n int) {
	gc.Shapes, gc.FirstShape = newValues(layout.KindWeakValues, n), 5
	gc.AfterMajor = func() { hookCalls++ }
	objects := make([]Value, n)
	for i := range n {
		shape := newNode(i)
		object := newSized(uint32(5+i)<<layout.ShapeShift|uint32(layout.KindObject), 2)
		items(gc.Shapes)[i] = box(shape)
		if i%2 == 0 {
			objects[i] = intrinsic.Tag(object, layout.TagObject)
		}
	}
	gc.Collect(true)
	for i, shape := range items(gc.Shapes) {
		check(objects[i] == 0 && shape == layout.Hole || objects[i] != 0 && nodeID(shape) == i, "a shape did not follow its object")
	}
	check(uint64(hookCalls) == gc.Majors, "the hook did not run")
}
