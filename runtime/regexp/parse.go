package regexp

import (
	"quince/runtime/ascii"
	"quince/runtime/unicode"
)

const (
	// MaxDepth is how deeply groups and classes may nest. It bounds the compiler's recursion.
	MaxDepth = 1000
	// MaxGroups is V8's limit on capturing groups.
	MaxGroups = 1<<15 - 1
)

// What peek gives at the end of the pattern.
const endOfPattern = -1

// parser reads the grammar of ECMA-262 22.2.1 and B.1.2. Its messages are V8's.
type parser struct {
	text    []rune
	at      int
	problem string
	flags   Flags // as the enclosing groups have modified them
	strict  bool  // the u or v flag is set
	behind  bool  // inside a lookbehind
	depth   int

	groups      int // opened so far, with group 0
	totalGroups int
	hasNames    bool
	names       []name
	references  []reference
	elsewhere   [][2]int // for each open disjunction, the range of groups in its finished alternatives
}

// ParseFlags reads a string of flags, and rejects unknown or repeated ones and u with v.
func ParseFlags[T unicode.Unit](text []T) (flags Flags, ok bool) {
	for _, c := range text {
		flag := flagOf(rune(c))
		if flag == 0 || flags&flag != 0 {
			return 0, false
		}
		flags |= flag
	}
	return flags, flags&Unicode == 0 || flags&UnicodeSets == 0
}

func flagOf(c rune) Flags {
	if i := ascii.Index(FlagLetters, c); i >= 0 {
		return 1 << uint(i)
	}
	return 0
}

// Check returns the problem that Compile would find, or "".
func Check[T unicode.Unit](pattern []T, flags Flags) (problem string) {
	p := newParser(pattern, flags)
	p.pattern()
	return p.problem
}

func newParser[T unicode.Unit](pattern []T, flags Flags) *parser {
	p := &parser{text: make([]rune, 0, len(pattern)), flags: flags, strict: flags.ByCodePoint(), groups: 1}
	for i := 0; i < len(pattern); {
		c, next := rune(pattern[i]), i+1
		if p.strict {
			c, next = unicode.Next(pattern, i)
		}
		p.text, i = append(p.text, c), next
	}
	return p
}

// fail keeps the first problem and skips the rest of the pattern, so that callers need not check.
func (p *parser) fail(problem string) {
	if len(p.problem) == 0 {
		p.problem = problem
	}
	p.text = nil
}

func (p *parser) peekAt(offset int) rune {
	if p.at+offset >= len(p.text) {
		return endOfPattern
	}
	return p.text[p.at+offset]
}

func (p *parser) peek() rune { return p.peekAt(0) }

func (p *parser) next() rune {
	c := p.peek()
	p.at++
	return c
}

func (p *parser) sees(text string) bool {
	for i := range len(text) {
		if p.peekAt(i) != rune(text[i]) {
			return false
		}
	}
	return true
}

func (p *parser) eat(text string) bool {
	if !p.sees(text) {
		return false
	}
	p.at += len(text)
	return true
}

func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		p.fail("Regular expression too large")
	}
}

func (p *parser) pattern() *node {
	p.countGroups()
	root := p.disjunction()
	if p.peek() == ')' {
		p.fail("Unmatched ')'")
	}
	p.resolveReferences()
	return root
}

func (p *parser) disjunction() *node {
	level := len(p.elsewhere)
	p.elsewhere = append(p.elsewhere, [2]int{p.groups, p.groups})
	var alternatives []*node
	for more := true; more; more = p.eat("|") {
		var terms []*node
		for c := p.peek(); c != endOfPattern && c != '|' && c != ')'; c = p.peek() {
			terms = append(terms, p.term())
		}
		alternatives = append(alternatives, sequenceOf(terms))
		p.elsewhere[level][1] = p.groups
	}
	p.elsewhere = p.elsewhere[:level]
	return choiceOf(alternatives)
}

func (p *parser) term() *node {
	if n := p.assertion(); n != nil {
		return n
	}
	firstGroup := p.groups
	repeatable := !p.sees("(?<=") && !p.sees("(?<!") && !(p.strict && (p.sees("(?=") || p.sees("(?!")))
	atom := p.atom()
	least, most, ok := p.quantifier()
	switch {
	case !ok && p.strict && p.peek() == '{':
		p.fail("Incomplete quantifier")
	case !ok:
		return atom
	case most < least:
		p.fail("numbers out of order in {} quantifier")
	case !repeatable:
		p.fail("Invalid quantifier")
	}
	return &node{kind: repeatNode, body: atom, least: least, most: most, lazy: p.eat("?"), group: firstGroup, groupEnd: p.groups}
}

func (p *parser) assertion() *node {
	var op, multilineOp uint8
	switch {
	case p.eat("^"):
		op, multilineOp = OpStart, OpLineStart
	case p.eat("$"):
		op, multilineOp = OpEnd, OpLineEnd
	case p.eat(`\b`) || p.eat(`\B`):
		return &node{kind: assertionNode, op: OpBoundary, set: p.wordCharacters(), negated: p.peekAt(-1) == 'B'}
	default:
		return nil
	}
	if p.flags&Multiline != 0 {
		op = multilineOp
	}
	return &node{kind: assertionNode, op: op}
}

func (p *parser) atom() *node {
	if _, _, ok := p.quantifier(); ok {
		p.fail("Nothing to repeat")
	}
	c := p.next()
	switch c {
	case '.':
		if p.flags&DotAll != 0 {
			return &node{kind: setNode, set: everything[:]}
		}
		return &node{kind: setNode, set: notNewline[:]}
	case '(':
		return p.group()
	case '[':
		if p.flags&UnicodeSets != 0 {
			return p.classNode(p.setExpression())
		}
		return &node{kind: setNode, set: p.classRanges()}
	case '\\':
		return p.atomEscape()
	case '{', '}', ']':
		if p.strict {
			p.fail("Lone quantifier brackets")
		}
	}
	return p.literal(c)
}

// quantifier consumes nothing unless there is a whole one.
func (p *parser) quantifier() (least, most int, ok bool) {
	start := p.at
	switch p.next() {
	case '*':
		return 0, Unbounded, true
	case '+':
		return 1, Unbounded, true
	case '?':
		return 0, 1, true
	case '{':
		if !isDigit(p.peek()) {
			break
		}
		least = p.decimal()
		if most = least; p.eat(",") {
			if most = Unbounded; isDigit(p.peek()) {
				most = p.decimal()
			}
		}
		if p.eat("}") {
			return least, most, true
		}
	}
	p.at = start
	return 0, 0, false
}

func isDigit(c rune) bool { return c >= '0' && c <= '9' }

func (p *parser) decimal() (n int) {
	for isDigit(p.peek()) {
		n = min(n*10+int(p.next()-'0'), Unbounded)
	}
	return n
}
