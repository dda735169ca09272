package text

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
)

// A Builder collects the units of a string. Its zero value is empty. It stays in Latin-1 while it can.
type Builder struct {
	cell   *layout.Counted
	length int
	// narrowRoom is the cell's capacity if it is Latin-1, and otherwise 0.
	narrowRoom int
}

// Length counts the units so far.
func (b *Builder) Length() int { return b.length }

// Truncate keeps the first n units.
func (b *Builder) Truncate(n int) { b.length = n }

// Reserve makes room for n more units, 16-bit ones if wide.
//
//quince:inline
func (b *Builder) Reserve(n int, wide bool) {
	if wide || b.length+n >= b.narrowRoom {
		b.grow(n, wide)
	}
}

func (b *Builder) grow(n int, wide bool) {
	room := 0
	if b.cell != nil {
		room = int(b.cell.Count) - spare
		if b.narrowRoom == 0 {
			if wide = true; b.length+n <= room {
				return
			}
		}
	}
	CheckLength(b.length + n)
	if b.length+n >= room {
		room = min(max(b.length+n+1, 2*room, 40), layout.MaxStringLength+1)
	}
	cell := newFlat(room+spare, wide)
	if b.cell != nil {
		writeView(cell, 0, View{b.cell, 0, b.length})
	}
	b.cell, b.narrowRoom = cell, room
	if wide {
		b.narrowRoom = 0
	}
}

// AddUnit appends one unit.
//
//quince:inline
func (b *Builder) AddUnit(c uint16) {
	if c > 0xFF || b.length+1 >= b.narrowRoom {
		b.addUnitSlowly(c)
		return
	}
	*intrinsic.At[byte](b.cell, layout.ItemsOffset+uintptr(b.length)) = byte(c)
	b.length++
}

func (b *Builder) addUnitSlowly(c uint16) {
	if room := b.extend(1, c > 0xFF); room.IsWide() {
		room.UTF16()[0] = c
	} else {
		room.Latin1()[0] = byte(c)
	}
}

// extend appends n units for the caller to fill.
//
//quince:inline
func (b *Builder) extend(n int, wide bool) View {
	b.Reserve(n, wide)
	b.length += n
	return View{b.cell, b.length - n, n}
}

// AddCodePoint appends a code point or a lone surrogate.
func (b *Builder) AddCodePoint(c rune) {
	if c > 0xFFFF {
		lead, trail := surrogates(c)
		b.AddUnit(lead)
		c = rune(trail)
	}
	b.AddUnit(uint16(c))
}

// Add appends a string.
func (b *Builder) Add(s Value) {
	room := b.extend(Length(s), isWide(s))
	write(room.cell, room.start, s)
}

// AddView appends the characters of a view.
func (b *Builder) AddView(v View) {
	room := b.extend(v.Length, v.IsWide() && needsWide(v.UTF16()))
	writeView(room.cell, room.start, v)
}

// AddLatin1 appends characters.
func (b *Builder) AddLatin1(chars []byte) {
	if room := b.extend(len(chars), false); room.IsWide() {
		convert(room.UTF16(), chars)
	} else {
		copy(room.Latin1(), chars)
	}
}

// AddUTF16 appends units.
func (b *Builder) AddUTF16(units []uint16) {
	if room := b.extend(len(units), needsWide(units)); room.IsWide() {
		copy(room.UTF16(), units)
	} else {
		convert(room.Latin1(), units)
	}
}

// AddASCII appends a Go string.
func (b *Builder) AddASCII(chars string) { b.AddLatin1(intrinsic.Bytes(chars)) }

// AddInt appends an integer in decimal.
func (b *Builder) AddInt(n int64) {
	var digits [numtext.MaxLength]byte
	b.AddLatin1(numtext.AppendInt(digits[:0], n))
}

// String returns what has been collected, and empties the builder.
func (b *Builder) String() Value {
	if b.cell == nil {
		return layout.EmptyString
	}
	CheckLength(b.length)
	v := View{b.cell, 0, b.length}
	*b = Builder{}
	return v.Finish(v.Length)
}
