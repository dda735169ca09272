package regexp

import (
	"quince/runtime/ascii"
	"quince/runtime/unicode"
)

// class is the value of a character class. When case is ignored, set has every case of each member and
// the strings are folded.
type class struct {
	set            charset
	strings        [][]rune // none has length 1
	mayHaveStrings bool     // by its syntax, whatever its value
}

// What the readers of a class's members give as the character of one that is not a character.
const notCharacter = -2

const badClassProperty = "Invalid property name in character class"

func (p *parser) caseless(set charset) charset {
	if p.flags&IgnoreCase == 0 {
		return set
	}
	return set.withOtherCases(p.strict)
}

func (p *parser) inClass() bool { return p.peek() != ']' && p.peek() != endOfPattern }

func (p *parser) closeClass() {
	if !p.eat("]") {
		p.fail("Unterminated character class")
	}
}

// classRanges reads what follows an opening bracket without the v flag.
func (p *parser) classRanges() charset {
	negated := p.eat("^")
	var listed, escaped charset
	for p.inClass() {
		first := p.classAtom(&escaped)
		last := first
		if p.peek() == '-' && p.peekAt(1) != ']' && p.peekAt(1) != endOfPattern {
			p.at++
			last = p.classAtom(&escaped)
			if first == notCharacter || last == notCharacter { // then the dash stands for itself
				if p.strict {
					p.fail("Invalid character class")
				}
				listed = listed.add('-', '-')
				first, last = max(first, last), max(first, last)
			}
		}
		listed = p.addRange(listed, first, last)
	}
	p.closeClass()
	set := combine(p.caseless(listed), escaped, union)
	if negated {
		return set.complement()
	}
	return set
}

func (p *parser) addRange(set charset, first, last rune) charset {
	if first > last {
		p.fail("Range out of order in character class")
	} else if first >= 0 {
		return set.add(first, last)
	}
	return set
}

// classAtom reads a character, or else adds a class escape to escaped.
func (p *parser) classAtom(escaped *charset) rune {
	if c := p.next(); c != '\\' {
		return c
	}
	if value, ok := p.classEscape(badClassProperty); ok {
		*escaped = combine(*escaped, value.set, union)
		return notCharacter
	}
	return p.characterEscape(true)
}

const badSetOperation = "Invalid set operation in character class"

// setExpression reads what follows an opening bracket under the v flag.
func (p *parser) setExpression() (value class) {
	p.descend()
	negated := p.eat("^")
	if p.peek() != ']' {
		first, c := p.setOperand()
		switch {
		case p.sees("--"):
			value = p.setOperations(first, "--", difference)
		case p.sees("&&"):
			value = p.setOperations(first, "&&", intersection)
		default:
			value = p.setUnion(first, c)
		}
	}
	p.closeClass()
	p.depth--
	if negated && value.mayHaveStrings {
		p.fail("Negated character class may contain strings")
	} else if negated {
		value.set = value.set.complement()
	}
	return value
}

func (p *parser) setUnion(value class, previous rune) class {
	for p.inClass() {
		var operand class
		switch {
		case p.sees("--") || p.sees("&&"):
			p.fail(badSetOperation)
		case !p.eat("-"):
			operand, previous = p.setOperand()
		case p.peek() != endOfPattern:
			last := previous
			if previous != notCharacter {
				_, last = p.setOperand()
			}
			if last == notCharacter {
				p.fail("Invalid character class")
			}
			operand.set, previous = p.caseless(p.addRange(nil, previous, last)), notCharacter
		}
		value = class{combine(value.set, operand.set, union), append(value.strings, operand.strings...), value.mayHaveStrings || operand.mayHaveStrings}
	}
	return value
}

