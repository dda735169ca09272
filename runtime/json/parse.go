// Package json is the JSON object. It imports core, text, numtext and sys.
package json

// The parser keeps the members of every open container on one stack of its own, so nesting costs no
// machine stack, and makes each container in one step at its closing bracket, when its size is known.
//
// Documents repeat themselves. So the parser guesses each key from the one before it, and a right guess
// is one comparison with the text; and it finds an object's shape by a hash of all its keys.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

const (
	undefined = layout.Undefined
	null      = layout.Null
	hole      = layout.Hole
)

//quince:object JSON

//quince:method JSON.parse 2
func Parse(source, reviver Value) Value {
	s := core.ToString(source)
	if core.IsCallable(reviver) {
		return revive(s, reviver)
	}
	return read(s, nil)
}

func read(s Value, notes *recorder) Value {
	p := parser{source: s, view: text.ViewOf(s)}
	if p.view.IsWide() {
		return document(&p, p.view.UTF16(), notes)
	}
	return document(&p, p.view.Latin1(), notes)
}

// A parser has the text. Functions that read a part of it return the part and leave its end in at.
type parser struct {
	source Value
	view   text.View
	at     int
}

// endOfText is what stands past the last unit.
const endOfText = 1 << 16

//quince:inline always
func unitAt[T numtext.Unit](units []T, at int) uint32 {
	if at < len(units) {
		return uint32(units[at])
	}
	return endOfText
}

func isSpace(c uint32) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

// token returns the next unit that is no space, and its position.
//
//quince:inline always
func token[T numtext.Unit](units []T, at int) (uint32, int) {
	c := unitAt(units, at)
	for c <= ' ' && isSpace(c) {
		at++
		c = unitAt(units, at)
	}
	return c, at
}

// An open container has a marker on the stack, then its members: values, or keys and values by turns.
// The marker holds the position of the enclosing container's first member, and whether that is an object.
func marker(base int, inObject bool) Value {
	if inObject {
		return layout.Int(int32(-base))
	}
	return layout.Int(int32(base))
}

func document[T numtext.Unit](p *parser, units []T, notes *recorder) Value {
	stack, top := core.NewList(min(len(units)+4, 48)), 0
	base, inObject, wantsKey := 0, false, false
	c, at := token(units, 0)
	for {
		if top+3 > int(stack.Count) {
			stack = enlarged(stack)
		}
		if wantsKey {
			if c != '"' {
				p.failAtKey(at, top == base)
			}
			key := readKey(p, units, at+1, keyBefore(core.Items(stack), top, base))
			core.Items(stack)[top] = key
			top++
			if c, at = token(units, p.at); c != ':' {
				p.fail("Expected ':' after property name in JSON", at)
			}
			c, at = token(units, at+1)
		}
		var v Value
		start := at
		switch {
		case c == '"':
			v = readString(p, units, at+1)
			at = p.at
		case c == '{' || c == '[':
			intrinsic.Init(&core.Items(stack)[top], marker(base, inObject))
			top++
			base, inObject, wantsKey = top, c == '{', c == '{'
			closer := c + 2
			if c, at = token(units, at+1); c != closer {
				continue
			}
			v = hole
		case c-'0' <= 9 || c == '-':
			v = readNumber(p, units, at)
			at = p.at
		default:
			v = readWord(p, units, at)
			at = p.at
		}
		// Here v is a complete value, or Hole before the bracket of an empty container.
		for {
			if v != hole {
				if notes != nil {
					notes.addPrimitive(v, p.view.Sub(start, at))
				}
				if c, at = token(units, at); base == 0 {
					if c != endOfText {
						p.fail("Unexpected non-whitespace character after JSON", at)
					}
					return v
				}
				core.Items(stack)[top] = v
				top++
				if c == ',' {
					break
				}
			}
			members := core.Items(stack)[base:top]
			switch {
			case inObject && c == '}':
				v = newObject(members)
			case inObject:
				p.fail("Expected ',' or '}' after property value in JSON", at)
			case c == ']':
				v = core.NewArrayOf(members)
			default:
				p.fail("Expected ',' or ']' after array element in JSON", at)
			}
			if notes != nil {
				notes.addContainer(v, members, inObject)
			}
			top, at = base-1, at+1
			outer := int(core.Items(stack)[top].Int())
			base, inObject = max(outer, -outer), outer < 0
		}
		c, at = token(units, at+1)
		wantsKey = inObject
	}
}

