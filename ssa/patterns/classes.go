package patterns

// Tests of one unit, and of a word of them at once.

import (
	"slices"

	"quince/runtime/regexp"
	"quince/ssa"
)

// A class is a set of units, and perhaps the end of the subject.
type class struct {
	latin1 [256]bool
	// Any other unit is a member if it is past an odd number of boundaries, or has a bit in residues for c%32.
	boundaries []uint32
	residues   uint32
	end        bool
}

func setClass(p regexp.Program, set uint32, scale int) *class {
	k := new(class)
	for c := range k.latin1 {
		k.latin1[c] = p.InSet(set, uint32(c))
	}
	if scale == 1 {
		k.boundaries = p.Boundaries(set)
	}
	return k
}

func classOf(has func(c uint32) bool, scale int) *class {
	k := new(class)
	for c := range k.latin1 {
		k.latin1[c] = has(uint32(c))
	}
	for c := range uint32(32 * scale) {
		if has(256 + c) {
			k.residues |= 1 << c
		}
	}
	return k
}

func guardClass(p regexp.Program, guard uint32, scale int) *class {
	k := classOf(func(c uint32) bool { return p.Allows(guard, c) }, scale)
	k.end = p.AllowsEnd(guard)
	return k
}

// unitClass has the given units, in order.
func unitClass(scale int, units ...uint32) *class {
	k := new(class)
	for _, c := range units {
		if c < 256 {
			k.latin1[c] = true
		} else if scale == 1 {
			k.boundaries = append(k.boundaries, c, c+1)
		}
	}
	return k
}

// overlaps is for guards.
func (k *class) overlaps(other *class) bool {
	for c, has := range k.latin1 {
		if has && other.latin1[c] {
			return true
		}
	}
	return k.residues&other.residues != 0 || k.end && other.end
}

// units lists the Latin-1 characters that are members, or that are not.
func (k *class) units(members bool) (list []byte) {
	for c, has := range k.latin1 {
		if has == members {
			list = append(list, byte(c))
		}
	}
	return list
}

// fewUnits is the most that are worth looking for in a word at once.
const fewUnits = 3

// table returns the offset of 256 bytes among the function's data.
func (m *matcher) table(bytes []byte) int64 {
	m.data.Bytes = append(m.data.Bytes, bytes...)
	return int64(len(m.data.Bytes) - len(bytes))
}

func (m *matcher) lookUp(table int64, c *ssa.Value) *ssa.Value {
	return m.Load(ssa.I64, ssa.Access{Size: 1}, table, m.tables, c)
}

// inLatin1 compares if the class or its complement is one range. Other classes share tables, a bit each.
func (m *matcher) inLatin1(k *class, c *ssa.Value) *ssa.Value {
	for _, members := range []bool{true, false} {
		list := k.units(members)
		switch n := len(list); {
		case n == 0:
			return m.Bool(!members)
		case n == 1 && members:
			return m.is(ssa.OpEq, c, m.int(int(list[0])))
		case n == 1:
			return m.is(ssa.OpNe, c, m.int(int(list[0])))
		case n == 256 || int(list[n-1]-list[0]) != n-1:
		case members:
			return m.is(ssa.OpLtU, m.plus(c, -int(list[0])), m.int(n))
		default:
			return m.is(ssa.OpLeU, m.int(n), m.plus(c, -int(list[0])))
		}
	}
	i := slices.Index(m.tabled, k.latin1)
	if i < 0 {
		if i, m.tabled = len(m.tabled), append(m.tabled, k.latin1); i%8 == 0 {
			m.bitTables = append(m.bitTables, m.table(make([]byte, 256)))
		}
		for _, member := range k.units(true) {
			m.data.Bytes[m.bitTables[i/8]+int64(member)] |= 1 << (i % 8)
		}
	}
	return m.is(ssa.OpNe, m.op(ssa.OpAnd, m.lookUp(m.bitTables[i/8], c), m.int(1<<(i%8))), m.int(0))
}

