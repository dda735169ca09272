package patterns

// What is known about a program before any code is made for it.

import "quince/runtime/regexp"

// mostBoundaries limits the comparisons that a set takes beyond Latin-1.
const mostBoundaries = 32

// targets returns where an instruction may go besides the next one.
func targets(p regexp.Program, pc int) []int {
	switch p[pc] {
	case regexp.OpJump:
		return []int{p.Target(pc, 1)}
	case regexp.OpLazy:
		return []int{p.Target(pc, 4)}
	case regexp.OpFork:
		return []int{p.Target(pc, 2), p.Target(pc, 4)}
	case regexp.OpCount:
		return []int{p.Target(pc, 4), p.Target(pc, 5)}
	}
	return nil
}

// A place describes one instruction.
type place struct {
	optional bool // a match may pass it by
	repeated bool // it is in a loop
	logged   bool // it writes a register, and backtracking has to undo that
	stacked  bool // the stack may hold something when it fails
}

func survey(p regexp.Program, scale int) []place {
	places, refers := make([]place, len(p)), false
	for pc := p.Code(); pc < len(p); pc = p.Next(pc) {
		refers = refers || p[pc] == regexp.OpReference
		for _, to := range targets(p, pc) {
			for i := pc + 1; i < to; i++ {
				places[i].optional = true
			}
			for i := to; i <= pc; i++ {
				places[i].repeated = true
			}
		}
	}
	firstPush := len(p)
	for pc := p.Code(); pc < len(p); pc = p.Next(pc) {
		at, pushes := &places[pc], false
		switch p[pc] {
		case regexp.OpSave:
			// Every way to a match makes the other saves again, and only a reference could read them before.
			at.logged = at.optional || at.repeated || refers
		case regexp.OpClear, regexp.OpIncrement:
			at.logged = true
		case regexp.OpGiveBack, regexp.OpLazy:
			pushes = true
		case regexp.OpFork:
			pushes = guardClass(p, p[pc+1], scale).overlaps(guardClass(p, p[pc+3], scale))
		}
		if pushes || at.logged {
			firstPush = min(firstPush, pc)
		}
	}
	for firstPush < len(p) && places[firstPush].repeated && places[firstPush-1].repeated {
		firstPush--
	}
	for pc := firstPush; pc < len(p); pc++ {
		places[pc].stacked = true
	}
	return places
}

// isSupported rules out references that ignore case or run backward, surrogate pairs, large sets of wide characters, and lookarounds that
// would have to keep part of the stack.
func isSupported(p regexp.Program, scale int) bool {
	if scale == 1 && (p.Flags().ByCodePoint() || p.Skippable() != 0 && len(p.Boundaries(p.Skippable())) > mostBoundaries) {
		return false
	}
	places, looks := survey(p, scale), 0
	for pc := p.Code(); pc < len(p); pc = p.Next(pc) {
		switch p[pc] {
		case regexp.OpReference:
			if p[pc+2]&^regexp.ModePoints != 0 {
				return false
			}
		case regexp.OpLook:
			looks++
		case regexp.OpLookPass, regexp.OpLookReject:
			looks--
		case regexp.OpSet, regexp.OpStep, regexp.OpRun, regexp.OpGreedy, regexp.OpLazy:
			if scale == 1 && len(p.Boundaries(p[pc+1])) > mostBoundaries {
				return false
			}
		}
		if looks > 0 && places[pc].logged {
			return false
		}
	}
	return true
}