//quince:cold
func enlarged(stack *layout.Counted) *layout.Counted {
	larger := core.NewList(4 * int(stack.Count))
	copy(core.Items(larger), core.Items(stack))
	return larger
}

// keyBefore returns a hash of what comes before a key: the last key, or what the object is a member of.
//
//quince:inline
func keyBefore(stack []Value, top, base int) uint32 {
	if top > base {
		return core.KeyHash(layout.Key(stack[top-2]))
	}
	outer := int(stack[base-1].Int())
	if outer > 1 && stack[outer-1].Int() < 0 { // in an array that is in an object
		base, outer = outer, -1
	}
	if outer < 0 {
		return core.KeyHash(layout.Key(stack[base-2])) + 1
	}
	return 0
}

// guesses has heap strings that are keys and were written without escapes, by the hash of what preceded them.
var guesses [256]Value

func readKey[T numtext.Unit](p *parser, units []T, start int, before uint32) Value {
	guess := &guesses[uint8(before)]
	if *guess != 0 {
		if end := start + text.Length(*guess); unitAt(units, end) == '"' && p.view.Sub(start, end).Spells(*guess) {
			p.at = end + 1
			return *guess
		}
	}
	end := plainEnd(units, start)
	if unitAt(units, end) != '"' {
		return Value(core.StringKey(readEscaped(p, units, start)))
	}
	p.at = end + 1
	key := p.view.Sub(start, end).Intern()
	if !text.IsName(key) {
		return Value(core.StringKey(key))
	}
	if key.IsCell() {
		*guess = key
	}
	return key
}

const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
)

// special sets the top bit of the first byte that is a quote, a backslash or a control character, and of none before it.
//
//quince:inline always
func special(chars uint64) uint64 {
	return ((chars ^ 2*eachByte - 0x21*eachByte) | (chars ^ '\\'*eachByte - eachByte)) &^ chars & topBits
}

// plainEnd passes the units that stand for themselves in a string.
//
//quince:inline always
func plainEnd[T numtext.Unit](units []T, at int) int {
	if ^T(0) == 0xFF {
		for ; at+8 <= len(units); at += 8 {
			if found := special(*intrinsic.Pointer[uint64](intrinsic.Address(&units[at]))); found != 0 {
				return at + intrinsic.TrailingZeros64(found)>>3
			}
		}
	}
	for at < len(units) && units[at] >= ' ' && units[at] != '"' && units[at] != '\\' {
		at++
	}
	return at
}

// readString copies, so that no part of the result keeps the whole text alive.
func readString[T numtext.Unit](p *parser, units []T, start int) Value {
	end := plainEnd(units, start)
	if unitAt(units, end) != '"' {
		return readEscaped(p, units, start)
	}
	p.at = end + 1
	return p.view.Sub(start, end).Copy()
}

// The letters that may follow a backslash, and what they stand for.
const escapeLetters, escapedUnits = `"\nrtbf/`, "\"\\\n\r\t\b\f/"

func readEscaped[T numtext.Unit](p *parser, units []T, at int) Value {
	var b text.Builder
	for {
		end := plainEnd(units, at)
		b.AddView(p.view.Sub(at, end))
		switch c := unitAt(units, end); {
		case c == '"':
			p.at = end + 1
			return b.String()
		case c == endOfText:
			p.fail("Unterminated string in JSON", end)
		case c != '\\':
			p.fail("Bad control character in string literal in JSON", end)
		}
		c, i := unitAt(units, end+1), 0
		for i < len(escapeLetters) && uint32(escapeLetters[i]) != c {
			i++
		}
		switch at = end + 2; {
		case i < len(escapeLetters):
			c = uint32(escapedUnits[i])
		case c == 'u':
			for c = 0; at < end+6; at++ {
				digit := numtext.DigitValue(unitAt(units, at))
				if digit >= 16 {
					p.fail("Bad Unicode escape in JSON", at)
				}
				c = c<<4 | digit
			}
		case c > 0xFF:
			p.failAtToken(end + 1)
		default:
			p.fail("Bad escaped character in JSON", end+1)
		}
		b.AddUnit(uint16(c))
	}
}