// branch ends the block with a test of a unit.
func (m *matcher) branch(k *class, c *ssa.Value, yes, no *ssa.Block) {
	if m.scale == 0 {
		m.If(m.inLatin1(k, c), yes, no)
		return
	}
	beyond := m.NewBlock()
	m.Guard(m.is(ssa.OpLtU, c, m.int(256)), beyond)
	m.If(m.inLatin1(k, c), yes, no)
	m.Enter(beyond)
	switch k.residues {
	case 0:
		m.bisect(k.boundaries, c, no, yes)
	case 1<<32 - 1:
		m.Jump(yes)
	default:
		bits := m.op(ssa.OpShr, m.int(int(k.residues)), m.op(ssa.OpAnd, c, m.int(31)))
		m.If(m.is(ssa.OpNe, m.op(ssa.OpAnd, bits, m.int(1)), m.int(0)), yes, no)
	}
}

// bisect goes to one block or the other by how many boundaries a unit is past.
func (m *matcher) bisect(boundaries []uint32, c *ssa.Value, even, odd *ssa.Block) {
	if len(boundaries) == 0 {
		m.Jump(even)
		return
	}
	middle, above := len(boundaries)/2, m.NewBlock()
	m.Guard(m.is(ssa.OpLtU, c, m.int(int(boundaries[middle]))), above)
	m.bisect(boundaries[:middle], c, even, odd)
	if m.Enter(above); middle%2 == 0 {
		even, odd = odd, even
	}
	m.bisect(boundaries[middle+1:], c, even, odd)
}

// require goes on in a new block if a unit is in a class.
func (m *matcher) require(k *class, c *ssa.Value, otherwise *ssa.Block) {
	next := m.NewBlock()
	m.branch(k, c, next, otherwise)
	m.Enter(next)
}

// peek ends the block with a test of what comes at a position, which may be the end.
func (m *matcher) peek(k *class, at *ssa.Value, yes, no *ssa.Block) {
	atEnd := no
	if k.end {
		if atEnd = yes; len(k.units(false)) == 0 && (m.scale == 0 || k.residues == 1<<32-1) {
			m.Jump(yes)
			return
		}
	}
	m.Guard(m.is(ssa.OpLt, at, m.length), atEnd)
	m.branch(k, m.unit(at, 0), yes, no)
}

const eachByte = 0x0101010101010101

// marks sets the top bit in each of the eight bytes from an offset that is one of a few, and perhaps in
// bytes after such a one.
func (m *matcher) marks(at *ssa.Value, offset int, few []byte) *ssa.Value {
	word, all := m.Load(ssa.I64, ssa.Access{Size: 8, Heap: m.heap}, int64(offset), m.subject, at), m.int(0)
	for _, c := range few {
		x := m.op(ssa.OpXor, word, m.Const(ssa.I64, int64(uint64(c)*eachByte)))
		all = m.op(ssa.OpOr, all, m.op(ssa.OpAnd, m.plus(x, -eachByte), m.Emit(ssa.OpNot, ssa.I64, x)))
	}
	return m.op(ssa.OpAnd, all, m.int(0x80*eachByte-1<<64))
}

// skipWords moves a position on by whole words, until some mark is set. It goes to found with the position
// at the first mark, or on in a new block when the position is past the last at which a word may start.
func (m *matcher) skipWords(position ssa.Local, last *ssa.Value, found *ssa.Block, mark func(at *ssa.Value) *ssa.Value) {
	loop, hit, tail := m.label(), m.NewBlock(), m.NewBlock()
	at := m.Get(position)
	m.Guard(m.is(ssa.OpLe, at, last), tail)
	marks := mark(at)
	m.Guard(m.is(ssa.OpEq, marks, m.int(0)), hit)
	m.Set(position, m.plus(at, 8))
	m.Jump(loop)
	m.Enter(hit)
	m.Set(position, m.op(ssa.OpAdd, at, m.op(ssa.OpShr, m.Emit(ssa.OpTrailingZeros, ssa.I64, marks), m.int(3))))
	m.Jump(found)
	m.Enter(tail)
}

// span moves a position over the members of a class, up to a limit.
func (m *matcher) span(position ssa.Local, k *class, limit *ssa.Value) {
	done := m.NewBlock()
	if stops := k.units(false); m.scale == 0 && len(stops) <= fewUnits {
		m.skipWords(position, m.plus(limit, -8), done, func(at *ssa.Value) *ssa.Value { return m.marks(at, 0, stops) })
	}
	m.Guard(m.is(ssa.OpLt, m.Get(position), limit), done)
	loop := m.label()
	at := m.Get(position)
	m.require(k, m.unit(at, 0), done)
	m.Set(position, m.plus(at, 1))
	m.If(m.is(ssa.OpLt, m.Get(position), limit), loop, done)
	m.Enter(done)
}
