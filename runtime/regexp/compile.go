package regexp

import "quince/runtime/unicode"

// The compiler hands each node a guard for whatever follows it. Guards let the matcher skip choices that
// cannot work and leave nothing on the stack when only one can:
//
//	/\d+,|x/    the fork looks at one character, and \d+ never gives a digit back, since that is no comma
//
// Guards look forward, so code that runs backward gets ones that allow anything.

type compiler struct {
	data, code []uint32 // data starts with the header
	recent     [64]uint32
	registers  uint32
	points     uint32 // ModePoints or 0
	backward   bool
}

// Compile returns the program for a pattern, or else what V8 says is wrong with it: the text after
// "Invalid regular expression: /pattern/flags: ".
func Compile[T unicode.Unit](pattern []T, flags Flags) (program Program, problem string) {
	p := newParser(pattern, flags)
	root := p.pattern()
	if len(p.problem) > 0 {
		return nil, p.problem
	}
	return generate(root, flags, p.groups, p.names), ""
}

func generate(root *node, flags Flags, groups int, names []name) Program {
	root.measure()
	c := compiler{data: make([]uint32, headerSize+len(names), 192), registers: uint32(2 * groups)}
	if flags.ByCodePoint() {
		c.points = ModePoints
	}
	for i, n := range names {
		var units []uint16
		for _, char := range n.text {
			units = unicode.AppendUTF16(units, char)
		}
		c.data[headerSize+i] = uint32(len(c.data))
		c.data = append(c.data, uint32(n.group), uint32(len(units)))
		for _, unit := range units {
			c.data = append(c.data, uint32(unit))
		}
	}
	c.node(root, &anything)
	c.emit(OpMatch)
	c.planSearch(root)
	c.data[flagsAt], c.data[groupsAt], c.data[registersAt] = uint32(flags), uint32(groups), c.registers
	c.data[namesAt], c.data[codeAt] = uint32(len(names)), uint32(len(c.data))
	return append(c.data, c.code...)
}

// emit returns the position of the instruction.
func (c *compiler) emit(words ...uint32) int {
	c.code = append(c.code, words...)
	return len(c.code) - len(words)
}

func (c *compiler) aim(instruction, operand, target int) {
	c.code[instruction+operand] = uint32(target - instruction)
}

func (c *compiler) newRegisters(count uint32) uint32 {
	c.registers += count
	return c.registers - count
}

// share returns the offset of the data from start on, and takes it back if a recent copy can serve.
func (c *compiler) share(start int) uint32 {
	words, hash := c.data[start:], uint32(0)
	for _, word := range words {
		hash = (hash ^ hash>>15 ^ word) * 0x9E3779B1
	}
	recent := &c.recent[hash>>26]
	if *recent != 0 && equal(words, c.data[*recent:min(int(*recent)+len(words), start)]) {
		c.data = c.data[:start]
	} else {
		*recent = uint32(start)
	}
	return *recent
}

func (c *compiler) guard(g *guard) uint32 {
	if c.backward {
		g = &anything
	}
	c.data = append(c.data, g[:]...)
	return c.share(len(c.data) - len(g))
}

func (c *compiler) set(set charset) uint32 {
	var bitmap guard
	for i := 0; i < len(set) && set[i] < 256; i += 2 {
		bitmap.addUnits(set[i], min(set[i+1], 256))
	}
	start, beyond := len(c.data), set[set.rank(256)&^1:]
	c.data = append(append(c.data, bitmap[:bitmapSize]...), uint32(len(beyond)))
	for _, boundary := range beyond {
		c.data = append(c.data, uint32(boundary))
	}
	return c.share(start)
}

// mode says how to read one character. A set with no surrogates or pairs can be matched by unit.
func (c *compiler) mode(n *node) (mode uint32) {
	if n.kind == referenceNode || n.set.overlaps(0xD800, 0xE000) || n.set.overlaps(0x10000, endOfCodePoints) {
		mode = c.points
	}
	if c.backward {
		mode |= ModeBackward
	}
	if n.ignoreCase {
		mode |= modeIgnoreCase
	}
	return mode
}

