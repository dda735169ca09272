package subset

import "unsafe"

func repeat(n int, body func(int)) {
	for i := range n {
		body(i)
	}
}

func double(x int) int { return 2 * x }

type stack[T any] struct{ items []T }

func (s *stack[T]) push(item T) { s.items = append(s.items, item) }

func (s *stack[T]) all(yield func(T) bool) {
	for _, item := range s.items {
		if !yield(item) {
			return
		}
	}
}

func sizeOf[T any](x T) uintptr { return unsafe.Sizeof(x) }

func firstOver(s *stack[int], limit int) int {
	for x := range s.all {
		if x > limit {
			return x
		}
	}
	return -1
}

func closures() {
	var d digest
	total, names := 0, []string{"zero"}
	repeat(4, func(i int) {
		repeat(i, func(j int) { total += i * j })
		names = append(names, words[i])
	})
	d.add(uint64(total + len(names)))
	for i := 0; i < 6; i++ {
		f := double
		if i%2 == 0 {
			f = func(x int) int { i++; return x + i }
		}
		d.add(uint64(f(10)))
	}
	var none func()
	d.flag(none == nil)
	p := point{x: 1, y: 2}
	moved, flip := p.moved, (*point).flip
	flip(&p)
	d.add(uint64(moved(5).x + 10*p.x))
	var s stack[int]
	repeat(9, s.push)
	d.add(uint64(firstOver(&s, 4) + 100*firstOver(&s, 40)))
	d.add(uint64(sizeOf(p) + 100*sizeOf(int16(0)) + unsafe.Offsetof(p.tag)))
	d.report("closures")
}

type entry struct {
	name  string
	apply func(int) int
	at    *point
	list  []uint16
}

var (
	origin  = point{y: -7}
	squares = [...]uint16{0, 1, 4, 9, 7: 49, 64}
	copied  = origin
	counter int
	entries = []*entry{
		{"double", double, &origin, squares[2:5]},
		{name: "negate", apply: func(x int) int { return -x }, at: &point{x: 3}, list: []uint16{3: 5}},
		{"inner", double, &corner.to, nil},
	}
	corner = segment{to: point{8, 9, 10}}
)

func globals() {
	var d digest
	origin.x = 11
	for _, e := range entries {
		d.text(e.name)
		counter += e.apply(int(e.at.x+e.at.y)) + cap(e.list)
		for _, x := range e.list {
			d.add(uint64(x))
		}
	}
	d.add(uint64(counter + int(copied.x+copied.y) + len(squares)))
	d.flag(entries[0].at == &origin && entries[1].at != &origin)
	d.report("globals")
}

type link struct {
	next  *link
	value *int
}

var held *int

func hold(p *int) { held = p }

func same(p *int) *int { return p }

func fresh(x int) *int { return same(&x) }

func holdInside(l *link) { hold(l.value) }

func holdThrough(keep func(*int), x int) { keep(&x) }

func holdCaptured(x int) {
	repeat(1, func(int) { held = &x })
}

func holdContents(x int) { holdInside(&link{value: &x}) }

// scribble overwrites the frames that calls have left behind.
func scribble(n int) int {
	var junk [64]int
	for i := range junk {
		junk[i] = -n
	}
	return junk[n]
}

func escapes() {
	var d digest
	for i, keep := range []func(int){holdCaptured, holdContents, func(x int) { held = fresh(x) }, func(x int) { holdThrough(hold, x) }} {
		keep(i + 40)
		d.add(uint64(scribble(i) + *held))
	}
	var head *link
	var previous *int
	var saved [3]*int
	for i := range 300 {
		x, y, z := i, 2*i, 3*i
		head = &link{head, &x}
		if previous != nil {
			d.add(uint64(*previous))
		}
		previous, saved[i%3] = &y, &z
	}
	for ; head != nil; head = head.next {
		d.add(uint64(*head.value))
	}
	d.add(uint64(*saved[0] + 2**saved[1] + 3**saved[2]))
	for i := range 3 {
		zeroed := make([]int, 20)
		d.add(uint64(zeroed[7]))
		zeroed[7] = i + 1
	}
	d.report("escapes")
}
