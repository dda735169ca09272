package start

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// churn allocates so many megabytes of cells that each outlive a thousand others.
func churn(megabytes int) {
	ring := make([]*node, 1024)
	for i := range megabytes << 15 {
		ring[i&1023] = newNode(i)
	}
	check(ring[1023].id == megabytes<<15-1, "the ring lost a cell")
}

// buffers allocates large cells that die at once, and must each start as zeros.
func buffers(n int) {
	for range n {
		buffer := make([]uint64, gc.LargeSize/8+random(1<<17))
		for i := len(buffer) - 1; i >= 0; i -= 256 {
			check(buffer[i] == 0, "a buffer is not zeroed")
			buffer[i] = 1
		}
	}
}

func build(depth, id int) Value {
	left, right := layout.Null, layout.Null
	if depth > 0 {
		left, right = build(depth-1, id+1), build(depth-1, id+2)
	}
	cell := gc.NewCell(uint32(layout.KindObject), 5)
	intrinsic.Init(intrinsic.At[uint64](cell, 8), 0)
	intrinsic.Init(intrinsic.At[Value](cell, 16), left)
	intrinsic.Init(intrinsic.At[Value](cell, 24), right)
	intrinsic.Init(intrinsic.At[Value](cell, 32), layout.Int(int32(id)))
	return intrinsic.Tag(cell, layout.TagObject)
}

func field(tree Value, i int) *Value { return intrinsic.At[Value](counted(tree), uintptr(16+8*i)) }

func size(tree Value) int {
	if tree == layout.Null {
		return 0
	}
	return 1 + size(*field(tree, 0)) + size(*field(tree, 1))
}

// trees makes short-lived trees beside a long-lived one whose branches are replaced.
func trees(rounds int) {
	const tall = 19
	lasting := build(tall, 0)
	for range rounds {
		for depth := 4; depth <= 16; depth += 4 {
			for range 1 << (16 - depth) {
				check(size(build(depth, 0)) == 2<<depth-1, "a tree lost a branch")
			}
		}
		for range 50 {
			branch, at := build(7, 0), lasting
			for range tall - 8 {
				at = *field(at, random(2))
			}
			*field(at, random(2)) = branch
		}
	}
	check(size(lasting) == 2<<tall-1, "the lasting tree lost a branch")
}

// hoard keeps so many megabytes alive.
func hoard(megabytes int) {
	forest := make([]Value, 0)
	for range megabytes * 25 {
		forest = append(forest, build(9, 0))
	}
	for _, tree := range forest {
		check(size(tree) == 1023, "a tree lost a branch")
	}
}

// ebb drops a large heap and goes on with a small one.
func ebb(megabytes int) {
	hoard(megabytes)
	buffers(20)
	gc.Collect(true)
	churn(600)
}
