package regexp

// planSearch fills in the header's words that let Exec pass over places where no match starts.
func (c *compiler) planSearch(root *node) {
	c.data[minLengthAt] = uint32(root.minLength)
	if root.isAnchored() {
		entry := root.entry(&anything)
		first := c.guard(&entry)
		c.data[firstAt] = first
		return
	}
	if skip := c.skippable(root); skip != nil {
		set := c.set(skip)
		c.data[skipAt] = set
	}
	if root.minLength == 0 {
		return
	}
	w := window{width: min(root.minLength, maxWindow), points: c.points != 0}
	w.mark(root, 1)
	c.data[windowAt] = uint32(len(c.data))
	var table [slots / 4]uint32
	for offset := range w.width {
		for i := range table {
			// The product spreads four bits over four bytes.
			table[i] |= (w.allowed[offset][i/8] >> uint(i%8*4) & 15 * 0x204081 & 0x01010101) << uint(offset)
		}
	}
	c.data = append(c.data, table[:]...)
}

func (n *node) isAnchored() bool {
	switch n.kind {
	case groupNode:
		return n.body.isAnchored()
	case sequenceNode:
		return len(n.children) > 0 && n.children[0].isAnchored()
	case choiceNode:
		for _, child := range n.children {
			if !child.isAnchored() {
				return false
			}
		}
		return true
	}
	return n.kind == assertionNode && n.op == OpStart
}

// skippable returns the set for skipAt, if the pattern's first term gives one.
func (c *compiler) skippable(root *node) charset {
	n := root
	for n.kind == groupNode || n.kind == sequenceNode && len(n.children) > 0 {
		if n.kind == groupNode {
			n = n.body
		} else {
			n = n.children[0]
		}
	}
	switch {
	case n.kind == repeatNode && n.most == Unbounded && n.body.isCharacter() && c.mode(n.body) == 0 && !root.hasReference():
		return n.body.characters() // a later start would only try again some of the ends that have failed
	case n.op == OpLineStart:
		return notNewline[:]
	case n.op == OpBoundary && !n.negated && !root.transparent:
		others := node{kind: setNode, set: charset(words[:]).complement()}
		others.measure()
		if others.first.add(endSlot); !root.first.overlaps(&others.first) { // it matches only where a word starts
			return words[:]
		}
	}
	return nil
}

func (n *node) hasReference() bool {
	for _, child := range n.children {
		if child.hasReference() {
			return true
		}
	}
	return n.kind == referenceNode || n.body != nil && n.body.hasReference()
}

// window collects the units that a match may have at each of its first few offsets.
type window struct {
	width   int
	points  bool
	allowed [maxWindow]guard
}

func (w *window) allow(offsets uint8, g *guard) {
	for i := range w.width {
		if offsets>>uint(i)&1 != 0 {
			w.allowed[i].merge(g)
		}
	}
}

// mark takes the offsets at which n may start, as bits, and returns those at which it may end.
func (w *window) mark(n *node, starts uint8) (ends uint8) {
	if starts == 0 || !n.consumes {
		return starts
	}
	onward := starts | -starts
	switch n.kind {
	case charNode, setNode:
		w.allow(starts, &n.first)
		if !w.points || !n.set.overlaps(0x10000, endOfCodePoints) {
			return starts << 1
		}
		var trails guard
		trails.addUnits(0xDC00, 0xE000)
		w.allow(starts<<1, &trails)
		return starts<<1 | starts<<2
	case sequenceNode:
		for _, child := range n.children {
			starts = w.mark(child, starts)
		}
		return starts
	case choiceNode:
		for _, child := range n.children {
			ends |= w.mark(child, starts)
		}
		return ends
	case groupNode:
		return w.mark(n.body, starts)
	case referenceNode:
		w.allow(onward, &anything)
		return onward
	}
	if n.most > 1 && !n.body.isCharacter() { // one visit, or nested loops would take exponential time
		w.mark(n.body, onward)
		return onward << uint(min(n.minLength, maxWindow))
	}
	for count := 0; starts != 0; count++ {
		if count >= n.least {
			ends |= starts
		}
		if count == n.most {
			break
		}
		starts = w.mark(n.body, starts)
	}
	return ends
}
