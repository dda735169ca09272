package regexp

import (
	"quince/runtime/ascii"
	"quince/runtime/unicode"
)

type name struct {
	text  []rune
	group int
}

// reference is a \k<name>, which may come before its group.
type reference struct {
	name []rune
	node *node
}

// countGroups looks ahead, because the meaning of \1 and \k depends on the groups of the whole pattern.
func (p *parser) countGroups() {
	for classes := 0; p.peek() != endOfPattern; {
		switch c := p.next(); {
		case c == '\\':
			p.at++
		case c == '[' && (classes == 0 || p.flags&UnicodeSets != 0):
			classes++
		case c == ']' && classes > 0:
			classes--
		case c == '(' && classes == 0:
			named := p.sees("?<") && !ascii.Contains("=!", p.peekAt(2))
			if named || p.peek() != '?' {
				p.totalGroups++
			}
			p.hasNames = p.hasNames || named
		}
	}
	p.at = 0
}

// group reads what follows an opening parenthesis.
func (p *parser) group() *node {
	flags, behind := p.flags, p.behind
	var n *node
	unique := true
	switch {
	case p.eat("?=") || p.eat("?!") || p.eat("?<=") || p.eat("?<!"):
		p.behind = p.peekAt(-2) == '<'
		n = &node{kind: lookNode, negated: p.peekAt(-1) == '!', behind: p.behind}
	case p.sees("?<") || p.peek() != '?':
		if p.groups > MaxGroups {
			p.fail("Too many captures")
		}
		if p.eat("?<") {
			unique = p.declare(p.groupName())
		}
		n = &node{kind: groupNode, group: p.groups}
		p.groups++
	default:
		p.at++
		p.modifiers()
	}
	p.descend()
	body := p.disjunction()
	if !p.eat(")") {
		p.fail("Unterminated group")
	} else if !unique {
		p.fail("Duplicate capture group name")
	}
	p.flags, p.behind, p.depth = flags, behind, p.depth-1
	if n == nil {
		return body
	}
	n.body = body
	return n
}

// modifiers reads and applies what is between the ? and the colon of a group that does not capture.
func (p *parser) modifiers() {
	seen, removing := Flags(0), false
	for c := p.next(); c != ':'; c = p.next() {
		flag := flagOf(c) & (IgnoreCase | Multiline | DotAll)
		switch {
		case c == '-' && removing:
			p.fail("Multiple dashes in flag group")
		case c == '-':
			removing = true
		case flag == 0:
			p.fail("Invalid group")
			return
		case seen&flag != 0:
			p.fail("Repeated flag in flag group")
		case removing:
			p.flags &^= flag
		default:
			p.flags |= flag
		}
		seen |= flag
	}
	if removing && seen == 0 {
		p.fail("Invalid flag group")
	}
}

// groupName reads a name and its closing bracket. Names are read by code point under any flags.
func (p *parser) groupName() (text []rune) {
	for {
		c, ok := p.next(), true
		if c == '>' && len(text) > 0 {
			return text
		}
		if c == '\\' && p.eat("u") {
			if c, ok = p.unicodeEscape(true); !ok {
				p.fail("Invalid Unicode escape")
			}
		} else if unicode.IsLead(c) && unicode.IsTrail(p.peek()) {
			c = unicode.Combine(c, p.next())
		}
		if c != '$' && c != '_' && !unicode.IsIDStart(c) && (len(text) == 0 || !unicode.IsIDContinue(c)) {
			p.fail("Invalid capture group name")
			return text
		}
		text = append(text, c)
	}
}

func equal[T rune | uint32](a, b []T) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i] != b[i] {
			return false
		}
	}
	return true
}

// declare names the group being opened. Two groups may share a name only if they cannot both take part
// in a match.
func (p *parser) declare(text []rune) (unique bool) {
	unique = true
	for _, earlier := range p.names {
		if !equal(earlier.text, text) {
			continue
		}
		apart := false
		for _, groups := range p.elsewhere {
			apart = apart || earlier.group >= groups[0] && earlier.group < groups[1]
		}
		unique = unique && apart
	}
	p.names = append(p.names, name{text, p.groups})
	return unique
}

// resolveReferences makes each \k a sequence of references to every group of its name. At most one of
// them has matched, and the others match nothing.
func (p *parser) resolveReferences() {
	for _, r := range p.references {
		for _, declared := range p.names {
			if equal(declared.text, r.name) {
				r.node.children = append(r.node.children, &node{kind: referenceNode, group: declared.group, ignoreCase: r.node.ignoreCase})
			}
		}
		if len(r.node.children) == 0 {
			p.fail("Invalid named capture referenced")
		}
	}
}
