package subset

type point struct {
	x, y int32
	tag  uint8
}

type segment struct {
	point
	to   point
	name string
}

type matrix struct {
	cells [9]int64
	label string
	scale float64
}

func (p point) moved(by int32) point { p.x += by; return p }

func (p *point) flip() { p.x, p.y = p.y, p.x }

func (m matrix) turned() (matrix, int64, matrix) {
	old := m
	for i := range m.cells {
		m.cells[i] = old.cells[(i*2+1)%9] + 1
	}
	return m, m.cells[0], old
}

func many(a, b string, c []int, d float64, e, f segment, g int8) (string, segment, segment, float64, int8) {
	e.x += int32(c[1] + len(a))
	return b, f, e, d * 2, -g
}

func structs() {
	var d digest
	s := segment{point{1, 2, 3}, point{4, 5, 6}, "first"}
	t := s
	t.flip()
	t.to = t.moved(10)
	for _, u := range []segment{s, t} {
		d.add(uint64(u.x + 10*u.y + 100*u.to.x + 1000*int32(u.tag)))
		d.flag(u == s)
		d.flag(u.to != t.to)
	}
	name, u, v, x, g := many("ab", "cde", []int{1, 2}, 1.5, s, t, 7)
	d.text(name)
	d.text(u.name)
	d.add(uint64(u.x+10*v.x) + uint64(x) + uint64(g))
	d.report("structs")

	m, n := matrix{cells: [9]int64{1, 2, 3, 8: 9}, label: "m"}, matrix{label: "n"}
	for i := range 5 {
		var first int64
		if i == 3 {
			m, n = n, m
		}
		m, first, n = m.turned()
		d.add(uint64(first + n.cells[4]))
		d.flag(m == n)
	}
	n = m
	d.flag(m == n)
	n.label = "other"
	d.flag(m == n)
	d.report("large structs")
}

func reversed(a [6]uint16) (b [6]uint16) {
	for i, x := range a {
		b[5-i] = x
	}
	return b
}

func pair(x int) [2]int { return [2]int{x, -x} }

func arrays() {
	var d digest
	a, b := [6]uint16{1, 2, 3, 4, 5, 6}, [6]uint16{9}
	for i := range 5 {
		a, b = b, reversed(a)
		d.add(uint64(reversed(a)[i]) + uint64(pair(i)[i&1]))
		d.flag(a == reversed(reversed(a)))
		d.flag(a == b)
	}
	var grid [3][7]point
	for i := range grid {
		for j := range grid[i] {
			grid[i][j] = point{int32(i), int32(j), uint8(i * j)}
		}
	}
	for i, row := range grid { // ranges over a copy
		grid[2][6].x = 50
		d.add(uint64(row[6].x) + uint64(row[i].tag))
	}
	grid[0], grid[1] = grid[1], grid[0]
	view := (*[2]point)(grid[0][3:])
	view[1].flip()
	d.add(uint64(grid[0][4].x) + uint64(len(view)) + uint64([2]point(grid[2][5:])[1].x))
	d.report("arrays")
}

func sum(xs ...int) (total int) {
	for _, x := range xs {
		total = 3*total + x
	}
	return total
}

func slices() {
	var d digest
	var list []int
	d.flag(list == nil)
	for i := range 40 {
		list = append(list, i, -i)
	}
	list = append(list[:3:3], list[60:]...)
	list = append(list, 1, 2, 3, 4, 5, 6)
	d.add(uint64(sum(list...) + sum() + sum(1, 2) + cap(list[2:4:9])))
	d.flag(list[len(list):] != nil)
	var segments []segment
	var matrices []matrix
	for i := range 20 {
		segments = append(segments, segment{name: string([]byte{'a', byte('a' + i)})})
		matrices = append(matrices, matrix{label: segments[i].name[1:]})
	}
	copy(segments[1:], segments)
	clear(matrices[4:7])
	for i, s := range segments {
		d.text(s.name)
		d.text(matrices[i].label)
	}
	d.report("slices")

	bytes := make([]byte, 200)
	for n := range 100 {
		for _, from := range []int{0, 13, 47, 50, 51, 83} {
			for i := range bytes {
				bytes[i] = byte(i + 1)
			}
			d.add(uint64(copy(bytes[50:], bytes[from:from+n])))
			d.text(string(bytes))
			clear(bytes[from : from+n])
			d.text(string(bytes))
		}
	}
	d.report("copy and clear")
}

var words = []string{"", "a", "ab", "b", "\xff", "a longer text", "a longer texu", "a longer text, and more", "a lpnger text"}

func strings() {
	var d digest
	for _, a := range words {
		for _, b := range words {
			for _, r := range []bool{a == b, a != b, a < b, a <= b, a > b, a >= b, a == "", string([]byte(a)) == b} {
				d.flag(r)
			}
			d.text(max(a, b))
		}
		switch a {
		case "a", "b":
			d.add(1)
		case "a longer text":
			d.text(a[2:8])
		}
	}
	bytes := append([]byte("one "), "two"...)
	kept := string(bytes)
	bytes[0] = 'O'
	copy(bytes[4:], "TWO and more")
	d.text(kept)
	d.text(string(bytes))
	d.report("strings")
}