func (c *compiler) node(n *node, follow *guard) {
	switch n.kind {
	case charNode, setNode:
		c.character(n)
	case sequenceNode:
		c.sequence(n.children, follow)
	case choiceNode:
		c.choice(n.children, follow)
	case groupNode:
		register := uint32(2 * n.group)
		if c.backward {
			register++
		}
		c.emit(OpSave, register)
		c.node(n.body, follow)
		c.emit(OpSave, register^1)
	case repeatNode:
		c.repeat(n, follow)
	case lookNode:
		c.look(n)
	case assertionNode:
		c.emit(uint32(n.op))
		if n.op == OpBoundary && n.negated {
			c.emit(c.set(n.set), 0)
		} else if n.op == OpBoundary {
			c.emit(c.set(n.set), 1)
		}
	case referenceNode:
		c.emit(OpReference, uint32(2*n.group), c.mode(n))
	}
}

func (c *compiler) character(n *node) {
	switch mode := c.mode(n); {
	case n.wholeRun && mode == 0:
		c.emit(OpRun, c.set(n.characters()), 1, Unbounded)
	case mode != 0:
		c.emit(OpStep, c.set(n.characters()), mode)
	case n.kind == charNode:
		c.emit(OpChar, uint32(n.char))
	default:
		c.emit(OpSet, c.set(n.set))
	}
}

func (c *compiler) sequence(terms []*node, follow *guard) {
	if c.backward {
		for i := len(terms) - 1; i >= 0; i-- {
			c.node(terms[i], &anything)
		}
		return
	}
	entries := make([]guard, len(terms)+1)
	entries[len(terms)] = *follow
	for i := len(terms) - 1; i > 0; i-- {
		entries[i] = terms[i].entry(&entries[i+1])
	}
	for i := 0; i < len(terms); {
		if i+1 == len(terms) || terms[i].kind != charNode || terms[i+1].kind != charNode {
			c.node(terms[i], &entries[i+1])
			i++
			continue
		}
		for text := c.emit(OpText, 0); i < len(terms) && terms[i].kind == charNode; i++ {
			c.emit(uint32(terms[i].char))
			c.code[text+1]++
		}
	}
}

// The operands of OpFork that hold its targets.
const firstTarget, secondTarget = 2, 4

// fork emits a choice whose first target, until it is aimed elsewhere, is the next instruction.
func (c *compiler) fork(first, second *guard) int {
	return c.emit(OpFork, c.guard(first), 5, c.guard(second), 0)
}

func (c *compiler) choice(alternatives []*node, follow *guard) {
	last := len(alternatives) - 1
	later := make([]guard, len(alternatives))
	for i := last - 1; i >= 0; i-- {
		later[i] = alternatives[i+1].entry(follow)
		later[i].merge(&later[i+1])
	}
	jumps := make([]int, last)
	for i, n := range alternatives[:last] {
		entry := n.entry(follow)
		fork := c.fork(&entry, &later[i])
		c.node(n, follow)
		jumps[i] = c.emit(OpJump, 0)
		c.aim(fork, secondTarget, len(c.code))
	}
	c.node(alternatives[last], follow)
	for _, jump := range jumps {
		c.aim(jump, 1, len(c.code))
	}
}

func (c *compiler) look(n *node) {
	register, backward := c.newRegisters(2), c.backward
	c.emit(OpLook, register)
	c.backward = n.behind
	if n.negated {
		entry := n.body.entry(&anything)
		fork := c.fork(&entry, &anything)
		c.node(n.body, &anything)
		c.emit(OpLookReject, register)
		c.aim(fork, secondTarget, len(c.code))
	} else {
		c.node(n.body, &anything)
		c.emit(OpLookPass, register)
	}
	c.backward = backward
}
