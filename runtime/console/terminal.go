package console

import (
	"quince/runtime/process"
	"quince/runtime/sys"
)

var colors [3]struct{ known, wanted bool }

// HasColors reports whether what goes to standard output or error is to be coloured.
//
//quince:primitive
func HasColors(fd int) bool {
	if !colors[fd].known {
		colors[fd].known, colors[fd].wanted = true, WantsColors(sys.IsTerminal(fd))
	}
	return colors[fd].wanted
}

// WantsColors applies the environment's wishes.
//
//quince:primitive
func WantsColors(isTerminal bool) bool {
	if level, forced := variable("FORCE_COLOR="); forced {
		return len(level) == 0 || len(level) == 1 && level[0]-'1' < 3 || len(level) == 4 && startsWith(level, "true")
	}
	term, _ := variable("TERM=")
	if !isTerminal || isSet("NO_COLOR=") || isSet("NODE_DISABLE_COLORS=") || startsWith(term, "dumb") {
		return false
	}
	return len(term) > 0 && !startsWith(term, "unknown") || isSet("COLORTERM=") || isSet("TERM_PROGRAM=") || isSet("TMUX=")
}

// ControlTerminal writes to standard output only if that is a terminal that takes control sequences.
//
//quince:primitive
func ControlTerminal(sequence Value) {
	if term, _ := variable("TERM="); sys.IsTerminal(sys.Stdout) && !startsWith(term, "dumb") {
		if !process.Divert(sys.Stdout, sequence) {
			process.Write(sys.Stdout, sequence)
			sys.EndMessage()
		}
	}
}

func startsWith(bytes []byte, prefix string) bool {
	for i := range len(prefix) {
		if i == len(bytes) || bytes[i] != prefix[i] {
			return false
		}
	}
	return true
}

func variable(nameAndSign string) (value []byte, found bool) {
	for i := 0; ; i++ {
		entry, present := sys.Environment(i)
		if !present {
			return nil, false
		}
		if startsWith(entry, nameAndSign) {
			return entry[len(nameAndSign):], true
		}
	}
}

func isSet(nameAndSign string) bool {
	value, _ := variable(nameAndSign)
	return len(value) > 0
}
