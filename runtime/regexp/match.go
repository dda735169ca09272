package regexp

import "quince/runtime/unicode"

// frame is an entry of the backtracking stack: a choice to resume at pc, or, if pc is negative, the
// value at that register ^pc had before it was written. So a failed attempt restores every register.
type frame struct {
	pc, at int32
	floor  int32 // how far OpGiveBack may retreat
}

func target(p Program, pc, operand int) int { return pc + int(int32(p[pc+operand])) }

func slotAt[T unicode.Unit](subject []T, at int) uint32 {
	if at == len(subject) {
		return endSlot
	}
	return slotOf(uint32(subject[at]))
}

const stackFull = -2

// run returns the end of the match that starts at a position, or -1, or stackFull. It does not allocate, so that
// its addresses stay in registers.
func run[T unicode.Unit](m *Matcher, p Program, subject []T, at int) int {
	registers, stack, top := m.Captures, m.stack, 0
	pc, floor := int(p[codeAt]), 0
	for {
		// A case continues if it succeeds and leaves the switch if it fails.
		switch p[pc] {
		case OpMatch:
			return at
		case OpChar:
			if at < len(subject) && uint32(subject[at]) == p[pc+1] {
				at, pc = at+1, pc+2
				continue
			}
		case OpText:
			if count := int(p[pc+1]); at+count <= len(subject) {
				i := 0
				for i < count && uint32(subject[at+i]) == p[pc+2+i] {
					i++
				}
				if i == count {
					at, pc = at+count, pc+2+count
					continue
				}
			}
		case OpSet:
			if at < len(subject) && p.inSet(p[pc+1], uint32(subject[at])) {
				at, pc = at+1, pc+2
				continue
			}
		case OpStep:
			if at = step(p, p[pc+1], p[pc+2], subject, at); at >= 0 {
				pc += 3
				continue
			}
		case OpRun:
			floor = at + int(p[pc+2])
			if at = span(p, p[pc+1], subject, at, min(len(subject), at+int(p[pc+3]))); at >= floor {
				pc += 4
				continue
			}
		case OpGreedy:
			if p[pc+4] == 0 {
				floor = at + int(p[pc+2])
				at = span(p, p[pc+1], subject, at, min(len(subject), at+int(p[pc+3])))
			} else {
				floor, at = spanPoints(p, p[pc+1], subject, at, p[pc+2], p[pc+3])
			}
			pc += 5
			fallthrough
		case OpGiveBack:
			for at >= floor && (!p.bit(p[pc+1], slotAt(subject, at)) || p[pc+2] != 0 && splitsPair(subject, at)) {
				at--
			}
			if at > floor {
				if top == len(stack) {
					return stackFull
				}
				stack[top], top = frame{int32(pc), int32(at - 1), int32(floor)}, top+1
			}
			if at >= floor {
				pc += 3
				continue
			}
		case OpLazy:
			if at = advance(p, p[pc+1], p[pc+2], p[pc+3], subject, at); at >= 0 {
				if top == len(stack) {
					return stackFull
				}
				stack[top], top = frame{pc: int32(target(p, pc, 4)), at: int32(at)}, top+1
				pc += 5
				continue
			}
		case OpJump:
			pc = target(p, pc, 1)
			continue
		case OpFork:
			slot := slotAt(subject, at)
			for !p.bit(p[pc+1], slot) && p.bit(p[pc+3], slot) && p[target(p, pc, 4)] == OpFork { // along a list of alternatives
				pc = target(p, pc, 4)
			}
			if p.bit(p[pc+1], slot) {
				if p.bit(p[pc+3], slot) {
					if top == len(stack) {
						return stackFull
					}
					stack[top], top = frame{pc: int32(target(p, pc, 4)), at: int32(at)}, top+1
				}
				pc = target(p, pc, 2)
				continue
			}
			if p.bit(p[pc+3], slot) {
				pc = target(p, pc, 4)
				continue
			}
		case OpSave:
			register := p[pc+1]
			if top == len(stack) {
				return stackFull
			}
			stack[top], top = frame{pc: ^int32(register), at: registers[register]}, top+1
			registers[register], pc = int32(at), pc+2
			continue
		case OpClear:
			for register := p[pc+1]; register < p[pc+1]+p[pc+2]; register++ {
				if registers[register] >= 0 {
					if top == len(stack) {
						return stackFull
					}
					stack[top], top = frame{pc: ^int32(register), at: registers[register]}, top+1
					registers[register] = -1
				}
			}
			pc += 3
			continue
		case OpCount:
			if done := uint32(registers[p[pc+1]] + 1); done < p[pc+2] { // a counter starts unset, at -1
				pc = target(p, pc, 4)
			} else if done == p[pc+3] {
				pc = target(p, pc, 5)
			} else {
				pc += 6
			}
			continue
		case OpIncrement:
			register := p[pc+1]
			if top == len(stack) {
				return stackFull
			}
			stack[top], top = frame{pc: ^int32(register), at: registers[register]}, top+1
			registers[register]++
			pc += 2
			continue
		case OpProgress:
			if int(registers[p[pc+1]]) != at || uint32(registers[p[pc+2]]+1) < p[pc+3] {
				pc += 4
				continue
			}
		case OpStart:
			if at == 0 {
				pc++
				continue
			}
		case OpEnd:
			if at == len(subject) {
				pc++
				continue
			}
		case OpLineStart:
			if at == 0 || unicode.IsLineTerminator(rune(subject[at-1])) {
				pc++
				continue
			}
		case OpLineEnd:
			if at == len(subject) || unicode.IsLineTerminator(rune(subject[at])) {
				pc++
				continue
			}
		case OpBoundary:
			before := at > 0 && p.inSet(p[pc+1], uint32(subject[at-1]))
			after := at < len(subject) && p.inSet(p[pc+1], uint32(subject[at]))
			if (before != after) == (p[pc+2] != 0) {
				pc += 3
				continue
			}
		case OpReference:
			if at = matchAgain(subject, int(registers[p[pc+1]]), int(registers[p[pc+1]+1]), at, p[pc+2]); at >= 0 {
				pc += 3
				continue
			}
		case OpLook:
			registers[p[pc+1]], registers[p[pc+1]+1] = int32(top), int32(at)
			pc += 2
			continue
		case OpLookPass:
			top = dropChoices(stack[:top], int(registers[p[pc+1]]))
			at, pc = int(registers[p[pc+1]+1]), pc+2
			continue
		case OpLookReject:
			top = dropChoices(stack[:top], int(registers[p[pc+1]]))
		}
		for pc = -1; pc < 0; {
			if top--; top < 0 {
				return -1
			}
			pc, at, floor = int(stack[top].pc), int(stack[top].at), int(stack[top].floor)
			if pc < 0 {
				registers[^pc] = int32(at)
			}
		}
	}
}

// dropChoices removes the choices above a height, and keeps the frames that restore registers.
func dropChoices(stack []frame, height int) (top int) {
	for _, f := range stack[height:] {
		if f.pc < 0 {
			stack[height] = f
			height++
		}
	}
	return height
}