func (p *parser) setOperations(value class, operator string, op operation) class {
	for p.inClass() {
		if !p.eat(operator) {
			p.fail(badSetOperation)
		}
		if op == intersection && p.peek() == '&' {
			p.fail("Invalid character in character class")
		}
		operand, _ := p.setOperand()
		kept := value.strings[:0]
		for _, s := range value.strings {
			if contains(operand.strings, s) == (op == intersection) {
				kept = append(kept, s)
			}
		}
		value = class{combine(value.set, operand.set, op), kept, value.mayHaveStrings && (op == difference || operand.mayHaveStrings)}
	}
	return value
}

func contains(strings [][]rune, wanted []rune) bool {
	for _, s := range strings {
		if equal(s, wanted) {
			return true
		}
	}
	return false
}

// setOperand returns the operand's value and, if it is a single character, that too.
func (p *parser) setOperand() (value class, c rune) {
	if p.eat("[") {
		return p.setExpression(), notCharacter
	}
	if p.eat(`\q`) {
		return p.stringDisjunction(), notCharacter
	}
	if p.eat(`\`) {
		if value, ok := p.classEscape(badClassProperty); ok {
			return value, notCharacter
		}
		p.at--
	}
	c = p.setCharacter()
	return class{set: p.caseless(p.addRange(nil, c, c))}, c
}

func (p *parser) setCharacter() rune {
	c := p.next()
	switch {
	case c == '\\':
		return p.characterEscape(true)
	case ascii.Contains("()[]{}/-|", c):
		p.fail("Invalid character in character class")
	case c == p.peek() && ascii.Contains("&!#$%*+,.:;<=>?@^`~", c):
		p.fail(badSetOperation)
	}
	return c
}

// stringDisjunction reads what follows \q.
func (p *parser) stringDisjunction() (value class) {
	if !p.eat("{") {
		p.fail("Invalid escape")
	}
	for more := true; more; more = p.next() == '|' {
		var s []rune
		for c := p.peek(); c != '|' && c != '}' && c != endOfPattern; c = p.peek() {
			s = append(s, p.setCharacter())
		}
		p.addString(&value, s)
	}
	value.set = p.caseless(value.set)
	return value
}

func (p *parser) addString(value *class, s []rune) {
	if len(s) == 1 {
		value.set = p.addRange(value.set, s[0], s[0])
		return
	}
	for i := 0; i < len(s) && p.flags&IgnoreCase != 0; i++ {
		s[i] = unicode.Fold(s[i])
	}
	value.strings, value.mayHaveStrings = append(value.strings, s), true
}

// classNode matches the class's longest member first.
func (p *parser) classNode(value class) *node {
	single := &node{kind: setNode, set: value.set}
	if len(value.strings) == 0 {
		return single
	}
	return p.trie(value.strings, 0, single)
}

// trie matches the rest of strings that agree in the characters read so far, and tries other, if there
// is one, before the end of a string. Inside a lookbehind, strings are read from the end.
func (p *parser) trie(strings [][]rune, read int, other *node) *node {
	p.descend()
	var branches []*node
	ends := false
	for len(strings) > 0 && len(p.problem) == 0 {
		if len(strings[0]) == read {
			ends, strings = true, strings[1:]
			continue
		}
		c, alike := p.nth(strings[0], read), 0
		for i, s := range strings {
			if len(s) > read && p.nth(s, read) == c {
				strings[i], strings[alike] = strings[alike], s
				alike++
			}
		}
		terms := append(make([]*node, 0, 2), p.literal(c), p.trie(strings[:alike], read+1, nil))
		if p.behind {
			terms[0], terms[1] = terms[1], terms[0]
		}
		branches, strings = append(branches, sequenceOf(terms)), strings[alike:]
	}
	if other != nil {
		branches = append(branches, other)
	}
	if ends {
		branches = append(branches, sequenceOf(nil))
	}
	p.depth--
	return choiceOf(branches)
}

func (p *parser) nth(s []rune, i int) rune {
	if p.behind {
		i = len(s) - 1 - i
	}
	return s[i]
}