// digits passes decimal digits, and adds them to the end of a number that may wrap around.
//
//quince:inline always
func digits[T numtext.Unit](units []T, at int, n uint64) (int, uint64) {
	if ^T(0) == 0xFF && at+8 <= len(units) {
		// The first byte that is no digit has a high half other than 3, or gets one when 6 is added.
		chars := *intrinsic.Pointer[uint64](intrinsic.Address(&units[at])) ^ '0'*eachByte
		count := intrinsic.TrailingZeros64((chars|(chars+6*eachByte))&(0xF0*eachByte)) >> 3
		chars <<= uint(64 - 8*count)
		chars = chars * (10<<8 | 1) >> 8 & 0x00FF00FF00FF00FF * (100<<16 | 1) >> 16 & 0x0000FFFF0000FFFF * (10000<<32 | 1) >> 32
		if at, n = at+count, n*wholePowers[count]+chars; count < 8 {
			return at, n
		}
	}
	for ; at < len(units) && units[at]-'0' <= 9; at++ {
		n = 10*n + uint64(units[at]-'0')
	}
	return at, n
}

var wholePowers = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

func readNumber[T numtext.Unit](p *parser, units []T, start int) Value {
	negative := units[start] == '-'
	if negative {
		start++
	}
	at, n := digits(units, start, 0)
	if at == start {
		p.fail("No number after minus sign in JSON", at)
	}
	if units[start] == '0' && at > start+1 {
		p.failAtToken(start + 1)
	}
	places := 0
	if unitAt(units, at) == '.' {
		fraction := at + 1
		at, n = digits(units, fraction, n)
		if places = at - fraction; places == 0 {
			p.fail("Unterminated fractional number in JSON", at)
		}
	}
	// One division of exact operands rounds correctly.
	exact := at-start <= 19 && n <= 1<<53
	if unitAt(units, at)|0x20 == 'e' {
		exponent := at + 1
		if c := unitAt(units, exponent); c == '+' || c == '-' {
			exponent++
		}
		if at, _ = digits(units, exponent, 0); at == exponent {
			p.fail("Exponent part is missing a number in JSON", at)
		}
		exact = false
	}
	p.at = at
	var x float64
	switch {
	case !exact:
		x, _ = numtext.ScanDecimal(units[start:at])
	case places != 0:
		x = float64(int64(n)) / powersOfTen[places]
	case !negative:
		return core.Integer(int(n))
	default:
		x = float64(int64(n))
	}
	if negative {
		x = -x
	}
	return core.Number(x)
}

func readWord[T numtext.Unit](p *parser, units []T, at int) Value {
	word, v := "null", null
	switch unitAt(units, at) {
	case 't':
		word, v = "true", layout.True
	case 'f':
		word, v = "false", layout.False
	}
	for i := range len(word) {
		if unitAt(units, at+i) != uint32(word[i]) {
			p.failAtToken(at + i)
		}
	}
	p.at = at + len(word)
	return v
}

// shapes has recent shapes that keep all their properties inline, by a hash of their keys.
var shapes [256]*layout.Shape

const mostInline = 64

// newObject takes keys and values by turns.
func newObject(members []Value) Value {
	n, hash := len(members)/2, uint32(0)
	if n == 0 {
		return core.NewObject()
	}
	for i := 0; i < len(members); i += 2 {
		hash = (hash + core.KeyHash(layout.Key(members[i]))) * 0x9E3779B1
	}
	s := shapes[hash>>24]
	if s == nil || int(s.Count) != n {
		return defineMembers(members, hash)
	}
	for i, fields := 0, core.Items(s.Fields); i < len(members); i += 2 {
		if fields[i] != members[i] {
			return defineMembers(members, hash)
		}
	}
	o := core.NewUnfilledObject(s.Type, uintptr(layout.ObjectWords+n))
	for i := range n {
		intrinsic.Init(intrinsic.At[Value](o, 8*uintptr(layout.ObjectWords+i)), members[2*i+1])
	}
	return core.Box(o)
}

func defineMembers(members []Value, hash uint32) Value {
	slots := len(members) / 2
	if slots > mostInline {
		slots = 0
	}
	object := core.NewWithShape(core.RootShape(intrinsic.Builtin("Object.prototype"), layout.KindObject, layout.ObjectWords, slots))
	for i := 0; i < len(members); i += 2 {
		if slots == 0 {
			core.Define(object, layout.Key(members[i]), members[i+1])
		} else {
			core.Put(object, layout.Key(members[i]), members[i+1], layout.Plain)
		}
	}
	if s := core.ShapeOf(object); 2*int(s.Used) == len(members) {
		shapes[hash>>24] = s
	}
	return object
}
