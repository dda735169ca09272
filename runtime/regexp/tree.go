package regexp

import "quince/runtime/unicode"

type kind uint8

const (
	charNode      kind = iota // one code unit
	setNode                   // one character of set
	sequenceNode              // children
	choiceNode                // children
	groupNode                 // captures body as group
	repeatNode                // body, from least to most times; it holds groups from group up to groupEnd
	lookNode                  // body
	assertionNode             // op; for a word boundary also set and negated
	referenceNode             // to group
)

// node is a parsed pattern. The i, m and s flags have already been applied to it.
type node struct {
	kind            kind
	op              uint8
	negated, behind bool
	lazy            bool
	ignoreCase      bool
	wholeRun        bool // the character may be taken any number of times; see markRuns
	char            rune
	group, groupEnd int
	least, most     int
	set             charset
	body            *node
	children        []*node

	// What measure finds.
	minLength   int
	consumes    bool  // it may match more than the empty string
	first       guard // what may come next where it starts to match...
	transparent bool  // ...besides, if this is set, whatever may follow it
}

// guard is a set of slots, laid out as in a program.
type guard [endSlot/32 + 1]uint32

var anything = guard{1<<32 - 1, 1<<32 - 1, 1<<32 - 1, 1<<32 - 1, 1<<32 - 1, 1<<32 - 1, 1<<32 - 1, 1<<32 - 1, 1<<32 - 1, 1}

func (g *guard) add(slot uint32) { g[slot>>5] |= 1 << (slot & 31) }

func (g *guard) merge(other *guard) {
	for i := range g {
		g[i] |= other[i]
	}
}

func (g *guard) overlaps(other *guard) bool {
	for i := range g {
		if g[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

// addUnits adds the slots of the units from start up to end.
func (g *guard) addUnits(start, end rune) {
	for c := start; c < min(end, 256); c = c&^31 + 32 {
		g[c>>5] |= uint32(uint64(1)<<uint(min(end-c&^31, 32)) - uint64(1)<<uint(c&31))
	}
	start = max(start, 256)
	for c := start; c < min(end, start+32); c++ {
		g.add(slotOf(uint32(c)))
	}
}

func leadOf(c rune) rune { return 0xD7C0 + c>>10 }

// entry returns what may come next where n starts, given what may come next where it ends.
func (n *node) entry(follow *guard) guard {
	result := n.first
	if n.transparent {
		result.merge(follow)
	}
	return result
}

func (n *node) isCharacter() bool { return n.kind == charNode || n.kind == setNode }

func (n *node) characters() charset {
	if n.kind == charNode {
		return append(make(charset, 0, 2), n.char, n.char+1)
	}
	return n.set
}

// measure fills in the derived fields of n and all below it.
func (n *node) measure() {
	if n.body != nil {
		n.body.measure()
	}
	switch n.kind {
	case charNode:
		n.minLength, n.consumes = 1, true
		n.first.add(slotOf(uint32(n.char)))
	case setNode:
		n.minLength, n.consumes = 1, true
		for i := 0; i < len(n.set); i += 2 {
			n.first.addUnits(n.set[i], min(n.set[i+1], 0x10000))
			if n.set[i+1] > 0x10000 {
				n.first.addUnits(leadOf(max(n.set[i], 0x10000)), leadOf(n.set[i+1]-1)+1)
			}
		}
	case sequenceNode:
		n.transparent = true
		for _, child := range n.children {
			child.measure()
			if n.transparent {
				n.first.merge(&child.first)
				n.transparent = child.transparent
			}
			n.minLength, n.consumes = min(n.minLength+child.minLength, Unbounded), n.consumes || child.consumes
		}
	case choiceNode:
		n.minLength = Unbounded
		for _, child := range n.children {
			child.measure()
			n.first.merge(&child.first)
			n.transparent = n.transparent || child.transparent
			n.minLength, n.consumes = min(n.minLength, child.minLength), n.consumes || child.consumes
		}
	case groupNode:
		n.minLength, n.consumes, n.first, n.transparent = n.body.minLength, n.body.consumes, n.body.first, n.body.transparent
	case repeatNode:
		n.minLength, n.consumes = min(n.least*n.body.minLength, Unbounded), n.body.consumes
		n.first, n.transparent = n.body.first, n.body.transparent || n.least == 0
	case lookNode:
		if n.transparent = n.negated || n.behind || n.body.transparent; !n.transparent {
			n.first = n.body.first
		}
	case assertionNode:
		if n.transparent = n.op != OpEnd; !n.transparent {
			n.first.add(endSlot)
		}
	case referenceNode:
		n.first, n.consumes = anything, true
	}
}

// literal returns the node that matches c under the current flags.
func (p *parser) literal(c rune) *node {
	n := &node{kind: charNode, char: c}
	if p.flags&IgnoreCase != 0 && unicode.OtherCase(c, p.strict) != c {
		return &node{kind: setNode, set: p.caseless(n.characters())}
	}
	if p.strict && (c > 0xFFFF || unicode.IsLead(c) || unicode.IsTrail(c)) {
		return &node{kind: setNode, set: n.characters()}
	}
	return n
}

func sequenceOf(terms []*node) *node {
	if len(terms) == 1 {
		return terms[0]
	}
	return &node{kind: sequenceNode, children: terms}
}

// choiceOf makes one set of alternatives that are all single characters.
func choiceOf(alternatives []*node) *node {
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	var set charset
	for _, n := range alternatives {
		if !n.isCharacter() {
			return &node{kind: choiceNode, children: alternatives}
		}
		set = combine(set, n.characters(), union)
	}
	return &node{kind: setNode, set: set}
}
