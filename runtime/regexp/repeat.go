package regexp

func (c *compiler) repeat(n *node, follow *guard) {
	single := n.body.isCharacter() && !c.backward
	switch {
	case n.most == 0 || n.least == 0 && !n.consumes: // an optional iteration may not be empty
	case n.least == 1 && n.most == 1 || !n.consumes:
		c.node(n.body, follow)
	case single && (!n.lazy || n.least == n.most || !n.body.first.overlaps(follow)):
		c.greedyCharacters(n.body, n.least, n.most, follow)
	case single && n.most == Unbounded:
		c.lazyCharacters(n.body, n.least, follow)
	default:
		if !c.backward && n.most == Unbounded && n.least <= 1 && n.body.kind == choiceNode {
			markRuns(n.body, follow)
		}
		c.loop(n, follow)
	}
}

// markRuns takes the body of a loop such as /(?:[^"\\]|\\.)*"/. Where neither another alternative nor
// what follows can match a character, every way to succeed takes a whole run of them.
func markRuns(choice *node, follow *guard) {
	var seen, contested guard
	for _, n := range choice.children {
		for i := range seen {
			contested[i] |= seen[i] & n.first[i]
		}
		seen.merge(&n.first)
	}
	contested.merge(follow)
	for _, n := range choice.children {
		n.wholeRun = n.isCharacter() && !choice.transparent && !n.first.overlaps(&contested)
	}
}

func (c *compiler) greedyCharacters(body *node, least, most int, follow *guard) {
	set, mode := c.set(body.characters()), c.mode(body)
	if mode == 0 && (least == most || !body.first.overlaps(follow)) {
		c.emit(OpRun, set, uint32(least), uint32(most))
	} else {
		c.emit(OpGreedy, set, uint32(least), uint32(most), mode, OpGiveBack, c.guard(follow), mode)
	}
}

func (c *compiler) lazyCharacters(body *node, least int, follow *guard) {
	if least > 0 {
		c.greedyCharacters(body, least, least, &anything)
	}
	skip := c.emit(OpJump, 0)
	again := len(c.code)
	c.character(body)
	lazy := c.emit(OpLazy, c.set(body.characters()), c.mode(body), c.guard(follow), 0)
	c.aim(skip, 1, lazy)
	c.aim(lazy, 4, again)
}

// loop emits RepeatMatcher (ECMA-262 22.2.2.3.1), leaving out the parts that n does not need:
//
//	        clear the counter; jump to test
//	body:   note the position; clear the groups; match; check for progress; count
//	test:   go to body if too few, or to exit if enough; fork between body and exit
//	exit:
func (c *compiler) loop(n *node, follow *guard) {
	mayBeEmpty, optional := n.body.minLength == 0, n.most == 1
	counted := !optional && (n.most != Unbounded || n.least > 1 || n.least == 1 && mayBeEmpty)
	after := *follow
	if !optional {
		after.merge(&n.body.first)
	}
	entry := n.body.entry(&after)

	var counter, start uint32
	if counted {
		counter = c.newRegisters(1)
		c.emit(OpClear, counter, 1)
	}
	var skip, fork int
	if optional {
		fork = c.loopFork(n, &entry, follow)
	} else if n.least == 0 {
		skip = c.emit(OpJump, 0)
	}
	body := len(c.code)
	if mayBeEmpty {
		start = c.newRegisters(1)
		c.emit(OpSave, start)
	}
	if n.groupEnd > n.group && !optional {
		c.emit(OpClear, uint32(2*n.group), uint32(2*(n.groupEnd-n.group)))
	}
	c.node(n.body, &after)
	if mayBeEmpty {
		c.emit(OpProgress, start, counter, uint32(n.least))
	}
	if counted {
		c.emit(OpIncrement, counter)
	}
	test := len(c.code)
	if counted {
		c.emit(OpCount, counter, uint32(n.least), uint32(n.most), 0, 0)
	}
	if !optional {
		fork = c.loopFork(n, &entry, follow)
	}
	exit := len(c.code)

	if !optional && n.least == 0 {
		c.aim(skip, 1, test)
	}
	if counted {
		c.aim(test, 4, body)
		c.aim(test, 5, exit)
	}
	if n.lazy {
		body, exit = exit, body
	}
	c.aim(fork, firstTarget, body)
	c.aim(fork, secondTarget, exit)
}

func (c *compiler) loopFork(n *node, entry, follow *guard) int {
	if n.lazy {
		return c.fork(follow, entry)
	}
	return c.fork(entry, follow)
}
