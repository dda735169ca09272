package regexp

import (
	"quince/runtime/ascii"
	"quince/runtime/numtext"
	"quince/runtime/unicode"
)

// The functions here start just after a backslash.

func (p *parser) atomEscape() *node {
	ignoreCase := p.flags&IgnoreCase != 0
	if c, start := p.peek(), p.at; isDigit(c) && c != '0' {
		if group := p.decimal(); group <= p.totalGroups {
			return &node{kind: referenceNode, group: group, ignoreCase: ignoreCase}
		}
		if p.at = start; p.strict {
			p.fail("Invalid escape")
		}
	}
	if (p.strict || p.hasNames) && p.eat("k") {
		if !p.eat("<") {
			p.fail("Invalid named reference")
		}
		n := &node{kind: sequenceNode, ignoreCase: ignoreCase}
		p.references = append(p.references, reference{p.groupName(), n})
		return n
	}
	if value, ok := p.classEscape("Invalid property name"); ok {
		return p.classNode(value)
	}
	return p.literal(p.characterEscape(false))
}

func (p *parser) wordCharacters() charset {
	if p.strict && p.flags&IgnoreCase != 0 {
		return foldedWords[:]
	}
	return words[:]
}

// classEscape reads \d, \s, \w, \p or a complement of one, if that is what comes next.
func (p *parser) classEscape(badProperty string) (value class, ok bool) {
	letter := p.peek()
	if !ascii.Contains("dDsSwW", letter) && !(p.strict && ascii.Contains("pP", letter)) {
		return value, false
	}
	p.at++
	negated := letter < 'a'
	switch letter | 0x20 {
	case 'd':
		value.set = digits[:]
	case 's':
		value.set = spaces[:]
	case 'w':
		value.set = p.wordCharacters()
	default:
		if value, ok = p.property(); !ok || negated && value.mayHaveStrings {
			p.fail(badProperty)
		}
		if negated && p.flags&UnicodeSets == 0 { // under u the complement comes before the other cases
			value.set, negated = value.set.complement(), false
		}
		value.set = p.caseless(value.set)
	}
	if negated {
		value.set = value.set.complement()
	}
	return value, true
}

func (p *parser) property() (value class, ok bool) {
	if !p.eat("{") {
		return value, false
	}
	var key []byte
	word := p.propertyWord()
	if len(word) > 0 && p.eat("=") {
		key, word = word, p.propertyWord()
	}
	if !p.eat("}") {
		return value, false
	}
	if value.set, ok = unicode.Property(key, word); ok || len(key) > 0 || p.flags&UnicodeSets == 0 {
		return value, ok
	}
	members, ok := unicode.StringProperty(word)
	for _, member := range members {
		p.addString(&value, member)
	}
	return value, ok
}

func (p *parser) propertyWord() (word []byte) {
	for c := p.peek(); c < 128 && unicode.IsIDContinue(c); c = p.peek() {
		word = append(word, byte(p.next()))
	}
	return word
}

func (p *parser) characterEscape(inClass bool) rune {
	c := p.next()
	if i := ascii.Index("tnvfr", c); i >= 0 {
		return '\t' + rune(i)
	}
	switch {
	case c == endOfPattern:
		p.fail(`\ at end of pattern`)
	case c == 'b' && inClass:
		return '\b'
	case c == 'c':
		return p.controlEscape(inClass)
	case c == '0' && !isDigit(p.peek()):
		return 0
	case c >= '0' && c <= '7':
		if p.strict {
			p.fail("Invalid decimal escape")
		}
		c -= '0'
		for i := 0; i < 2 && c < 32 && ascii.Contains("01234567", p.peek()); i++ {
			c = c*8 + p.next() - '0'
		}
	case c == 'x':
		if value, ok := p.hex(2); ok {
			return value
		}
		if p.strict {
			p.fail("Invalid escape")
		}
	case c == 'u':
		if value, ok := p.unicodeEscape(p.strict); ok {
			return value
		}
		if p.strict {
			p.fail("Invalid Unicode escape")
		}
	case inClass && (c == '-' || p.flags&UnicodeSets != 0 && ascii.Contains("&!#%,:;<=>@`~", c)):
	case p.strict && !ascii.Contains(`^$\.*+?()[]{}|/`, c), c == 'k' && p.hasNames:
		p.fail("Invalid escape")
	}
	return c
}

func (p *parser) controlEscape(inClass bool) rune {
	c := p.peek()
	if c|0x20 >= 'a' && c|0x20 <= 'z' || inClass && !p.strict && (isDigit(c) || c == '_') {
		return p.next() & 31
	}
	if p.strict {
		p.fail("Invalid Unicode escape")
	}
	p.at-- // the backslash stands for itself, and so does the c
	return '\\'
}

func hexValue(c rune) (rune, bool) {
	digit := numtext.DigitValue(uint32(c))
	return rune(digit), digit < 16
}

// hex consumes nothing unless there are that many digits.
func (p *parser) hex(count int) (value rune, ok bool) {
	for i := range count {
		digit, ok := hexValue(p.peekAt(i))
		if !ok {
			return 0, false
		}
		value = value<<4 | digit
	}
	p.at += count
	return value, true
}

// unicodeEscape reads what follows \u.
func (p *parser) unicodeEscape(byCodePoint bool) (value rune, ok bool) {
	if byCodePoint && p.eat("{") {
		for digit, more := p.hex(1); more && value <= unicode.MaxRune; digit, more = p.hex(1) {
			value, ok = value<<4|digit, true
		}
		return value, ok && value <= unicode.MaxRune && p.eat("}")
	}
	value, ok = p.hex(4)
	if after := p.at; byCodePoint && unicode.IsLead(value) && p.eat(`\u`) {
		if trail, _ := p.hex(4); unicode.IsTrail(trail) {
			return unicode.Combine(value, trail), true
		}
		p.at = after
	}
	return value, ok
}
